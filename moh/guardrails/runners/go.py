"""`go run`, of a published tool or of a program in the repository; and mage."""

from collections.abc import Iterator

from moh.guardrails.engine.arguments import split
from moh.guardrails.engine.scripts import foreign
from moh.guardrails.engine.steps import Cursor, Step
from moh.syntax.shell import Argv

PROGRAMS = ("go", "mage")


def follow(at: Cursor, argv: Argv) -> Iterator[Step]:
    if argv[0] == "mage":
        yield at.guess("mage", *argv[1:])
    elif argv[1:2] == ("run",):
        args = split(argv[2:], "-tags", operands=1)
        for target in args.operands:
            if file := at.repo.first("", at.path(target)) or at.repo.first(at.path(target), "main.go"):
                yield from foreign(at, file, at.repo.head(file))
            else:
                yield at.run(target, *args.rest)
