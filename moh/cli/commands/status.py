from typing import Annotated

import typer

from moh.base.project import Project
from moh.cli.options import Json, examples, new_app
from moh.cli.quick_status import print_status_line
from moh.cli.terminal import report
from moh.output.views.status import status_rows
from moh.setup.status import recheck_findings, status_of

app = new_app()


@app.command(epilog=examples("moh status", "moh status --line"))
def status(
    line: Annotated[bool, typer.Option("--line", help="Print one short line, for a status bar.")] = False,
    as_json: Json = False,
) -> None:
    """Show what is in memory, what it costs, and what waits for you."""
    project = Project()
    if line and not as_json:
        print_status_line()
        return
    from moh.setup.found import found_in  # Too slow for a status bar.

    recheck_findings(project)
    state, found = status_of(project), found_in(project)
    report(as_json, state.to_json() | {"found": found.to_json()}, status_rows(state, found))
