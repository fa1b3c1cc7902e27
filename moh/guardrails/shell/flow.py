"""The commands of a script, each marked with whether its failure fails the script."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase

from tree_sitter import Node

from moh.guardrails.engine.steps import ROOT, UNKNOWN, Cursor, Script, Step
from moh.guardrails.shell.words import Scope
from moh.syntax.shell import (
    Argv,
    can_fail,
    descendants,
    is_assertion,
    outcome_pattern,
    parse,
    parts,
    program,
    quits_with,
    source,
)

_MAX_LOOP_TURNS = 12
_LOOKAHEAD = 60
_EXIT_STATUS = re.compile(r"\$\{?(?:\?|PIPESTATUS)|\$LASTEXITCODE")
_SUBSTITUTIONS = ("command_substitution", "process_substitution")
_PASSES_TEXT_ON = (
    "tee", "cat", "head", "tail", "sed", "awk", "sort", "uniq", "cut", "tr", "wc", "grep", "jq", "ts", "gzip",
    "xargs", "true", "echo", "xcpretty", "xcbeautify",
)  # fmt: skip


@dataclass(frozen=True)
class _ExitHandling:
    """What becomes of a statement's exit status."""

    returned: bool = True
    """It becomes the script's."""
    armed: bool = True
    """`set -e` applies to it, as it does not in a condition or to the left of `&&` and `||`."""
    judged: bool = False
    """A later statement looks at what it left behind, and may fail."""
    why_ignored: str = "the script goes on without `set -e`"

    def dropped(self, why_ignored: str) -> "_ExitHandling":
        return replace(self, returned=False, armed=False, why_ignored=why_ignored)


def commands(script: Script, spend: Callable[[], None]) -> Iterator[Step]:
    """The commands of a script, in the order in which they run.

    `spend` is called for each statement, and raises when there have been too many.
    """
    # The grammar takes a command that follows a continued line and a blank one for more arguments.
    root = parse(re.sub(r"\\\n(?=[ \t]*\n)", "\n", script.text))
    scope = Scope(script.at, script.argv, script.errexit, script.pipefail)
    yield from _FlowReader(spend, parts(parse(script.sequel))).statement(root, scope, _ExitHandling())


