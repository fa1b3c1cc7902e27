from typing import Annotated

import typer

from moh.agents.sessions import all_sessions
from moh.api import Memory
from moh.base.errors import Refused, warn
from moh.cli.options import Json, Yes, examples, new_app
from moh.cli.terminal import confirm, is_interactive, report, say
from moh.conversations.erasing import erase
from moh.memory.actions.purge import purge
from moh.memory.actions.succession import heir_of
from moh.memory.actions.suggest import find_suggestion
from moh.memory.markdown.line import summary
from moh.memory.suggestions import purge_from_suggestions
from moh.output.formats.plain import HANG

app = new_app()


@app.command(epilog=examples("moh forget 3f9a1c2", "moh forget 3f9 --purge"))
def forget(
    id: Annotated[str, typer.Argument(metavar="ID", help="The ID of a fact or a suggestion, or its start.")],
    for_good: Annotated[
        bool, typer.Option("--purge", help="Remove its text from every file. Asks first.")
    ] = False,
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    """Retire a fact into the archive, or reject a suggestion."""
    memory = Memory()
    suggestion = find_suggestion(memory.store, id)
    if for_good:
        text = (suggestion or memory.store.get(id)).text
        if not confirm(f'Remove "{summary(text)}" from every file?', yes=yes):
            raise Refused("nothing was removed")
        # First, as the purge then deletes the index of the archives.
        for project in (memory.store if suggestion else memory.store.holder_of(id)).projects():
            erase(project, text, logs=[session.log for session in all_sessions(project)])
    if suggestion:
        fact = memory.forget(id)
        if for_good:
            purge_from_suggestions(memory.store.project, suggestion.text)
            memory.store.discard_caches()
        report(as_json, {"facts": [fact.to_json()]}, [[("Rejected: ", "bold"), HANG, summary(fact.text)]])
    elif for_good:
        fact = purge(memory.store, id)
        report(as_json, {"facts": [fact.to_json()]}, [[("Purged ", "bold"), (fact.id, "yellow")]])
        if not fact.private:
            warn("git history still has the text if it was ever committed; if it was a secret, change it")
    else:
        holder = memory.store.holder_of(id)  # First, as archiving redacts a secret and so changes the ID.
        fact = memory.forget(id)
        report(as_json, {"facts": [fact.to_json()]}, [[("Archived: ", "bold"), HANG, summary(fact.text)]])
        if as_json:
            return
        if heir := holder.query(lambda catalog: heir_of(catalog, fact)):
            say(["It had been replaced. What stands is ", (heir.id, "yellow"), f": {summary(heir.text)}"])
            say([(f"To forget that too, run `moh forget {heir.id}`.", "dim")])
        elif is_interactive():
            say([(f"To bring it back, run `moh restore {fact.id}`.", "dim")])
