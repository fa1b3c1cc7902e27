"""moh's entries in a hook file of the shape `{"version": 1, "hooks": {EVENT: [ENTRY]}}`."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from moh.base.files import read_text
from moh.base.project import Project
from moh.clients.dialect import HookDialect
from moh.clients.hook_entries import _CALLS_MOH, _does_nothing_else, hook_events
from moh.clients.install import ConfigPatch, items_in, with_item
from moh.syntax.jsonc import load_json, value_at, with_value, without


class FlatHooks(NamedTuple):
    file: str
    dialect: HookDialect
    field: str
    """Where an entry has its command."""
    entry: Callable[[str], Mapping[str, object]]
    """moh's entry for an event."""

    def patch(self) -> ConfigPatch:
        return ConfigPatch(self.file, "hooks", self._add, self._remove, holds_hooks=True)

    def commands(self, project: Project) -> dict[str, str]:
        """For each event that is wired, the command that calls moh."""
        text = read_text(project.path(self.file))
        events = hook_events(self.dialect) if "moh" in text else ()
        return {event: command for event in events for _, command in self._found(text, event)}

    def _add(self, text: str) -> str:
        if "version" not in load_json(text, self.file):
            text = with_value(text, ("version",), 1)
        for event in hook_events(self.dialect):
            if not self._found(text, event):
                text = with_item(text, self.file, ("hooks", event), self.entry(event))
        return text

    def _remove(self, text: str) -> str:
        for event in hook_events(self.dialect):
            for number, command in reversed(self._found(text, event)):
                if _does_nothing_else(command, self.dialect.name):
                    text = without(text, ("hooks", event, number))
        return without(text, ("version",)) if load_json(text, self.file) == {"version": 1} else text

    def _found(self, text: str, event: str) -> list[tuple[int, str]]:
        """The number and the command of each of an event's entries that calls moh."""
        entries = items_in(value_at(load_json(text, self.file), ("hooks", event)))
        commands = ((number, str(value_at(entry, (self.field,)))) for number, entry in entries)
        return [(number, command) for number, command in commands if _CALLS_MOH.search(command)]
