"""Moving a private fact into the repository."""

from collections.abc import Mapping, Sequence

from moh.base.edits import Edit
from moh.base.errors import Refused
from moh.memory.actions.remember import Saved, carry_out, draft, plan_all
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
    return share_all(store, {id: text})[0]


def share_all(store: Store, texts: Mapping[str, str | None]) -> list[Saved]:
    """Share the facts with these IDs, all or none. One that is given a text is reworded."""
    with store.writing():
        found = store.query(lambda catalog: _to_share(catalog, texts))
        drafts = [
            draft(store, text, type=fact.type, topic=fact.topic, paths=fact.paths)._replace(
                replaces=overruled
            )
            for fact, (text, overruled) in found.items()
        ]
        planned = plan_all(store, drafts)
        return carry_out(store, planned._replace(edits=[*planned.edits, *_dropping(store, list(found))]))


def _to_share(catalog: Catalog, texts: Mapping[str, str | None]) -> dict[Fact, tuple[str, list[str]]]:
    """Each fact once, with its wording for the team and the shared facts that it replaces."""
    facts = {_private_fact(catalog, id): text for id, text in texts.items()}
    return {fact: (text or fact.text, _overruled(catalog, fact)) for fact, text in facts.items()}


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
    if fact.is_global:
        raise Refused(f"{fact.id} is global, and stays your own; `moh remember` saves a fact for this team")
    lines = (line for line in catalog.with_id(fact.id) if not line.is_global)
    own = [line for line in lines if line.private and line.status == "active"]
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


def _dropping(store: Store, facts: Sequence[Fact]) -> list[Edit]:
    """The edits that take facts out of private memory.

    Private facts that they replaced go to the archive, as the lines that retired them leave.
    """
    filing = Filing(store, private=True)
    ancestors = store.query(lambda catalog: [old for fact in facts for old in _ancestors(catalog, fact.note)])
    earlier = [old for old in ancestors if old.private]
    return [
        *filing.into_archive(earlier, None),
        *filing.out_of_index(facts),
        *filing.removal([*facts, *earlier]),
    ]
