"""Programs that only start the command that follows them, such as `npx`, `uv run` and `timeout`."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from moh.guardrails.engine.arguments import split
from moh.guardrails.engine.steps import Cursor, Step
from moh.syntax.shell import Argv


class _Wrapper(NamedTuple):
    valued: str = ""
    """Options whose value could be mistaken for the command."""
    folder: str = ""
    """Options that name the folder to run in."""


_UV = _Wrapper("--with -w --from --group --only-group --extra --package --python -p", "--directory --project")
_NPX = _Wrapper("--package -p")
_PLAIN = _Wrapper()
_WRAPPERS = {
    "npx": _NPX, "pnpx": _NPX, "bunx": _NPX, "corepack": _PLAIN,
    "cross-env": _PLAIN, "cross-env-shell": _PLAIN, "dotenv": _PLAIN, "dotenvx run": _PLAIN,
    "env-cmd": _PLAIN, "nyc": _PLAIN, "c8": _PLAIN, "istanbul": _PLAIN, "firebase emulators:exec": _PLAIN,
    "uv run": _UV, "uv tool run": _UV, "uvx": _UV, "pipx run": _Wrapper("--spec"),
    "poetry run": _Wrapper(folder="-C --directory"),
    "conda run": _Wrapper("-n --name"), "mamba run": _Wrapper("-n"), "micromamba run": _Wrapper("-n"),
    "bundle exec": _PLAIN, "appraisal": _PLAIN, "spring": _PLAIN, "sail": _PLAIN, "symfony": _PLAIN,
    "go tool": _PLAIN, "rustup run": _PLAIN, "opam exec": _PLAIN, "fvm": _PLAIN, "xcrun": _PLAIN,
    "nix develop": _PLAIN, "nix-shell": _PLAIN, "devbox run": _PLAIN, "direnv exec": _PLAIN,
    "mise exec": _PLAIN, "mise x": _PLAIN, "doppler run": _PLAIN,
    "env": _Wrapper("-u", "-C"), "sudo": _Wrapper("-u"), "exec": _PLAIN, "command": _Wrapper("-v -V"),
    "time": _PLAIN, "timeout": _PLAIN, "nice": _PLAIN, "nohup": _PLAIN, "stdbuf": _PLAIN, "xargs": _PLAIN,
    "xvfb-run": _PLAIN, "dbus-run-session": _PLAIN, "valgrind": _PLAIN, "retry": _PLAIN, "call": _PLAIN,
    "travis_retry": _PLAIN, "travis_wait": _PLAIN, "dart run": _PLAIN,
}  # fmt: skip
WRAPPING_PROGRAMS = frozenset(name.split()[0] for name in _WRAPPERS)


def unwrap(at: Cursor, argv: Argv, is_known: Callable[[str], bool]) -> Iterator[Step] | None:
    """What a wrapper runs, or None where the command is not a wrapper's."""
    if argv[0] == "find":
        starts = [index + 1 for index, word in enumerate(argv) if word in ("-exec", "-execdir")]
        return (at.run(*argv[start:]) for start in starts)
    for name, wrapper in _WRAPPERS.items():
        program, *subcommands = name.split()
        if program != argv[0]:
            continue
        # Options may come before the subcommand, as in `poetry -C api run`.
        args = split(argv[1:], wrapper.folder, operands=len(subcommands)) if subcommands else None
        if args is None:
            return _inner(at, argv[1:], wrapper, is_known)
        if args.operands == subcommands:
            return _inner(at.cd(args.value(*wrapper.folder.split())), tuple(args.rest), wrapper, is_known)
    return None


def _inner(at: Cursor, words: Argv, wrapper: _Wrapper, is_known: Callable[[str], bool]) -> Iterator[Step]:
    """The command among a wrapper's words.

    It starts at the first program that is known; failing that, at the first operand.
    """
    operands, queue = [], iter(enumerate(words))
    for index, word in queue:
        name, equals, value = word.partition("=")
        if name in (*wrapper.valued.split(), *wrapper.folder.split()):
            value = value if equals else next(queue, (0, ""))[1]
            at = at.cd(value) if name in wrapper.folder.split() else at
        elif equals and name.isidentifier():
            at = at.with_env({name: value})
        elif " " in word and not word.startswith("-") and is_known(word.split()[0] if word.strip() else ""):
            yield at.shell(word)
            return
        elif not word.startswith("-"):
            operands.append(index)
            if is_known(word) or (at.path(word) in at.repo and word.endswith(".py")):
                operands = [index]
                break
    if operands:
        command = words[operands[0] :]
        yield at.run("python", *command) if command[0].endswith(".py") else at.run(*command)
