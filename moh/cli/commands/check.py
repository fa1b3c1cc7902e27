from typing import Annotated

import typer

from moh.base.errors import MohError
from moh.base.progress import working
from moh.base.project import Project
from moh.cli.formats import Format, chosen_format
from moh.cli.options import Json, examples, new_app
from moh.lint.check import accept, lint_project
from moh.output.formats.registry import DEFAULT, emit
from moh.output.views.check import accepted_report, lint_report

app = new_app()


@app.command(
    epilog=examples(
        "moh check", "moh check --fix", "moh check --accept 5be1c07a", "moh check --strict --format github"
    )
)
def check(
    staged: Annotated[bool, typer.Option("--staged", help="Check what is about to be committed.")] = False,
    fix: Annotated[bool, typer.Option("--fix", help="First make the repairs that lose nothing.")] = False,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    ids: Annotated[
        list[str] | None,
        typer.Option("--accept", metavar="ID", help="Record a problem as a false alarm. Repeatable."),
    ] = None,
    format: Format = None,
    json: Json = False,
) -> None:
    """Find secrets, stale lines, hidden text and broken rules."""
    format = chosen_format(format, json)
    if ids:
        if fix:
            raise MohError("--fix changes lines, and with them their IDs; run it before --accept")
        emit(format, accepted_report(accept(Project(), ids)))
        return
    with working("Checking"):
        result = lint_project(Project(), staged=staged, fix=fix, thorough=strict or format != DEFAULT)
    emit(format, lint_report(result, staged=staged, strict=strict))
    raise typer.Exit(0 if result.passes(strict=strict) else 1)
