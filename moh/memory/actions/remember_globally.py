"""Saving a personal fact for all of the user's projects."""

from collections.abc import Sequence

from moh.memory.actions.remember import Saved, remember
from moh.memory.markdown.line import summary
from moh.memory.store import GlobalStore, Store


def remember_globally(
    store: Store,
    text: str,
    *,
    type: str | None = None,
    topic: str | None = None,
    paths: Sequence[str] = (),
    replaces: Sequence[str] = (),
) -> Saved:
    """Save a global fact, and warn if it has no force in this project."""
    everywhere = GlobalStore(store.project)
    saved = remember(everywhere, text, type=type, topic=topic, paths=paths, replaces=replaces, private=True)
    here = store.query(lambda catalog: catalog.with_id(saved.fact.id), near=None)
    winners = [line.replaced_by for line in here if line.is_global and line.replaced_by]
    if not winners:
        return saved
    winner = store.get(winners[0], instructions=True)
    warning = f"in this project it gives way to {winner.location}: {summary(winner.text)}"
    return saved._replace(warnings=[*saved.warnings, warning])
