"""Bringing back a fact that was forgotten or replaced."""

from moh.base.errors import MohError, Refused
from moh.memory.actions.edit import redraft
from moh.memory.actions.remember import Saved, carry_out, plan_all
from moh.memory.actions.succession import heir_of
from moh.memory.store import Store


def restore(store: Store, id: str, *, commit: bool = False) -> Saved:
    """Save a retired fact again, in place of whatever has replaced it. It gets a new ID."""
    store = store.holder_of(id)
    with store.writing():
        old = store.get(id)
        if not old.text:
            raise Refused(f"{old.id} was purged, so its text is gone; git history may still have it")
        if old.status == "active":
            return Saved("duplicate", old)
        if commit and old.private:
            raise MohError(f"{old.id} is private, and so is never committed; leave out --commit")
        heir = store.query(lambda catalog: heir_of(catalog, old))
        successors = [heir.id] if heir else []
        new = redraft(store, old)._replace(replaces=successors, copies_instruction=True)
        # A successor with the same words is either a retyping to undo, or the fact already back.
        new = new._replace(is_edit=any(store.get(id).type != old.type for id in successors))
        planned = plan_all(store, [new], supersede=False)
        return carry_out(store, planned, f"Restore: {new.text}" if commit else None)[0]
