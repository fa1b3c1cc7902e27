from typing import Annotated

import typer

from moh.base.project import Project
from moh.cli.formats import Format, chosen_format
from moh.cli.options import Json, examples, new_app
from moh.cli.terminal import show
from moh.output.formats.github import print_github
from moh.output.formats.json import print_json
from moh.output.formats.markdown import print_markdown
from moh.output.formats.sarif import sarif_log
from moh.output.views.review import RULES, review_diagnostics, review_markdown, review_rows
from moh.review.review import review_branch

app = new_app()


@app.command(epilog=examples("moh review", "moh review origin/release", "moh review --format markdown"))
def review(
    base: Annotated[
        str | None,
        typer.Argument(metavar="BASE", help="Default: the pull request's target, else the default branch."),
    ] = None,
    format: Format = None,
    json: Json = False,
) -> None:
    """Show what this branch does to memory, rules and guardrails."""
    format = chosen_format(format, json)
    result = review_branch(Project(), base)
    match format:
        case "text":
            show(review_rows(result))
        case "json":
            print_json(result.to_json())
        case "markdown":
            print_markdown(review_markdown(result))
        case "github":
            print_github(review_diagnostics(result), review_markdown(result))
        case "sarif":
            print_json(sarif_log("review", RULES, list(review_diagnostics(result))))
