from typing import Annotated

import typer

from moh.base.progress import working
from moh.base.project import Project
from moh.cli.formats import Format, chosen_format
from moh.cli.options import Json, examples, new_app
from moh.output.formats.registry import emit
from moh.output.views.review import review_report
from moh.review.review import review_branch

app = new_app()


@app.command(epilog=examples("moh review", "moh review origin/release", "moh review --format markdown"))
def review(
    base: Annotated[
        str | None,
        typer.Argument(metavar="BASE", help="Default: the pull request's target, else the default branch."),
    ] = None,
    check: Annotated[bool, typer.Option("--check", help="Exit 1 if an enforced rule is broken.")] = False,
    format: Format = None,
    json: Json = False,
) -> None:
    """Show what this branch does to memory, rules and guardrails."""
    format = chosen_format(format, json)
    with working("Comparing with the base"):
        result = review_branch(Project(), base)
    emit(format, review_report(result))
    raise typer.Exit(1 if check and result.enforcement.violations else 0)
