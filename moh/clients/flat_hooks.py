"""moh's entries in a hook file of the shape `{"version": 1, "hooks": {EVENT: [ENTRY]}}`."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from moh.base.files import read_text
from moh.base.project import Project
from moh.clients.command_line import is_own_command
from moh.clients.dialect import HookDialect
from moh.clients.hook_entries import calls_moh, does_nothing_else, hook_events, with_version
from moh.clients.install import ConfigPatch, items_in, with_item
from moh.syntax.jsonc import load_json, value_at, without


class FlatHooks(NamedTuple):
    file: str
    dialect: HookDialect
    field: str
    """Where an entry has its command."""
    entry: Callable[[str], Mapping[str, object]]
    """moh's entry for an event."""

    def patch(self) -> ConfigPatch:
        pieces = {event: partial(self._remove, only=event) for event in hook_events(self.dialect)}
        patch = ConfigPatch(self.file, "hooks", self._add, self._remove, holds_hooks=True, pieces=pieces)
        return with_version(patch._replace(is_signed=self._is_signed), "version", 1)

    def commands(self, project: Project) -> dict[str, str]:
        """For each event that is wired, the command that calls moh."""
        text = read_text(project.path(self.file))
        events = hook_events(self.dialect) if "moh" in text else ()
        return {event: command for event in events for _, command in self._found(text, event)}

    def _add(self, text: str) -> str:
        for event in hook_events(self.dialect):
            if not self._found(text, event):
                text = with_item(text, self.file, ("hooks", event), self.entry(event))
        return text

    def _remove(self, text: str, only: str = "") -> str:
        for event in [only] if only else hook_events(self.dialect):
            for number, command in reversed(self._found(text, event)):
                if does_nothing_else(command, self.dialect.name):
                    text = without(text, ("hooks", event, number))
        return text

    def _is_signed(self, text: str) -> bool:
        found = (each for event in hook_events(self.dialect) for each in self._found(text, event))
        return any(is_own_command(command, self.dialect.name) for _, command in found)

    def _found(self, text: str, event: str) -> list[tuple[int, str]]:
        """The number and the command of each of an event's entries that calls moh."""
        entries = items_in(value_at(load_json(text, self.file), ("hooks", event)))
        commands = ((number, str(value_at(entry, (self.field,)))) for number, entry in entries)
        return [(number, command) for number, command in commands if calls_moh(command)]
