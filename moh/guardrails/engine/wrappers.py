"""Tracing through a wrapper, such as `npx`, `uv run` or `timeout`, to the command that it starts."""

from collections.abc import Callable, Iterator

from moh.guardrails.engine.arguments import split
from moh.guardrails.engine.steps import Cursor, Step
from moh.syntax.shell import Argv
from moh.syntax.wrappers import WRAPPERS, Wrapper

WRAPPING_PROGRAMS = frozenset(name.split()[0] for name in WRAPPERS)


def unwrap(at: Cursor, argv: Argv, is_known: Callable[[str], bool]) -> Iterator[Step] | None:
    """What a wrapper runs, or None where the command is not a wrapper's."""
    if argv[0] == "find":
        starts = [index + 1 for index, word in enumerate(argv) if word in ("-exec", "-execdir")]
        return (at.run(*argv[start:]) for start in starts)
    for name, wrapper in WRAPPERS.items():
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


def _is_own_program(at: Cursor, word: str) -> bool:
    path = at.path(word)
    return path in at.repo and (word.endswith(".py") or ("/" in word and at.repo.is_executable(path)))


def _inner(at: Cursor, words: Argv, wrapper: Wrapper, is_known: Callable[[str], bool]) -> Iterator[Step]:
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
            if is_known(word) or _is_own_program(at, word):
                operands = [index]
                break
    if operands:
        command = words[operands[0] :]
        yield at.run("python", *command) if command[0].endswith(".py") else at.run(*command)
