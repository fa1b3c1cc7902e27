"""Copying facts from another tool's memory, or from any Markdown. The source is only read."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from moh.base.errors import Refused
from moh.base.progress import track
from moh.memory.actions.remember import Draft, Saved, draft, plan_all, remember_all
from moh.memory.fact import PERSONAL_TYPES
from moh.memory.foreign import ForeignFact, foreign_facts
from moh.memory.store import Store


class SkippedFact(NamedTuple):
    source: str
    text: str
    reason: str


class Preview(NamedTuple):
    drafts: Sequence[Draft]
    skipped: Sequence[SkippedFact]

    def to_json(self) -> dict[str, object]:
        return {
            "candidates": [
                {"text": d.text, "type": d.type, "paths": list(d.meta.paths)} for d in self.drafts
            ],
            "skipped": [skipped._asdict() for skipped in self.skipped],
        }


def preview(store: Store, source: Path, *, topic: str | None = None, private: bool = False) -> Preview:
    """The facts that an import would save, and those that it would skip, with the reason."""
    drafted: list[tuple[ForeignFact, Draft]] = []
    skipped = []
    for found in track(list(foreign_facts(source, store.project.root)), "Reading"):
        try:
            if found.objection:
                raise Refused(found.objection)
            new = draft(
                store,
                found.text,
                type=found.type,
                topic=topic,
                paths=found.paths,
                private=private or store.project.is_local,
            )
        except Refused as refusal:
            skipped.append(_skipped(found, str(refusal)))
            continue
        meta = new.meta._replace(by=found.by or new.meta.by)
        drafted.append(
            (found, new._replace(meta=meta, copies_instruction=True, revives=False, stays_together=True))
        )
    drafts = _kept_together(drafted)
    fresh = []
    saves = plan_all(store, drafts, supersede=False).saves
    for (found, _), new, saved in zip(drafted, drafts, saves, strict=True):
        if saved.action == "saved":
            fresh.append(new)
        elif saved.fact.status == "active":
            skipped.append(_skipped(found, "already in memory"))
        else:
            skipped.append(_skipped(found, "forgotten or replaced earlier"))
    return Preview(fresh, skipped)


def bring_in(store: Store, drafts: Sequence[Draft]) -> list[Saved]:
    """Save the drafts of an import.

    An imported fact may be older than the one it contradicts, so it replaces nothing.
    """
    return remember_all(store, drafts, supersede=False)


def _skipped(found: ForeignFact, reason: str) -> SkippedFact:
    return SkippedFact(f"{found.file}:{found.line}", found.text, reason)


def _kept_together(drafted: Sequence[tuple[ForeignFact, Draft]]) -> list[Draft]:
    """The drafts, with each file's facts in the topic that suits most of them, so that they stay in order.

    Facts about a person keep their own topics.
    """
    topics: dict[str, Counter[str]] = defaultdict(Counter)
    for found, new in drafted:
        if new.type not in PERSONAL_TYPES:
            topics[found.file][new.topic] += 1
    return [
        new if new.type in PERSONAL_TYPES else new._replace(topic=topics[found.file].most_common(1)[0][0])
        for found, new in drafted
    ]
