"""Text on a screen or in a pipe. Rich loads only when there is a terminal to style for."""

import re
import sys
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from moh.output.formats.plain import HANG, Copyable, Row, plain, spans
from moh.output.formats.report import CommandReport

if TYPE_CHECKING:
    from rich.console import Console
    from rich.text import Text

_GLUE = "\uffff"  # Stands for a space at which no line may break. Unicode keeps it out of all text.


def write(report: CommandReport) -> None:
    show(report.rows)


def console(*, stderr: bool = False) -> "Console":
    """A console that takes nothing in a user's text for markup."""
    from rich.console import Console

    return Console(markup=False, emoji=False, highlight=False, stderr=stderr)


def styled(row: Row) -> "Text":
    from rich.text import Text

    return Text.assemble(*spans(row))


def show(rows: Iterable[Row]) -> None:
    """Print rows: styled and wrapped under their own indent in a terminal, plain in a pipe."""
    if not sys.stdout.isatty():
        sys.stdout.write(plain(rows))
        return
    screen = console()
    for row in rows:
        if isinstance(row, Copyable):
            screen.print(styled(row), soft_wrap=True)
        else:
            for line in _fitted(screen, row):
                screen.print(line, soft_wrap=True)


def _fitted(screen: "Console", row: Row) -> Iterator["Text"]:
    """Break a row into lines that fit: under its `HANG`, or else under its own indent."""
    from rich.text import Text

    if not isinstance(row, str) and HANG in row:
        head, rest = styled(row[: row.index(HANG)]), styled(row[row.index(HANG) :])
        if head.cell_len <= screen.width * 5 // 8:
            for number, line in enumerate(_hung(screen, rest, screen.width - head.cell_len)):
                yield Text.assemble(" " * head.cell_len if number else head, line)
            return
    yield from _hung(screen, styled(row), screen.width, inset=True)


def _hung(screen: "Console", text: "Text", width: int, *, inset: bool = False) -> Iterator["Text"]:
    """Wrap each line under its own indent. With `inset`, one that has no indent goes on a little inside."""
    from rich.text import Text

    for line in text.split(allow_blank=True):
        if line.cell_len <= width:
            yield line
            continue
        margin = min(len(line.plain) - len(line.plain.lstrip(" ")), width // 2)
        is_item = line.plain.startswith("- ", margin)
        step = 2 if is_item or (inset and not margin) else 0
        for number, part in enumerate(_wrapped(screen, line[margin:], width - margin - step)):
            yield Text.assemble(" " * (margin + step * bool(number)), part)


def _wrapped(screen: "Console", line: "Text", width: int) -> Iterator["Text"]:
    """Wrap at spaces, but not inside a command in backticks that would fit on a line."""

    def glued(code: re.Match[str]) -> str:
        return code[0].replace(" ", _GLUE) if len(code[0]) < width else code[0]

    line.plain = re.sub("`[^`]+`", glued, line.plain)
    for part in line.wrap(screen, width):
        part.rstrip()
        part.plain = part.plain.replace(_GLUE, " ")
        yield part
