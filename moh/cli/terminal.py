"""Talking to a person: printing results, and asking questions."""

import sys
from collections.abc import Iterable, Mapping, Sequence

import typer

from moh.base.errors import MohError
from moh.output.formats.json import print_json
from moh.output.formats.plain import Row, Span
from moh.output.formats.text import console, fitted, show

__all__ = ["choose", "confirm", "console", "edit_line", "is_interactive", "pick", "report", "say", "show"]


def is_interactive() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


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
    screen = console()
    screen.print(*fitted(question, screen.width - len(" y")), sep="\n", end=" ", soft_wrap=True)
    while typed := typer.getchar():
        key = typed.lower().rstrip("\r\n")  # Over a slow link, a key and its Enter come together.
        if len(key) == 1 and key in keys:
            print(key)
            return key
    raise typer.Abort


def pick(position: str, actions: Sequence[str]) -> str:
    """Offer actions on one line, and wait for the first letter of one."""
    menu: list[Span] = [(position, "dim")]
    for action in actions:
        menu += ["  ", (f"[{action[0]}]", "bold"), action[1:]]
    return choose(menu, "".join(action[0] for action in actions))


def confirm(question: str, *, yes: bool = False) -> bool:
    """Ask for consent. Without a terminal, only `--yes` gives it."""
    if yes:
        return True
    if not is_interactive():
        raise MohError("nothing was changed, as there is no terminal to ask in; add --yes to agree")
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
