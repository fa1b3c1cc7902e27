from typing import Annotated

import typer

from moh.api import Memory
from moh.cli.options import Json, examples, new_app
from moh.cli.share_review import review
from moh.cli.terminal import is_interactive, report
from moh.memory.actions.share import captured_facts, share_all
from moh.memory.actions.suggest import accept, find_suggestion
from moh.memory.store import Store
from moh.memory.suggestions import waiting_suggestions
from moh.output.views.memory import saved_rows
from moh.output.views.suggestions import waiting_rows

app = new_app()


@app.command(epilog=examples("moh share", "moh share 3f9a1c2 77b0e41"))
def share_facts(
    ids: Annotated[
        list[str] | None,
        typer.Argument(metavar="ID", help="Private facts or suggestions. Default: go through all that wait."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Move private facts and suggestions into the repository."""
    memory = Memory()
    store = memory.store
    if ids:
        _share(store, ids, as_json)
        return
    captures, suggestions = captured_facts(store), waiting_suggestions(store.project)
    if (captures or suggestions) and is_interactive() and not as_json:
        review(memory, [*captures, *suggestions])
        return
    document = {
        "facts": [fact.to_json() for fact in captures],
        "suggested": [each.to_json(store.project) for each in suggestions],
    }
    report(as_json, document, waiting_rows(captures, suggestions))


def _share(store: Store, ids: list[str], as_json: bool) -> None:
    named = {id: find_suggestion(store, id) for id in ids}
    facts = [id for id, suggestion in named.items() if suggestion is None]
    saves = share_all(store, dict.fromkeys(facts)) if facts else []
    if suggestions := list(dict.fromkeys(filter(None, named.values()))):
        saves += accept(store, suggestions)
    rows = (row for saved in saves for row in saved_rows(saved))
    report(as_json, {"facts": [saved.fact.to_json() for saved in saves]}, rows)
