from typing import Annotated

import typer

from moh.api import Memory
from moh.cli.options import Json, examples, new_app
from moh.cli.terminal import report
from moh.output.views.memory import saved_rows

app = new_app()


@app.command(epilog=examples("moh list --all", "moh restore 3f9a1c2"))
def restore(
    id: Annotated[str, typer.Argument(metavar="ID", help="The fact's ID, or its start.")],
    commit: Annotated[bool, typer.Option("--commit", help="Commit the fact, and nothing else.")] = False,
    as_json: Json = False,
) -> None:
    """Bring back a forgotten or replaced fact."""
    saved = Memory().restore(id, commit=commit)
    report(as_json, saved.to_json(), saved_rows(saved, "Restored"))
