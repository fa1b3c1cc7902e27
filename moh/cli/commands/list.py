from typing import Annotated, Literal

import typer

from moh.api import Memory
from moh.cli.options import All, Json, examples, new_app
from moh.cli.terminal import report
from moh.output.views.memory import list_rows

app = new_app()


@app.command(epilog=examples("moh list", "moh list --type reference --all"))
def list_facts(
    type: Annotated[
        Literal["user", "feedback", "project", "reference"] | None,
        typer.Option(metavar="TYPE", help="Only user, feedback, project or reference facts."),
    ] = None,
    all: All = False,
    as_json: Json = False,
) -> None:
    """List facts by topic."""
    facts = [fact for fact in Memory().facts(all=all) if type in (None, fact.type)]
    rows = [f"There are no {type} facts."] if type and not facts else list_rows(facts)
    report(as_json, {"facts": [fact.to_json() for fact in facts]}, rows)
