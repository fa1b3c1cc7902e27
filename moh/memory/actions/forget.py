"""Retiring a fact into the archive."""

from collections.abc import Sequence

from moh.base.edits import Edit
from moh.base.errors import Refused
from moh.language.dates import today
from moh.memory.actions.succession import heir_of, retired
from moh.memory.catalog import Catalog
from moh.memory.fact import Fact
from moh.memory.filing import Filing
from moh.memory.store import Store, stands_for_team
from moh.memory.writing import write


def forget(store: Store, id: str) -> Fact:
    """Move a fact and its copies to the archive."""
    store = store.holder_of(id)
    with store.writing():
        fact = store.get(id)
        if fact.status == "archived":
            if not fact.text or store.query(lambda catalog: heir_of(catalog, fact)):
                raise store.query(lambda catalog: retired(catalog, fact, "forget"))
            raise Refused(f"{fact.id} is already in the archive; --purge would remove its text too")
        lines = store.query(lambda catalog: _copies(catalog, fact))
        # Forgetting the first A of A, B, A must leave the second standing.
        date = today() if any(line.status == "active" for line in lines) else None
        write(store, archiving(store, lines, date, apart=store.adds_files_only()))
    return fact._replace(status="archived")


def _copies(catalog: Catalog, fact: Fact) -> list[Fact]:
    """The lines that are archived along with a fact.

    A private fact takes none of the team's along.
    """
    copies = []
    for line in catalog.copies(fact.text, fact.note):
        is_beyond_it = line.is_global != fact.is_global or (fact.private and not line.private)
        if line.status != fact.status or is_beyond_it:
            continue
        copies.append(line._replace(status="active") if stands_for_team(catalog, line) else line)
    return copies


def archiving(store: Store, lines: Sequence[Fact], date: str | None, *, apart: bool = False) -> list[Edit]:
    """Move lines to the archive. `apart` leaves the shared files alone, and only adds one."""
    edits = []
    for private in (False, True):
        filing = Filing(store, private=private)
        own = [line for line in lines if line.private == private]
        if own and apart and not private:
            edits.append(filing.archived_apart(own, date))
        elif own:
            # The archive is written first, so that a kill in between leaves two copies rather than none.
            edits += filing.into_archive(own, date)
            indexed = [line for line in own if line.status == "active" and line.origin == "topic"]
            edits += filing.out_of_index(indexed)
            edits += [*filing.scaffold(), *filing.removal(own)]
    return edits
