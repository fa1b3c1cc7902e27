"""Talking to a person. Rich loads only when there is a terminal to style for."""

import sys
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

import typer

from moh.base.errors import MohError
from moh.output.formats.json import print_json
from moh.output.formats.plain import Copyable, Row, plain, spans

if TYPE_CHECKING:
    from rich.console import Console
    from rich.text import Text


def is_interactive() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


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


def report(as_json: bool, document: Mapping[str, object], rows: Iterable[Row]) -> None:
    """A command's result, in whichever form was asked for."""
    if as_json:
        print_json(document)
    else:
        show(rows)


def say(row: Row = "") -> None:
    show([row])


def choose(question: Row, keys: str) -> str:
    """Wait for one of `keys`, with no Enter needed."""
    console().print(styled(question), end=" ", soft_wrap=True)
    while len(key := typer.getchar().lower()) != 1 or key not in keys:
        if not key:
            raise typer.Abort
    print(key)
    return key


def confirm(question: str, *, yes: bool = False) -> bool:
    """Ask for consent. Without a terminal, only `--yes` gives it."""
    if yes:
        return True
    if not is_interactive():
        raise MohError(f"{question} There is no terminal to ask in; pass --yes to agree")
    return choose([(question, "bold"), " [y/n]"], "yn") == "y"


def edit_line(prompt: str, text: str) -> str:
    """Let the person change a line. Enter alone keeps it."""
    try:
        import readline
    except ImportError:  # Windows has none.
        return input(prompt).strip() or text
    readline.set_startup_hook(lambda: readline.insert_text(text))
    try:
        return input(prompt).strip() or text
    finally:
        readline.set_startup_hook(None)