class _FlowReader:
    def __init__(self, spend: Callable[[], None], sequel: Sequence[Node]) -> None:
        self._spend = spend
        self._sequel = sequel[:_LOOKAHEAD]
        self._calling: set[str] = set()
        self._own_functions: set[str] = set()

    def statement(self, node: Node, scope: Scope, handling: _ExitHandling) -> Iterator[Step]:
        """The commands of one statement, read by the `_read_` method named for its node's type, if any."""
        self._spend()
        read = getattr(self, f"_read_{node.type.lower()}", None)
        yield from read(node, scope, handling) if read else self._sequence(parts(node), scope, handling)

    def _sequence(self, nodes: Sequence[Node], scope: Scope, handling: _ExitHandling) -> Iterator[Step]:
        for index, node in enumerate(nodes):
            later = nodes[index + 1 : index + _LOOKAHEAD]
            own = replace(
                handling,
                returned=quits_with(later[0]) == "$?" if later else handling.returned,
                judged=handling.judged or _judged_later(node, later, self._sequel, scope),
            )
            if node.next_sibling and node.next_sibling.type == "&" and not own.judged:
                waits = any(
                    program(command) == "wait" for n in later for command in descendants(n, "command")
                )
                own = replace(own, judged=True) if waits else own.dropped("it runs in the background")
            yield from self.statement(node, scope, own)
            if quits_with(node):
                return

    def _read_command(self, node: Node, scope: Scope, handling: _ExitHandling) -> Iterator[Step]:
        name = node.child_by_field_name("name")
        argv = scope.words([*([name] if name else []), *node.children_by_field_name("argument")])
        unheeded = handling.dropped("only its output is used")
        yield from self._substitutions(node, scope, handling, None if is_assertion(node) else unheeded)
        if not argv or _apply_builtin(argv, scope):
            return
        if argv[0] in scope.functions and argv[0] not in self._calling:
            yield from self._call(argv, scope, handling)
        else:
            at = self._cursor(node, scope, handling).with_env(scope.assignments(parts(node)))
            is_variable = set(argv) == {UNKNOWN} and not source(name).lstrip('"').startswith(("$(", "`"))
            if is_variable:
                yield at.unknown("a command in a variable")
            else:
                yield at.run(*argv)
            if argv[0] in ("source", ".") and argv[1:]:
                _import_functions(at, argv[1], scope)

    def _call(self, argv: Argv, scope: Scope, handling: _ExitHandling) -> Iterator[Step]:
        outer, scope.argv = scope.argv, (scope.argv[0], *argv[1:])
        self._calling.add(argv[0])
        yield from self.statement(scope.functions[argv[0]], scope, handling)
        self._calling.remove(argv[0])
        scope.argv = outer

    def _cursor(self, node: Node, scope: Scope, handling: _ExitHandling) -> Cursor:
        at = replace(scope.at, watched=scope.at.watched or handling.judged)
        if at.links and not self._calling - self._own_functions:
            last = at.links[-1]
            at = replace(at, links=(*at.links[:-1], last._replace(line=last.line + node.start_point[0])))
        return at.failure_ignored(handling.why_ignored, not _is_fatal(scope, handling))

    def _substitutions(
        self, node: Node, scope: Scope, handling: _ExitHandling, inner: _ExitHandling | None
    ) -> Iterator[Step]:
        """The commands inside a statement's `$(...)` and `<(...)`.

        Without `inner`, the statement is a test of their output.
        """
        inner = inner or replace(handling, judged=_is_fatal(scope, handling))
        for child in node.named_children:
            if child.type in _SUBSTITUTIONS:
                yield from self._sequence(parts(child), scope.copy(), inner)
            else:
                yield from self._substitutions(child, scope, handling, inner)

    def _read_test_command(self, node: Node, scope: Scope, handling: _ExitHandling) -> Iterator[Step]:
        return self._substitutions(node, scope, handling, None)

    def _read_variable_assignment(self, node: Node, scope: Scope, handling: _ExitHandling) -> Iterator[Step]:
        yield from self._substitutions(node, scope, handling, handling)
        scope.assign(node)

    def _read_declaration_command(self, node: Node, scope: Scope, handling: _ExitHandling) -> Iterator[Step]:
        return self._sequence(parts(node), scope, handling.dropped("`export` or `local` hides its failure"))

    def _read_function_definition(self, node: Node, scope: Scope, handling: _ExitHandling) -> Iterator[Step]:
        if body := node.child_by_field_name("body"):
            scope.functions[name := source(node.child_by_field_name("name"))] = body
            self._own_functions.add(name)
        yield from ()

    def _read_subshell(self, node: Node, scope: Scope, handling: _ExitHandling) -> Iterator[Step]:
        # An `exit` in there goes no further than the closing bracket.
        inner = replace(
            scope, at=scope.at.failure_ignored(handling.why_ignored, not _is_fatal(scope, handling))
        )
        return self._sequence(parts(node), inner, handling)

    def _read_redirected_statement(self, node: Node, scope: Scope, handling: _ExitHandling) -> Iterator[Step]:
        return self._sequence(node.children_by_field_name("body"), scope, handling)

    def _read_list(self, node: Node, scope: Scope, handling: _ExitHandling) -> Iterator[Step]:
        left, right = parts(node)[0], parts(node)[-1]
        if can_fail(right, scope.functions):
            first = replace(handling, returned=True, armed=False)
        elif any(child.type == "||" for child in node.children) and not _tests_status(right):
            first = handling.dropped(f"`|| {program(right) or UNKNOWN}` hides its failure")
        elif handling.armed and scope.errexit:
            first = replace(handling, armed=False, why_ignored="`set -e` overlooks a failure before `&&`")
        else:
            first = replace(handling, armed=False)
        yield from self.statement(left, scope, first)
        yield from self.statement(right, scope, handling)

    def _read_pipeline(self, node: Node, scope: Scope, handling: _ExitHandling) -> Iterator[Step]:
        *feeders, last = parts(node)
        at, reader = scope.at, program(last).rpartition("/")[2]
        if _is_fatal(scope, handling) and (is_assertion(last) or can_fail(last, scope.functions)):
            feeding = replace(handling, judged=True)
        elif scope.pipefail:
            feeding = handling
        elif reader and reader not in _PASSES_TEXT_ON:
            feeding, at = handling, at.failure_unknown(f"`{reader}` may fail on what it is given")
        else:
            feeding = handling.dropped("a pipe without `pipefail` hides its failure")
        for feeder in feeders:
            own = scope.copy()
            own.at = at
            yield from self.statement(feeder, own, feeding)
        yield from self.statement(last, scope.copy(), handling)

    def _read_if_statement(self, node: Node, scope: Scope, handling: _ExitHandling) -> Iterator[Step]:
        then = next((child.start_byte for child in node.children if child.type == "then"), node.end_byte)
        condition = [child for child in parts(node) if child.start_byte < then]
        body = [child for child in parts(node) if child.start_byte > then]
        others = [child for child in body if child.type in ("elif_clause", "else_clause")]
        decides = any(can_fail(child, scope.functions) for child in body)
        tested = replace(handling.dropped("it is only the condition of an `if`"), returned=decides)
        yield from self._sequence(condition, scope, tested)
        if [program(child) for child in condition] == ["false"]:
            body_handling = handling.dropped("`if false` switches it off")
        else:
            body_handling = handling
        yield from self._sequence([child for child in body if child not in others], scope, body_handling)
        for other in others:
            yield from self.statement(other, scope, handling)

    _read_elif_clause = _read_if_statement

    def _read_case_statement(self, node: Node, scope: Scope, handling: _ExitHandling) -> Iterator[Step]:
        value = scope.word(node.child_by_field_name("value"))
        for item in (child for child in parts(node) if child.type == "case_item"):
            patterns = item.children_by_field_name("value")
            chosen = UNKNOWN not in value and any(fnmatchcase(value, scope.word(p)) for p in patterns)
            if chosen or UNKNOWN in value:
                yield from self._sequence([c for c in parts(item) if c not in patterns], scope, handling)
            if chosen:
                return

    def _read_for_statement(self, node: Node, scope: Scope, handling: _ExitHandling) -> Iterator[Step]:
        values = scope.words(node.children_by_field_name("value")) or scope.argv[1:] or (UNKNOWN,)
        for value in values[:_MAX_LOOP_TURNS]:
            name = source(node.child_by_field_name("variable"))
            scope.at = scope.at.with_env({name: value.replace("*", UNKNOWN)})
            yield from self._sequence(node.children_by_field_name("body"), scope, handling)

    def _read_while_statement(self, node: Node, scope: Scope, handling: _ExitHandling) -> Iterator[Step]:
        # A loop over the arguments may see any of them.
        if scope.argv[1:] and re.search(r"\bshift\b", source(node)):
            scope.argv = (scope.argv[0], UNKNOWN)
        for child in parts(node):
            yield from self.statement(child, scope, handling)

    def _read_error(self, node: Node, scope: Scope, handling: _ExitHandling) -> Iterator[Step]:
        """Read what the grammar cannot parse, which may or may not be a gate."""
        yield self._cursor(node, scope, _ExitHandling()).guess("shell that cannot be parsed", source(node))
        doubtful = replace(scope, at=scope.at.failure_unknown("the script cannot be parsed"))
        for child in parts(node):
            yield from self.statement(child, doubtful, _ExitHandling())


