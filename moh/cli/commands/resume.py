from typing import Annotated

import typer

from moh.base.project import Project
from moh.cli.options import Json, examples, new_app
from moh.cli.terminal import show
from moh.conversations.archive import find_archive
from moh.conversations.overview import overview
from moh.conversations.recording import catch_up
from moh.conversations.resume import TOKENS_IN_AN_ARGUMENT, calling_conversation, hand_over
from moh.output.formats.json import print_json
from moh.output.views.conversations import handover

app = new_app()


@app.command(epilog=examples('codex "$(moh resume)"', "moh resume 04efc414 | claude"))
def resume(
    conversation: Annotated[
        str | None, typer.Argument(metavar="ID", help="The conversation. Without it, the latest.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Print a summary and the last exchanges, to go on in any agent."""
    archive = find_archive(Project(), conversation, rather_not=calling_conversation())
    catch_up(archive)
    if as_json:
        print_json({"id": archive.id, **hand_over(archive).to_json()})
    else:
        show(handover(overview(archive), hand_over(archive, TOKENS_IN_AN_ARGUMENT)))
