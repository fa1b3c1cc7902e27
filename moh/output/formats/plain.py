"""Text for people and agents. One layout serves both: a terminal adds the styles, a pipe drops them."""

from collections.abc import Iterable, Sequence

from moh.base.text import printable

Span = str | tuple[str, str]
"""Text, or text and the name of a Rich style."""
Row = str | Sequence[Span]
"""One line."""
HANG: Span = ("", "hang")
"""Marks the column under which the rest of a row goes, if a terminal needs more than one line for it."""


class Copyable(list[Span]):
    """A row that a person may copy, such as a command. No line break is ever put into it."""


def spans(row: Row) -> list[tuple[str, str]]:
    """A row's pieces, with nothing left in them that a terminal would act on."""
    pieces = [row] if isinstance(row, str) else row
    return [(printable(p), "") if isinstance(p, str) else (printable(p[0]), p[1]) for p in pieces]


def plain(rows: Iterable[Row]) -> str:
    return "".join(_inert("".join(text for text, _ in spans(row))) + "\n" for row in rows)


def _inert(text: str) -> str:
    """Break up what a CI runner would take for a command.

    CI runners obey log lines that start with `::`, or hold `##[` or `##vso[`.
    """
    if "::" in text:
        text = "\n".join(
            line.replace("::", ": :", line.lstrip().startswith("::")) for line in text.split("\n")
        )
    return text.replace("##[", "## [").replace("##vso[", "## vso[")