def _is_fatal(scope: Scope, handling: _ExitHandling) -> bool:
    return handling.returned or handling.judged or (handling.armed and scope.errexit)


def _tests_status(node: Node) -> bool:
    """Whether a statement tests the exit status of the one before it.

    As in `pytest || [ $? = 5 ]`, which forgives one status and no other.
    """
    return is_assertion(node) and "$?" in source(node)


def _judged_later(node: Node, later: Sequence[Node], sequel: Sequence[Node], scope: Scope) -> bool:
    """Whether the status or the output is kept, and the script can fail on it further down."""
    if not (later or sequel) or node.type == "function_definition":
        return False
    keeps_status = later and not (node.type == "list" and program(parts(node)[-1]) in ("true", ":"))
    if keeps_status and _EXIT_STATUS.search(source(later[0])):
        readers = later
    elif outcome := outcome_pattern(node, scope.functions):
        readers = [other for other in (*later, *sequel) if outcome.search(source(other))]
    else:
        return False
    return any(is_assertion(other) or can_fail(other, scope.functions) for other in readers)


def _apply_builtin(argv: Argv, scope: Scope) -> bool:
    """Apply `cd`, `set` and the like to the scope, and say whether the command was one of them."""
    match argv:
        case ("cd" | "pushd", *_, folder) if folder != "-":
            scope.left_folders += (scope.at.folder,)
            scope.at = scope.at.cd(folder)
        case ("cd", "-") | ("popd", *_):
            scope.at = scope.at.cd(f"{ROOT}/{''.join(scope.left_folders[-1:])}")
            scope.left_folders = scope.left_folders[:-1]
        case ("set", *flags):
            scope.errexit, scope.pipefail = shell_options(flags, scope.errexit, scope.pipefail)
        case ("trap", action, *signals) if "ERR" in signals and "exit" in action:
            scope.errexit = True
        case ("shift", *_) if scope.argv[1:] != (UNKNOWN,):
            scope.argv = (scope.argv[0], *scope.argv[2:])
        case _:
            return False
    return True


def _import_functions(at: Cursor, file: str, scope: Scope) -> None:
    """Take a sourced file's functions, variables and options into the scope."""
    for node in parts(parse(at.repo.text(at.path(file)))):
        if node.type == "function_definition" and (body := node.child_by_field_name("body")):
            scope.functions[source(node.child_by_field_name("name"))] = body
        elif node.type == "variable_assignment":
            scope.assign(node)
        elif program(node) == "set":
            _apply_builtin(tuple(source(node).split()), scope)


def shell_options(flags: Sequence[str], errexit: bool = False, pipefail: bool = False) -> tuple[bool, bool]:
    """`errexit` and `pipefail` after flags such as `-euo pipefail` or `+e`."""
    for before, flag in zip(["", *flags], flags, strict=False):
        if re.fullmatch(r"[-+][a-zA-Z]*e[a-zA-Z]*", flag):
            errexit = flag.startswith("-")
        elif flag == "errexit":
            errexit = before.startswith("-")
        elif flag == "pipefail":
            pipefail = before.startswith("-")
    return errexit, pipefail
