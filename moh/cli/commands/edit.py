import os
import tempfile
from pathlib import Path
from typing import Annotated, Literal

import typer

from moh.api import Memory
from moh.base.console import read_argument
from moh.base.errors import MohError, Refused
from moh.base.files import read_text
from moh.cli.editor import open_editor
from moh.cli.options import Json, examples, new_app
from moh.cli.terminal import report
from moh.memory.actions.edit import editable, standalone_text
from moh.memory.actions.remember import Saved
from moh.output.views.memory import saved_rows

app = new_app()


@app.command(
    epilog=examples(
        'moh edit 3f9a1c2 "The proxy listens on port 8080"',
        'moh edit 3f9a1c2 --path "db/**" --type project',
        "moh edit 3f9a1c2 --renamed",
        "moh edit 3f9a1c2",
    )
)
def edit(
    id: Annotated[str, typer.Argument(metavar="ID", help="The fact's ID, or its start.")],
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="TEXT", help="The new wording. With `-`, read standard input."),
    ] = None,
    paths: Annotated[
        list[str] | None,
        typer.Option("--path", metavar="GLOB", help="Files that it applies to from now on. Repeatable."),
    ] = None,
    no_paths: Annotated[bool, typer.Option("--no-paths", help="Make it apply everywhere.")] = False,
    type: Annotated[
        Literal["user", "feedback", "project", "reference"] | None,
        typer.Option(metavar="TYPE", help="user, feedback, project or reference."),
    ] = None,
    rename: Annotated[
        bool, typer.Option("--renamed", help="Take the new names that `moh check` gave for what is gone.")
    ] = False,
    commit: Annotated[bool, typer.Option("--commit", help="Commit the edit, and nothing else.")] = False,
    as_json: Json = False,
) -> None:
    """Change a fact's wording, paths or type.

    What you do not give stays as it is. With only an ID, it opens your editor.
    """
    if paths and no_paths:
        raise MohError("give either --path or --no-paths")
    if rename and (words or paths or no_paths):
        raise MohError("--renamed works out the text and the paths; give neither")
    memory = Memory()
    if rename:
        from moh.staleness.lookup import renamed  # Other edits need not load the engine.

        fact = editable(memory.store, id)
        new_text, new_paths = renamed(memory.store.project, fact, standalone_text(fact))
        saved = memory.edit(fact.id, new_text, paths=new_paths, type=type, commit=commit)
    elif words or paths or no_paths or type:
        text = read_argument(" ".join(words)) if words else None
        saved = memory.edit(id, text, paths=() if no_paths else paths or None, type=type, commit=commit)
    else:
        saved = _in_editor(memory, id, commit)
    report(as_json, saved.to_json(), saved_rows(saved, "Edited", "Unchanged"))


def _in_editor(memory: Memory, id: str, commit: bool) -> Saved:
    fact = editable(memory.store, id)
    handle, name = tempfile.mkstemp(".md", f"moh-{fact.id}-")
    os.close(handle)
    file, before = Path(name), f"{standalone_text(fact)}\n"
    file.write_text(before, encoding="utf-8")
    try:
        open_editor(file)
        if not (text := read_text(file)).strip():
            raise Refused(f"the text is empty, so nothing changed; `moh forget {fact.id}` retires the fact")
        saved = memory.edit(fact.id, text, commit=commit)
    except MohError as error:
        if read_text(file).strip() not in ("", before.strip()):
            raise type(error)(f"{error}. What you typed is in {file}") from None
        file.unlink(missing_ok=True)
        raise
    file.unlink()
    return saved
