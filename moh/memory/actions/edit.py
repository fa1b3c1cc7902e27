"""Rewording, rescoping or retyping a fact. An edit is a replacement, so that it merges."""

from collections.abc import Sequence

from moh.base.errors import MohError
from moh.memory.actions.remember import Draft, Saved, carry_out, draft, plan_all
from moh.memory.actions.succession import retired
from moh.memory.fact import PERSONAL_TYPES, USUAL_TOPICS, Fact
from moh.memory.labels import context_label
from moh.memory.related_pairs import leans_on_context
from moh.memory.store import Store


def edit(
    store: Store,
    id: str,
    text: str | None = None,
    *,
    paths: Sequence[str] | None = None,
    type: str | None = None,
    commit: bool = False,
) -> Saved:
    """Replace a fact with one that differs only in what is given. Empty `paths` make it apply everywhere."""
    store = store.holder_of(id)
    with store.writing():
        old = editable(store, id)
        if commit and old.private:
            raise MohError(f"{old.id} is private, and so is never committed; leave out --commit")
        new = redraft(store, old, text, paths=paths, type=type)
        if (new.text, set(new.meta.paths), new.type) == (standalone_text(old), set(old.paths), old.type):
            return Saved("duplicate", old)
        planned = plan_all(store, [new._replace(replaces=[old.id], is_edit=True)])
        return carry_out(store, planned, f"Edit: {new.text}" if commit else None)[0]


def editable(store: Store, id: str) -> Fact:
    """The fact with this ID, if it stands."""
    store = store.holder_of(id)
    fact = store.get(id)
    if fact.status != "active":
        raise store.query(lambda catalog: retired(catalog, fact, "edit"))
    return fact


def redraft(
    store: Store,
    old: Fact,
    text: str | None = None,
    *,
    paths: Sequence[str] | None = None,
    type: str | None = None,
) -> Draft:
    """A draft of an old fact, which keeps all that is not given."""
    type = type or old.type
    leaves_its_topic = type != old.type and USUAL_TOPICS.get(old.topic, type) != type
    has_no_topic = old.origin == "index" and old.topic.lower() == "memory"
    new = draft(
        store,
        standalone_text(old) if text is None else text,
        type=type,
        topic=None if leaves_its_topic or has_no_topic else old.topic,
        paths=old.paths if paths is None else paths,
        private=old.private,
        captured=old.note.captured,
    )
    if type == old.type or (type in PERSONAL_TYPES and old.by):
        return new._replace(meta=new.meta._replace(by=old.by))
    return new


def standalone_text(fact: Fact) -> str:
    """A fact's text, led by its heading if it may need one, since its successor may be filed elsewhere."""
    heading = context_label(fact) if leans_on_context(fact) else ""
    return fact.text if heading.lower() in fact.text.lower() else f"{heading}: {fact.text}"
