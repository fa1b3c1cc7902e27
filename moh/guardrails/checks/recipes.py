"""Choosing, of all the ways in which a repository can run a check, one for a person and one for a patch."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from moh.base.text import one_line
from moh.guardrails.checks.definitions import Definition
from moh.guardrails.checks.languages import checks_code, is_foreign, main_language
from moh.guardrails.checks.names import kinds_named, names_every_check
from moh.guardrails.checks.packages import installed_command, is_dependency
from moh.guardrails.checks.tools import TOOLS
from moh.guardrails.engine.repository import Repository
from moh.guardrails.engine.steps import ToolCall
from moh.guardrails.hooks.files import PRE_COMMIT
from moh.guardrails.report import Recipe, from_root
from moh.secrets.detect import redact

_NOT_FOR_A_GATE = re.compile(
    r"(?i)watch|[:_-]w$"  # It never ends.
    r"|(?<![a-z])(?:ui|dev|debug|start|serve|deploy|release|publish|version|install|update|setup)(?![a-z])"
    r"|^p(?:re|ost)(?!ttier)"  # npm runs it around another script.
    r"|^_"  # It is private, and some runners refuse to start it.
    r"|(?<![a-z])(?:profile|bench|staged|changed)(?![a-z])"  # It measures, or needs a commit under way.
)
_NARROW = re.compile(r"e2e|integration|smoke|\b(?:md|markdown|docs?|css|styles?|yaml|fix)\b")
_GENERAL_WORDS = frozenset(("all", "check", "ci", "run", "unit", "verify", "code", "sh", "type", "types"))
_REPORTS_TO_GITHUB = re.compile(
    r" (?:-f|--format|--(?:out|output)-format|--reporter)[ =]github(?:-actions)?(?!\S)"
)


class Ways:
    """The ways to run one kind of check. Those that a hook or CI uses already come first."""

    def __init__(
        self, repo: Repository, kind: str, definitions: Iterable[Definition], called: Sequence[ToolCall]
    ) -> None:
        """`called` are the tool calls of that kind in CI and in hooks."""
        self._kind = kind
        self._language = main_language(repo)
        self._called = [call for call in called if call.defines and call.call]
        self._in_use = [call for call in self._called if call.at.starts and (call.at.fails or call.rewrites)]
        self._tools_in_use = {call.tool for call in self._in_use}
        self._links_in_use = {link for call in self._in_use for link in call.at.links}
        pairs = []
        for definition in definitions:
            if calls := [c for c in definition.tool_calls if kind in c.kinds and c.defines is not False]:
                pairs.append((definition, min(calls, key=lambda call: self._flaws(definition, call))))
        self.ranked = sorted(pairs, key=lambda pair: self._rank(*pair))
        """Each definition of the kind, with the tool call that shows it. The best to run comes first."""
        self._sure = [(definition, call) for definition, call in self.ranked if call.defines]

    def for_a_person(self) -> Recipe | None:
        """The command to type. It may mend what it finds."""
        used = [(call, _recipe(way, call)) for way, call in self._sure if self._is_in_use(way, call)]
        if self._kind != "test":  # CI calls a test runner with options that are of no use elsewhere.
            used += [(call, _bare(call)) for call in self._in_use]
        used.sort(key=lambda pair: is_foreign(pair[0], self._language))
        others = [_recipe(*pair) for pair in self._sure]
        return _first_plain([*(recipe for _, recipe in used), *others, *map(_bare, self._called)])

    def for_a_gate(self) -> Recipe | None:
        """The command for a hook or a CI job. It changes no file, unless the tool has no other way."""
        used = [pair for pair in self._sure if self._is_in_use(*pair)]
        native = [pair for pair in used if not is_foreign(pair[1], self._language)]
        native_calls = [call for call in self._in_use if not is_foreign(call, self._language)]
        gates = chain(self._gates(native, native_calls), self._gates(used, self._in_use))
        return _first_plain(chain(gates, map(_checking, self._called))) or self.for_a_person()

    def commands(self) -> tuple[str, ...]:
        """Every command that a person might write for the check."""
        tasks = (definition.command for definition, _ in self._sure)
        tools = (call.tool for call in (*(call for _, call in self._sure), *self._called))
        return tuple(dict.fromkeys(filter(None, map(redact, (*tasks, *tools)))))

    def _gates(
        self, used: list[tuple[Definition, ToolCall]], in_use: list[ToolCall]
    ) -> Iterator[Recipe | None]:
        """The candidates among these definitions and these calls of hooks and CI, the best first."""
        # What covers one package, or one sort of file, does not stand in for what covers the project.
        widest = [pair for pair in used if _reach(pair[0]) <= _reach(used[0][0])]
        for definition, call in sorted(widest, key=lambda pair: not self._is_run(pair[1])):
            if definition.name and _only_checks(definition, call) and not self._tests_too(definition):
                yield _recipe(definition, call)
        tools = [call.tool for _, call in used] + [call.tool for call in in_use]
        calls = sorted(in_use, key=lambda call: (_depth(call.at.folder), tools.index(call.tool)))
        for call in calls:
            if (
                not used
                or call.tool == used[0][1].tool
                or _depth(call.at.folder) <= _depth(used[0][0].folder)
            ):
                yield _pinned(call, used) or _checking(call)
        for definition, call in used:
            yield _recipe(definition, call) if _only_checks(definition, call) else _checking(call)

    def _is_run(self, call: ToolCall) -> bool:
        """Whether a hook or CI runs the very task that a call starts from."""
        return not self._links_in_use.isdisjoint(call.at.links[:1])

    def _is_in_use(self, definition: Definition, call: ToolCall) -> bool:
        """Whether a hook or CI runs the same tool, or runs no other in its place."""
        if not call.tool:  # Test files, whose command is a guess.
            programs = {tool.partition(" ")[0] for tool in self._tools_in_use}
            return not programs or not programs.isdisjoint(definition.command.split())
        # A task gives way to a tool that is run beside it or above it, and a mere setting to any.
        depth = _depth(call.at.folder)
        rivals = (other for other in self._in_use if not definition.name or _depth(other.at.folder) <= depth)
        return call.tool in self._tools_in_use or not any(map(checks_code, rivals))

    def _tests_too(self, definition: Definition) -> bool:
        return self._kind != "test" and "test" in _kinds(definition)

    def _flaws(self, definition: Definition, call: ToolCall) -> tuple[bool, ...]:
        return (
            not call.defines,
            not self._is_in_use(definition, call),
            call.at.fails is not True,
            is_foreign(call, self._language),
            call.rewrites,
        )

    def _rank(self, definition: Definition, call: ToolCall) -> tuple[object, ...]:
        """Each entry is a flaw, and the worst comes first."""
        name = definition.name
        named_for_it = self._kind in kinds_named(name.replace("types", "typecheck"))
        return (
            not call.defines,
            not self._is_in_use(definition, call),
            not _is_gate(definition, call),
            _reach(definition),
            not named_for_it,
            not named_for_it and bool(name),  # Named for something else.
            _is_hook(definition),
            _is_leftover(definition, call),
            call.rewrites,
            name != self._kind,
            named_for_it and _names_a_part(name),
            not self._is_run(call),
            len(_kinds(definition) - {self._kind}),
            len(name),
            len(call.at.links),
        )


def _recipe(definition: Definition, call: ToolCall) -> Recipe:
    if call.call and not _is_gate(definition, call):
        return _bare(call)
    return Recipe(definition.command, definition.folder, call.tool, call.rewrites)


def _bare(call: ToolCall) -> Recipe:
    """The tool called directly, for a check that no task offers."""
    at, tool = call.at, TOOLS.get(call.tool)
    folder = at.folder if at.repo.is_folder(at.folder) else ""
    command = _REPORTS_TO_GITHUB.sub("", call.call)
    if call.launcher:
        command = f"{call.launcher} {command}"
    else:
        command = installed_command(at.repo, folder, tool.ecosystem if tool else "", command)
    return Recipe(command, folder, call.tool, call.rewrites)


def _checking(call: ToolCall) -> Recipe | None:
    """The tool called directly, in the form that changes no file."""
    command = call.dry_run if call.edits or call.rewrites else call.call
    return _bare(replace(call, call=command, rewrites=False)) if command else None


def _pinned(call: ToolCall, definitions: Iterable[tuple[Definition, ToolCall]]) -> Recipe | None:
    """The pre-commit hook that makes a call, where nothing else installs its tool."""
    if not any(link.file.endswith(PRE_COMMIT) for link in call.at.links):
        return None
    tool = TOOLS.get(call.tool)
    if not tool or tool.ecosystem == "standalone" or is_dependency(call.at.repo, call.at.folder, call.tool):
        return None
    for definition, other in definitions:
        if _is_hook(definition) and other.at.links[0] in call.at.links:
            return Recipe(definition.command, definition.folder, call.tool, False)
    return None


def _is_gate(definition: Definition, call: ToolCall) -> bool:
    """Whether a task ends, fails with the tool, and by its name does nothing but check or build."""
    name = definition.name
    is_a_check = (
        not name
        or kinds_named(name)
        or names_every_check(name)
        or name in ("build", "compile", "types", "style", "analyse", "analyze")
    )
    runs_to_a_verdict = call.at.fails and not call.endless and not definition.needs_arguments
    return bool(is_a_check and runs_to_a_verdict and not _NOT_FOR_A_GATE.search(name))


def _is_leftover(definition: Definition, call: ToolCall) -> bool:
    """Whether it is the settings of a tool that the project's package manager does not install."""
    tool = TOOLS.get(call.tool)
    if not definition.is_setting or not tool or tool.ecosystem not in ("node", "python"):
        return False
    return not is_dependency(call.at.repo, definition.folder, call.tool)


def _names_a_part(name: str) -> bool:
    """Whether a task's name says more than what it does, as `test:server` does and `test:all` does not."""
    words = re.findall(r"[A-Za-z]+", name)
    return any(word not in _GENERAL_WORDS and not kinds_named(word) for word in words)


def _only_checks(definition: Definition, call: ToolCall) -> bool:
    return _is_gate(definition, call) and not any(c.edits or c.rewrites for c in definition.tool_calls)


def _is_hook(definition: Definition) -> bool:
    return definition.command.startswith(("pre-commit", "prek"))


def _kinds(definition: Definition) -> set[str]:
    return {kind for call in definition.tool_calls if call.defines for kind in call.kinds}


def _reach(definition: Definition) -> tuple[bool, int]:
    """Sorts first what covers most of the project."""
    return bool(_NARROW.search(definition.name)), _depth(definition.folder)


def _depth(folder: str) -> int:
    return len(folder.split("/")) if folder else 0


def _first_plain(recipes: Iterable[Recipe | None]) -> Recipe | None:
    """The first that is safe to write into instructions and workflows."""
    for recipe in filter(None, recipes):
        command = from_root(recipe)
        if one_line(redact(command)) == command and "${{" not in command and "`" not in command:
            return recipe
    return None
