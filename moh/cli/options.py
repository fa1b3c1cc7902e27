"""What the commands share in how they are declared."""

from typing import Annotated

import typer

from moh.cli.help import PlainApp

Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Go ahead without asking.")]
All = Annotated[bool, typer.Option("--all", help="Include replaced and archived facts.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Show what would happen, and change nothing.")]


def new_app() -> typer.Typer:
    return PlainApp(add_completion=False, rich_markup_mode=None)


def examples(*commands: str) -> str:
    """The closing lines of a command's help. The backspace tells Typer not to rewrap them."""
    return "\n".join(["\b", "Examples:", *(f"  {command}" for command in commands)])
