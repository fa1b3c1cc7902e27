from typing import Annotated

import typer

from moh.api import Memory
from moh.base.errors import Refused
from moh.base.text import counted
from moh.cli.options import Json, examples, new_app
from moh.cli.terminal import choose, edit_line, is_interactive, report, say, show
from moh.memory.actions.share import captured_facts, keep_private, share, share_all
from moh.memory.fact import Fact
from moh.output.views.memory import fact_row, saved_rows

app = new_app()


@app.command(epilog=examples("moh share", "moh share 3f9a1c2 77b0e41"))
def share_facts(
    ids: Annotated[
        list[str] | None,
        typer.Argument(metavar="ID", help="Private facts. None goes through the captures."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Move private facts into the repository."""
    memory = Memory()
    if ids:
        saves = share_all(memory.store, dict.fromkeys(ids))
        rows = (row for saved in saves for row in saved_rows(saved))
        report(as_json, {"facts": [saved.fact.to_json() for saved in saves]}, rows)
        return
    waiting = captured_facts(memory.store)
    if as_json or not waiting:
        report(as_json, {"facts": [fact.to_json() for fact in waiting]}, ["No captured facts are waiting."])
    elif not is_interactive():
        show(
            [
                f"{counted(len(waiting), 'captured fact')}; share one with `moh share ID`",
                *map(fact_row, waiting),
            ]
        )
    else:
        for number, fact in enumerate(waiting, 1):
            say([(f"\n{number}/{len(waiting)}  ", "dim"), (fact.text, "bold"), (f"  {fact.type}", "dim")])
            if not _decide(memory, fact):
                break


def _decide(memory: Memory, fact: Fact) -> bool:
    """False once the person wants to stop."""
    while True:
        key = choose("[s]hare, [e]dit and share, [k]eep private, [f]orget, [n]ext, [q]uit?", "sekfnq")
        try:
            if key in "se":
                text = edit_line("> ", fact.text) if key == "e" else None
                show(saved_rows(share(memory.store, fact.id, text)))
            elif key == "k":
                keep_private(memory.store, fact.id)
            elif key == "f":
                memory.forget(fact.id)
            return key != "q"
        except Refused as refusal:
            say([("Not done: ", "bold red"), str(refusal)])
