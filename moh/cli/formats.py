"""`--format`, for the commands whose results go to pull requests and CI."""

from typing import Annotated

import typer

from moh.base.errors import MohError
from moh.output.formats.registry import DEFAULT, FORMATS


def _known(name: str | None) -> str | None:
    if name is not None and name not in FORMATS:
        raise typer.BadParameter(f"{name!r} is not one of {', '.join(map(repr, FORMATS))}.")
    return name


Format = Annotated[
    str | None,
    typer.Option("--format", metavar="NAME", help=f"One of {', '.join(FORMATS)}.", callback=_known),
]


def chosen_format(format: str | None, json: bool) -> str:
    """Give the format that `--format` and `--json` ask for between them."""
    if json and format not in (None, "json"):
        raise MohError(f"--json and --format {format} ask for different things; drop either")
    return "json" if json else format or DEFAULT
