"""moh's entries in a client's hook settings: adding them, bringing them up to date, and taking them out."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from moh.base.files import read_text
from moh.base.project import Project
from moh.clients.command_line import first_commands, hook_command, is_own_command
from moh.clients.dialect import HookDialect, Moment
from moh.clients.install import ConfigPatch, items_in, with_item
from moh.syntax.jsonc import load_json, value_at, with_value, without

_CALLS_MOH = re.compile(r"""\bmoh(?:\.exe)?["']? hook \w""")
_CALLS_ONLY_MOH = re.compile(r"""[^;&|]*\bmoh(?:\.exe)?["']? hook \w+(?: 2>/dev/null)?(?: \|\| true)?""")


def hooks(
    file: str,
    dialect: HookDialect,
    options: Callable[[str], Mapping[str, object]],
    matchers: Mapping[Moment, str] | None = None,
) -> ConfigPatch:
    """A hook for each event, after the user's own, since a client may tie approvals to a hook's position.

    `options` gives an event's other fields, or its own `command`. `matchers` picks the tools of a moment.
    """

    def add(text: str) -> str:
        for event, moment in hook_events(dialect).items():
            hook = {"type": "command", "command": hook_command(dialect.name), **options(event)}
            if hook_positions(load_json(text, file), event):
                text = upgrade(text, event, hook)
            else:
                matcher = {"matcher": matchers[moment]} if matchers and moment in matchers else {}
                text = with_item(text, file, ("hooks", event), {**matcher, "hooks": [hook]})
        return text

    def upgrade(text: str, event: str, hook: Mapping[str, object]) -> str:
        """Replace the commands that an earlier moh wrote, and keep whatever the user has tuned."""
        settings = load_json(text, file)
        for group, number in hook_positions(settings, event):
            for field, old in first_commands(dialect.name).items():
                place = ("hooks", event, group, "hooks", number, field)
                if field in hook and value_at(settings, place) == old:
                    text = with_value(text, place, hook[field])
        return text

    def remove(text: str, events: Iterable[str] = tuple(hook_events(dialect))) -> str:
        for event in events:
            for group, number in reversed(hook_positions(load_json(text, file), event)):
                neighbours = value_at(load_json(text, file), ("hooks", event, group, "hooks"))
                if does_nothing_else(str(neighbours[number]["command"]), dialect.name):
                    place = ("hooks", event, group, "hooks", number)
                    text = without(text, place if len(neighbours) > 1 else place[:3])
        return text

    pieces = {event: partial(remove, events=[event]) for event in hook_events(dialect)}
    is_signed = partial(_has_own_command, file=file, dialect=dialect)
    return ConfigPatch(file, "hooks", add, remove, holds_hooks=True, pieces=pieces, is_signed=is_signed)


def with_version(patch: ConfigPatch, key: str, version: int) -> ConfigPatch:
    """Also give a file of nothing but hooks its format's version, which goes again with the last hook."""

    def add(text: str) -> str:
        is_bare = load_json(text, patch.file).keys() <= {"hooks"}
        return patch.add(with_value(text, (key,), version) if is_bare else text)

    def remove(text: str, piece: Callable[[str], str] = patch.remove) -> str:
        left = piece(text)
        return without(left, (key,)) if load_json(left, patch.file) == {key: version} else left

    pieces = {name: partial(remove, piece=piece) for name, piece in patch.pieces.items()}
    return patch._replace(add=add, remove=remove, pieces=pieces)


def hook_events(dialect: HookDialect) -> dict[str, Moment]:
    """Every event that moh answers for a client."""
    return {**dialect.events, **dialect.tool_events}


def all_tools_but(tools: Iterable[str]) -> str:
    """A matcher, in JavaScript's syntax. It names what to spare, so that a tool yet to come is matched."""
    return f"^(?!({'|'.join(tools)})$).*"


def hook_positions(settings: Mapping[str, Any], event: str) -> list[tuple[int, int]]:
    """The group and number of each hook that calls moh."""
    positions = []
    for group, entry in items_in(value_at(settings, ("hooks", event))):
        for number, hook in items_in(value_at(entry, ("hooks",))):
            if calls_moh(str(value_at(hook, ("command",)))):
                positions.append((group, number))
    return positions


def commands_in(project: Project, file: str, dialect: HookDialect) -> dict[str, str]:
    """For each event that a settings file wires, the command that calls moh."""
    return _commands(read_text(project.path(file)), file, dialect)


def _commands(text: str, file: str, dialect: HookDialect) -> dict[str, str]:
    settings = load_json(text, file) if "moh" in text else {}
    return {
        event: str(settings["hooks"][event][group]["hooks"][number]["command"])
        for event in hook_events(dialect)
        for group, number in hook_positions(settings, event)
    }


def _has_own_command(text: str, file: str, dialect: HookDialect) -> bool:
    return any(is_own_command(command, dialect.name) for command in _commands(text, file, dialect).values())


def calls_moh(command: str) -> bool:
    return bool(_CALLS_MOH.search(command))


def does_nothing_else(command: str, client: str) -> bool:
    return is_own_command(command, client) or bool(_CALLS_ONLY_MOH.fullmatch(command))
