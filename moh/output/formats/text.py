"""Text on a screen or in a pipe. Rich loads only when there is a terminal to style for."""

import sys
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from moh.base.wrapping import line_slices
from moh.output.formats.plain import HANG, Copyable, Row, plain, spans
from moh.output.formats.report import CommandReport

if TYPE_CHECKING:
    from rich.console import Console
    from rich.text import Text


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
            for line in fitted(row, screen.width):
                screen.print(line, soft_wrap=True)


def fitted(row: Row, width: int) -> Iterator["Text"]:
    """Break a row into lines that fit: under its `HANG`, or else under its own indent."""
    from rich.text import Text

    if not isinstance(row, str) and HANG in row:
        head, rest = styled(row[: row.index(HANG)]), styled(row[row.index(HANG) :])
        if head.cell_len <= width * 5 // 8:
            for number, line in enumerate(_hung(rest, width - head.cell_len)):
                yield Text.assemble(" " * head.cell_len if number else head, line)
            return
    yield from _hung(styled(row), width, inset=True)


def _hung(text: "Text", width: int, *, inset: bool = False) -> Iterator["Text"]:
    """Wrap each line under its own indent. With `inset`, one that has no indent goes on a little inside."""
    from rich.cells import cell_len
    from rich.text import Text

    for line in text.split(allow_blank=True):
        if line.cell_len <= width:
            yield line
            continue
        margin = min(len(line.plain) - len(line.plain.lstrip(" ")), width // 2)
        is_item = line.plain.startswith("- ", margin)
        step = 2 if is_item or (inset and not margin) else 0
        body = line[margin:]
        for number, part in enumerate(line_slices(body.plain, width - margin - step, cell_len)):
            yield Text.assemble(" " * (margin + step * bool(number)), body[part])
