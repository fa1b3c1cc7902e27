from typing import Annotated

import typer

from moh.base.project import Project
from moh.cli.formats import Format, chosen_format
from moh.cli.options import Json, examples, new_app
from moh.cli.terminal import show
from moh.lint.check import check_up
from moh.lint.problem import ERRORS, WARNINGS
from moh.output.formats.github import print_github
from moh.output.formats.json import print_json
from moh.output.formats.markdown import print_markdown
from moh.output.formats.sarif import sarif_log
from moh.output.views.check import checkup_diagnostics, checkup_markdown, checkup_rows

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
    checkup = check_up(Project(), staged=staged, fix=fix)
    match format:
        case "text":
            show(checkup_rows(checkup, staged=staged, strict=strict))
        case "json":
            print_json(checkup.to_json())
        case "markdown":
            print_markdown(checkup_markdown(checkup))
        case "github":
            print_github(checkup_diagnostics(checkup), checkup_markdown(checkup))
        case "sarif":
            print_json(sarif_log("check", ERRORS | WARNINGS, checkup_diagnostics(checkup)))
    raise typer.Exit(0 if checkup.passes(strict=strict) else 1)
