"""Command lines of programs whose options are only partly known."""

from collections.abc import Sequence
from typing import NamedTuple


class Arguments(NamedTuple):
    options: list[tuple[str, str]]
    operands: list[str]
    rest: list[str]
    """What follows `--`, or the last operand that was asked for."""

    def has(self, *names: str) -> bool:
        return any(name in names for name, _ in self.options)

    def values(self, *names: str) -> list[str]:
        return [value for name, value in self.options if name in names]

    def value(self, *names: str) -> str:
        return next(reversed(self.values(*names)), "")


def split(words: Sequence[str], valued: str = "", *, operands: int | None = None) -> Arguments:
    """Split a command's words into options, operands and the rest.

    `valued` lists the options that take a value. Reading stops after so many `operands`.
    """
    parsed, takes_value, queue = Arguments([], [], []), valued.split(), iter(words)
    for word in queue:
        if word == "--":
            break
        if word.startswith("-"):
            name, equals, value = word.partition("=")
            parsed.options.append((name, next(queue, "") if name in takes_value and not equals else value))
        else:
            parsed.operands.append(word)
            if len(parsed.operands) == operands:
                break
    parsed.rest.extend(queue)
    return parsed
