"""Text on a screen or in a pipe. Rich loads only when there is a terminal to style for."""

import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING

from moh.output.formats.plain import Copyable, Row, plain, spans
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
            continue
        for line in styled(row).split(allow_blank=True):
            _print_wrapped(screen, line)


def _print_wrapped(screen: "Console", line: "Text") -> None:
    from rich.text import Text

    margin = min(len(line.plain) - len(line.plain.lstrip(" ")), screen.width // 2)
    if line.cell_len <= screen.width:
        screen.print(line, soft_wrap=True)
        return
    for number, part in enumerate(line[margin:].wrap(screen, screen.width - margin - 2)):
        part.rstrip()
        screen.print(Text(" " * (margin + 2 * bool(number))) + part, soft_wrap=True)
