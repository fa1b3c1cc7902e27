"""Moving a private fact into the repository."""

from moh.base.edits import Edit
from moh.base.errors import Refused
from moh.memory.actions.remember import Saved, draft, plan
from moh.memory.catalog import Catalog
from moh.memory.fact import Fact, FactMeta
from moh.memory.filing import Filing
from moh.memory.store import Store, find, stands_for_team
from moh.memory.writing import write


def captured_facts(store: Store) -> list[Fact]:
    """Captures that nobody has decided on yet."""
    return [fact for fact in store.facts() if fact.private and fact.note.captured]


def share(store: Store, id: str, text: str | None = None) -> Saved:
    """Save a private fact for the team, reworded if `text` is given, and drop the private copy."""
    with store.writing():
        fact = store.query(lambda catalog: _private_fact(catalog, id))
        shared_before = store.query(lambda catalog: _overruled(catalog, fact))
        new = draft(store, text or fact.text, type=fact.type, topic=fact.topic, paths=fact.paths)
        saved, edits = plan(store, new, shared_before)
        write(store, [*edits, *_dropping(store, fact)])
    return saved


def keep_private(store: Store, id: str) -> None:
    """Mark a capture as decided, so that it is not offered again."""
    with store.writing():
        fact = store.query(lambda catalog: _private_fact(catalog, id))
        filing = Filing(store, private=True)
        meta = fact.note._replace(captured=False)
        refiled = filing.into_topic(filing.topic(fact.topic), fact.text, meta, fact.type)
        write(store, [*filing.removal([fact]), refiled])


def _private_fact(catalog: Catalog, id: str) -> Fact:
    fact = find(catalog, id)
    own = [line for line in catalog.with_id(fact.id) if line.private and line.status == "active"]
    if not own:
        raise Refused(f"{fact.id} is {'already shared' if fact.status == 'active' else fact.status}")
    return own[0]


def _ancestors(catalog: Catalog, meta: FactMeta) -> list[Fact]:
    """What a private fact replaced, and what those replaced in turn, up to the first shared ones."""
    found: list[Fact] = []
    pending = list(meta.replaces)
    while pending:
        for line in catalog.with_id(pending.pop().id):
            if line not in found:
                found.append(line)
                if line.private:
                    pending += line.note.replaces
    return found


def _overruled(catalog: Catalog, fact: Fact) -> list[str]:
    """The shared facts that this one overrode for its owner, and now replaces for everyone."""
    return [old.id for old in _ancestors(catalog, fact.note) if stands_for_team(catalog, old)]


def _dropping(store: Store, fact: Fact) -> list[Edit]:
    """The edits that take a fact out of private memory.

    Private facts that it replaced go to the archive, as the line that retired them leaves.
    """
    filing = Filing(store, private=True)
    earlier = [old for old in store.query(lambda catalog: _ancestors(catalog, fact.note)) if old.private]
    return [
        *(filing.into_archive(old, None) for old in earlier),
        *filing.out_of_index([fact]),
        *filing.removal([fact, *earlier]),
    ]
