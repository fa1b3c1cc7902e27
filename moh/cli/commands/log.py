import shutil
import sys
from itertools import chain
from typing import Annotated

import typer

from moh.base.errors import MohError, Refused
from moh.base.project import Project
from moh.cli.options import Json, examples, new_app
from moh.cli.terminal import show
from moh.conversations.archive import Archive, archives, find_archive
from moh.conversations.overview import mentions, overview
from moh.output.formats.json import print_json
from moh.output.views import conversations as layout

app = new_app()


@app.command(epilog=examples("moh log", "moh log 04efc414", 'moh log --grep "migration"'))
def log(
    conversation: Annotated[
        str | None, typer.Argument(metavar="ID", help="The conversation to show, or the start of its ID.")
    ] = None,
    grep: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Show the lines that hold TEXT, in any case.")
    ] = None,
    turn: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Show the conversation from turn N on.")
    ] = None,
    as_json: Json = False,
) -> None:
    """List, read or search the archived conversations."""
    project = Project()
    chosen = find_archive(project, conversation) if conversation else None
    if turn and (chosen is None or grep is not None):
        raise MohError("--turn needs a conversation's ID, and does not go with --grep")
    if grep is not None:
        _search(archives(project), chosen, grep, as_json)
    elif chosen:
        _read(chosen, turn or 0, as_json)
    else:
        _list(archives(project), as_json)


def _read(archive: Archive, turn: int, as_json: bool) -> None:
    about = overview(archive)
    if turn > max(about.turns, 1):
        raise Refused(f"that conversation ends with turn {about.turns}")
    events = (event for event in archive.events() if event.turn >= turn or turn == 1)
    if as_json:
        print_json({**about.to_json(), "events": [event.to_json() for event in events]})
    else:
        show(layout.transcript(about, events))


def _list(everything: list[Archive], as_json: bool) -> None:
    newest_first = sorted(map(overview, everything), key=lambda each: -each.updated)
    if as_json:
        print_json({"conversations": [each.to_json() for each in newest_first]})
    else:
        show(layout.listing(newest_first, shutil.get_terminal_size().columns if sys.stdout.isatty() else 200))


def _search(everything: list[Archive], chosen: Archive | None, text: str, as_json: bool) -> None:
    if not text.strip():
        raise MohError("--grep needs some text to look for")
    found = mentions([chosen] if chosen else everything, text)
    first = next(found, None)
    found = chain([first] if first else [], found)
    if as_json:
        print_json({"matches": [mention.to_json() for mention in found]})
    else:
        show(layout.found(found, text, layout.short_ids(archive.id for archive in everything)))
    if first is None:
        raise Refused("no line in the archive holds that text")
