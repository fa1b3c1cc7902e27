from typing import Annotated

import typer

from moh.base.project import Project
from moh.cli.formats import Format, chosen_format
from moh.cli.options import Json, examples, new_app
from moh.lint.check import lint_project
from moh.output.formats.registry import emit
from moh.output.views.check import lint_report

app = new_app()


@app.command(epilog=examples("moh check", "moh check --fix", "moh check --strict --format github"))
def check(
    staged: Annotated[bool, typer.Option("--staged", help="Check what is about to be committed.")] = False,
    fix: Annotated[bool, typer.Option("--fix", help="First make the repairs that lose nothing.")] = False,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    format: Format = None,
    json: Json = False,
) -> None:
    """Lint memory for secrets, hidden text and stale facts."""
    format = chosen_format(format, json)
    result = lint_project(Project(), staged=staged, fix=fix)
    emit(format, lint_report(result, staged=staged, strict=strict))
    raise typer.Exit(0 if result.passes(strict=strict) else 1)
