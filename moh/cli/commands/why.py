from typing import Annotated

import typer

from moh.agents.why import conversation_entries, why_json
from moh.base.project import Project
from moh.cli.options import Json, examples, new_app
from moh.cli.terminal import report
from moh.output.views.why import why_rows

app = new_app()


@app.command(epilog=examples("moh why", "moh why 04efc414 --json"))
def why(
    conversation: Annotated[
        str | None,
        typer.Argument(metavar="CONVERSATION", help="Its ID, or the start of it. The latest by default."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Show what an agent was told or denied, and why."""
    entries = conversation_entries(Project(), conversation)
    report(as_json, why_json(entries), why_rows(entries))
