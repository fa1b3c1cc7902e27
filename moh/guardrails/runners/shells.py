"""Shells, started on a file or on a string."""

from collections.abc import Iterator

from moh.guardrails.engine import scripts
from moh.guardrails.engine.arguments import split
from moh.guardrails.engine.steps import UNKNOWN, Cursor, Script, Step
from moh.guardrails.shell.flow import shell_options
from moh.syntax.shell import Argv

PROGRAMS = ("sh", "bash", "zsh", "dash", "source", ".", "eval", "pwsh", "powershell")
_WITH_VALUE = "-o -eo -euo -euxo -exo -xeo -ExecutionPolicy"


def follow(at: Cursor, argv: Argv) -> Iterator[Step]:
    if argv[-1] == UNKNOWN and argv[-2] in ("eval", "-c"):
        return  # Nearly always an installer's or an agent's output, as in `eval $(ssh-agent)`.
    if argv[0] == "eval":
        yield at.shell(" ".join(argv[1:]))
        return
    args = split(argv[1:], _WITH_VALUE, operands=1)
    flags = [word for option in args.options for word in option]
    for operand in args.operands:
        file = at.path(operand)
        if any(flag.endswith("c") and not flag.startswith("--") for flag in flags):
            yield Script(at, operand, *shell_options(flags), tuple(args.rest) or ("sh",))
        elif file not in at.repo:
            yield at.guess(operand, operand.rpartition("/")[2])
        elif file.endswith(".ps1"):
            yield from scripts.run_file(at, (operand, *args.rest))
        elif "-n" not in flags:
            # A shell that is given a file ignores the flags on its first line.
            inherited = ["-e"] if argv[0] in ("source", ".") else flags
            yield scripts.shell_script(at, file, at.repo.text(file), inherited, tuple(args.rest))
