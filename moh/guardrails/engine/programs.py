"""What a single command is: a tool, a runner, a wrapper, a script in the repository, or none of them."""

import shlex
from collections.abc import Iterator
from dataclasses import replace

from moh.guardrails.checks.names import kinds_named
from moh.guardrails.checks.tools import Toolbox, program_name
from moh.guardrails.checks.writing import changes_files
from moh.guardrails.engine import scripts
from moh.guardrails.engine.side_effects import side_effects
from moh.guardrails.engine.steps import CLEAN_TREE, ROOT, UNKNOWN, Command, Cursor, Step, ToolCall
from moh.guardrails.engine.wrappers import WRAPPING_PROGRAMS, unwrap
from moh.guardrails.systems import RUNNERS
from moh.syntax.shell import Argv

_RUNNER_OF = {program: runner for runner in RUNNERS for program in runner.PROGRAMS}
_LAUNCHERS = ("uv", "uvx", "pipx", "npx", "pnpx", "bunx", "go")
"""They fetch a tool, or choose the environment that has it."""
_CHECK_VERBS = frozenset(("lint", "test", "typecheck", "format", "fmt"))
_INSTALLS = frozenset(("install", "add", "sync", "update", "upgrade", "remove", "require", "create", "show"))
_INERT = frozenset(
    """
    : [ alias apk apt apt-get awk aws az basename brew cat chmod choco chown cp curl cut date diff dirname dnf
    du echo exit export false gcloud gem gh git grep gzip head helm jq kill kubectl ln ls mkdir mv open pip
    printf pwd read return rm rmdir rsync rustup scp sed sleep sort ssh tail tar tee test touch tr true type
    unset unzip wait wc wget which yum zip
    cc clang cmake g++ gcc javac
    codecov commitlint coveralls cpy del del-cli husky mkdirp moh rimraf semantic-release shx twine
    """.split()  # noqa: SIM905
)


def follow(command: Command, toolbox: Toolbox) -> Iterator[Step]:
    """What one command runs."""
    at, argv = command.at, command.argv
    if not argv:
        return
    name = program_name(argv[0])

    def is_known(word: str) -> bool:
        tables = (toolbox, _RUNNER_OF, WRAPPING_PROGRAMS, _INERT)
        return any(program_name(word) in table for table in tables) or scripts.is_shell_script(at, word)

    yield from _edits(at, (name, *argv[1:]))
    if tool := toolbox.own(argv):
        yield from tool.tool_calls(at, ())
    elif name not in ("gradlew", "mvnw") and scripts.is_shell_script(at, argv[0]):
        yield from scripts.run_file(at, argv)
    elif tool := toolbox.known(argv):
        yield from (replace(call, launcher=command.launcher) for call in tool.tool_calls(at, argv[1:]))
        yield from side_effects(at, argv)
    elif name == "git" and at.watched and {"status", "diff"} & set(argv):
        yield ToolCall(at, "git", (CLEAN_TREE,))
    elif (inner := unwrap(at, (name, *argv[1:]), is_known)) is not None:
        yield from (_launched(command, step) for step in inner)
    elif name in _RUNNER_OF:
        yield from _RUNNER_OF[name].follow(at, (name, *argv[1:]))
    elif "/" in argv[0] and at.path(argv[0]) in at.repo:
        yield from scripts.run_file(at, argv)
    elif name not in _INERT or argv[0].startswith("./"):
        yield from side_effects(at, argv)
        if name not in toolbox:
            yield from _unknown_program(at, argv, toolbox)


def _edits(at: Cursor, argv: Argv) -> Iterator[ToolCall]:
    """A mark that checks nothing, and keeps a task that changes files out of hooks."""
    if argv[0] not in _INERT and changes_files(argv):
        yield ToolCall(at, argv[0], (), defines=False, edits=True)


def _launched(wrapper: Command, inner: Step) -> Step:
    """What a wrapper starts, with the words before it where those are what finds the program."""
    if not isinstance(inner, Command) or wrapper.argv[0] not in _LAUNCHERS:
        return inner
    before = shlex.join(wrapper.argv[: -len(inner.argv)])
    is_portable = inner.at.folder == wrapper.at.folder and UNKNOWN not in before and ROOT not in before
    return replace(inner, launcher=before) if is_portable else inner


def _unknown_program(at: Cursor, argv: Argv, toolbox: Toolbox) -> Iterator[Step]:
    """Guess from its name what an unknown program checks."""
    name, task = program_name(argv[0]), at.links[-1].label if at.links else ""
    if name == UNKNOWN and argv[1:]:
        # A variable that holds an interpreter, a package manager or a prefix, as in `$PYTHON -m pytest`.
        yield at.run({"-m": "python", "run": "npm"}.get(argv[1], "env"), *argv[1:])
        yield at.guess(" ".join(argv[:3]), *kinds_named(*argv[1:3]))
    elif name == UNKNOWN:
        return
    elif "/" in argv[0] and "." not in name and "test" in kinds_named(name):
        yield ToolCall(at, argv[0], ("test",))  # A test program that the build has compiled.
    elif "/" in argv[0] and not argv[0].startswith(("/", UNKNOWN)):
        yield at.guess(argv[0], name, *kinds_named(task))
    elif not name.startswith("-") and not _INSTALLS.intersection(argv[1:3]):
        started = [word for word in argv[2:] if word[:1] != "-"] if argv[1:2] == ("run",) else ()
        yield at.guess(name, *kinds_named(name, *_CHECK_VERBS.intersection(argv[1:2]), task, *started[:2]))
        if argv[1:2] == ("staged",):  # Like lint-staged, it runs what its own settings name.
            yield at.unknown(name)
        # It may be a wrapper that the table lacks.
        yield at.unknown(name, {kind for word in argv[1:5] for kind in toolbox.kinds_of(word)})
