import sys
from pathlib import Path
from typing import Annotated

import typer

from moh.api import Memory
from moh.cli.options import Json, examples, new_app
from moh.cli.terminal import report

_EMPTY = "There are no facts to recall. `moh remember` saves one, and `moh search` reads instructions too."

app = new_app()


@app.command(epilog=examples("moh recall", 'moh recall "add a discount column" --path db/schema.sql'))
def recall(
    task: Annotated[
        list[str] | None, typer.Argument(metavar="TASK", help="What is about to be done.")
    ] = None,
    paths: Annotated[
        list[Path] | None, typer.Option("--path", metavar="FILE", help="A file to be worked on. Repeatable.")
    ] = None,
    budget: Annotated[
        int | None,
        typer.Option(min=1, metavar="TOKENS", help="At most this many, instead of memory.budgetTokens."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Print the context that an agent should start with."""
    memory = Memory()
    files = [memory.store.project.relative(path.resolve()) for path in paths or ()]
    recalled = memory.recall(" ".join(task or ()), paths=files, budget=budget)
    rows = recalled.text.splitlines()
    if not rows and sys.stdout.isatty():
        rows = ["Nothing fits in the budget." if recalled.omitted else _EMPTY]
    report(as_json, recalled.to_json(), rows)
