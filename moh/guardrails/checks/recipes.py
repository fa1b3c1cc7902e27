"""Choosing, of all the ways in which a repository can run a check, the one to tell a person."""

import re
from collections.abc import Iterable

from moh.guardrails.checks.definitions import Definition
from moh.guardrails.checks.names import kinds_named, names_every_check
from moh.guardrails.checks.packages import installed_command
from moh.guardrails.checks.tools import TOOLS
from moh.guardrails.engine.steps import ToolCall
from moh.guardrails.report import Recipe

_NOT_FOR_A_GATE = re.compile(
    r"(?i)watch|[:_-]w$"  # It never ends.
    r"|(?<![a-z])(?:ui|dev|debug|start|serve|deploy|release|publish|version|install|update|setup)(?![a-z])"
    r"|^p(?:re|ost)(?!ttier)"  # npm runs it around another script.
)
_NARROW = re.compile(r"e2e|integration|smoke|\b(?:md|markdown|docs?|css|styles?|yaml|fix)\b")


def ranked(kind: str, definitions: Iterable[Definition]) -> list[tuple[Definition, ToolCall]]:
    """Each definition of the kind, with the tool call that shows it. The best to run comes first."""
    pairs = []
    for definition in definitions:
        if tool_calls := [
            call for call in definition.tool_calls if kind in call.kinds and call.defines is not False
        ]:
            pairs.append((definition, min(tool_calls, key=_flaws)))
    return sorted(pairs, key=lambda pair: _rank(kind, *pair))


def recipe(definition: Definition, tool_call: ToolCall) -> Recipe:
    if tool_call.call and not _is_gate(definition, tool_call):
        return bare_recipe(tool_call)
    return Recipe(definition.command, definition.folder, tool_call.tool, tool_call.rewrites)


def _is_gate(definition: Definition, tool_call: ToolCall) -> bool:
    """Whether a task ends, fails with the tool, and by its name does nothing but check or build."""
    name = definition.name
    only_checks = (
        not name
        or kinds_named(name)
        or names_every_check(name)
        or name in ("build", "compile", "types", "style", "analyse", "analyze")
    )
    return bool(
        only_checks and tool_call.at.fails and not tool_call.endless and not _NOT_FOR_A_GATE.search(name)
    )


def bare_recipe(tool_call: ToolCall) -> Recipe:
    """The tool called directly, for a check that no task offers."""
    at, tool = tool_call.at, TOOLS.get(tool_call.tool)
    folder = at.folder if at.repo.is_folder(at.folder) else ""
    command = installed_command(at.repo, folder, tool.ecosystem if tool else "", tool_call.call)
    return Recipe(command, folder, tool_call.tool, tool_call.rewrites)


def _flaws(tool_call: ToolCall) -> tuple[bool, ...]:
    return not tool_call.defines, tool_call.at.fails is not True, tool_call.rewrites


def _rank(kind: str, definition: Definition, tool_call: ToolCall) -> tuple[int, ...]:
    """Sorts the ways to run a check, the best first. Each entry is a flaw, and the worst comes first."""
    name = definition.name
    named_for_it = kind in kinds_named(name.replace("types", "typecheck"))
    other_kinds = {other for call in definition.tool_calls if call.defines for other in call.kinds} - {kind}
    return (
        not tool_call.defines,
        not _is_gate(definition, tool_call),
        bool(_NARROW.search(name)),
        len(definition.folder.split("/")) if definition.folder else 0,
        not named_for_it,
        not named_for_it and bool(name),  # Named for something else.
        tool_call.rewrites,
        definition.command.startswith(("pre-commit", "prek")),
        name != kind,
        len(other_kinds),
        len(name),
        len(tool_call.at.links),
    )
