from typing import Annotated

import typer

from moh.api import Memory
from moh.cli.options import DryRun, Json, examples, new_app
from moh.cli.terminal import report
from moh.memory.actions.tidy import tidy
from moh.output.views.maintenance import tidied_rows

app = new_app()


@app.command(epilog=examples("moh tidy", "moh tidy --commit"))
def tidy_memory(
    commit: Annotated[bool, typer.Option("--commit", help="Commit the result, and nothing else.")] = False,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """File new facts into their topics and the index."""
    tidied = tidy(Memory().store, dry_run=dry_run, commit=commit)
    report(as_json, tidied.to_json(), tidied_rows(tidied, dry_run=dry_run))
