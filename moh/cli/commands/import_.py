from pathlib import Path
from typing import Annotated

import typer

from moh.api import Memory
from moh.base.text import counted
from moh.cli.options import DryRun, Json, Yes, examples, new_app
from moh.cli.terminal import confirm, report, show
from moh.memory.actions.importing import bring_in, preview
from moh.output.views.maintenance import imported_rows, preview_rows

app = new_app()


@app.command(epilog=examples("moh import memory-bank", "moh import .cursor/rules --yes"))
def import_facts(
    source: Annotated[Path, typer.Argument(metavar="PATH", help="A Markdown file, or a folder of them.")],
    topic: Annotated[str | None, typer.Option(metavar="NAME", help="Put them all in this topic.")] = None,
    private: Annotated[bool, typer.Option("--private", help="Keep them out of the repository.")] = False,
    yes: Yes = False,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Copy facts from Claude Code, Cline, Serena, Cursor or any Markdown."""
    store = Memory().store
    found = preview(store, source, topic=topic, private=private)
    show(() if as_json else preview_rows(found))
    question = f"Import {counted(len(found.drafts), 'fact')}?"
    saves = (
        bring_in(store, found.drafts) if found.drafts and not dry_run and confirm(question, yes=yes) else []
    )
    document = found.to_json() | {
        "facts": [saved.fact.to_json() for saved in saves if saved.action == "saved"]
    }
    report(as_json, document, imported_rows(saves))
