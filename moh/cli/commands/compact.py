from typing import Annotated

import typer

from moh.base.project import Project
from moh.cli.options import Json, examples, new_app
from moh.cli.terminal import show
from moh.conversations import compaction
from moh.conversations.archive import find_archive
from moh.conversations.overview import overview
from moh.conversations.recording import catch_up
from moh.output.formats.json import print_json
from moh.output.views.conversations import compacted

app = new_app()


@app.command(epilog=examples("moh compact", "moh compact 04efc414"))
def compact(
    conversation: Annotated[
        str | None, typer.Argument(metavar="ID", help="The conversation. Without it, the latest.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Append a summary of a conversation's older part to its archive."""
    archive = find_archive(Project(), conversation)
    catch_up(archive)
    summary = compaction.compact(archive)
    if as_json:
        latest = compaction.latest_summary(archive)
        outcome = {"compacted": summary is not None, "summary": latest.text if latest else ""}
        print_json({**overview(archive).to_json(), **outcome})
    else:
        show(compacted(overview(archive), summary))
