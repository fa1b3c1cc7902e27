from typing import Annotated

import typer

from moh.api import Memory
from moh.base.console import read_argument
from moh.cli.editor import open_editor
from moh.cli.options import Json, examples, new_app
from moh.cli.terminal import report
from moh.memory.actions.notes import add_note, edit_notes, served_notes
from moh.memory.markdown.layout import NOTES

app = new_app()


@app.command(
    epilog=examples("moh note", 'moh note "The payments sandbox resets on Sundays"', "moh note --show")
)
def note(
    text: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="TEXT", help="Text to append. With `-`, read standard input. Default: open your editor."
        ),
    ] = None,
    show: Annotated[bool, typer.Option("--show", help="Print the notes.")] = False,
    as_json: Json = False,
) -> None:
    """Write in the project's shared notes."""
    store = Memory().store
    said = None
    if text:
        said = f"Added to {NOTES}:{add_note(store, read_argument(' '.join(text)))}"
    elif not show:
        said = f"Saved {NOTES}" if edit_notes(store, open_editor) else "The notes are unchanged."
    notes = served_notes(store)
    shown = notes or 'There are no notes yet. Start with: moh note "TEXT"'
    report(as_json, {"file": NOTES, "text": notes}, [said] if said and not show else shown.split("\n"))
