"""Proposals for a smaller memory. Facts only ever move to the archive or between files; none is deleted."""

import datetime
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from moh.base.edits import Edit
from moh.base.errors import MohError
from moh.base.files import read_text
from moh.base.text import counted, split_lines
from moh.language.dates import today
from moh.memory.actions.forget import archiving
from moh.memory.actions.recall import Staleness
from moh.memory.fact import Fact, FactMeta
from moh.memory.filing import Filing, TopicEntry
from moh.memory.identity import dedupe_key
from moh.memory.markdown.index_lines import whole_topic
from moh.memory.markdown.layout import MAX_INDEX_LINES
from moh.memory.related_pairs import related_pairs
from moh.memory.standing_rule import is_standing_rule
from moh.memory.store import Store
from moh.memory.writing import write

_OLD_DAYS = 365
_FEWEST_LINES_TO_FOLD = 3
# Folding stops well short of the limit, or the next few saves would warn again.
_COMFORTABLE_INDEX = MAX_INDEX_LINES * 3 // 4


class PruneProposal(NamedTuple):
    kind: Literal["replaced", "merge", "stale", "old", "fold"]
    summary: str
    facts: Sequence[Fact]
    """What would move to the archive; for `fold`, the index lines that one pointer would stand for."""

    def to_json(self) -> dict[str, object]:
        return {"kind": self.kind, "summary": self.summary, "facts": [fact.to_json() for fact in self.facts]}


def propose(store: Store, staleness: Staleness = lambda _: None) -> list[PruneProposal]:
    """What could be archived or folded. No fact is proposed for the archive twice."""
    lines = store.team_lines()
    proposals: list[PruneProposal] = []
    taken: set[Fact] = set()
    for proposal in _archivable(lines, staleness):
        if facts := [fact for fact in proposal.facts if fact not in taken]:
            taken.update(facts)
            proposals.append(proposal._replace(facts=facts))
    return [*proposals, *_folds(store, lines)]


def carry_out(store: Store, proposals: Sequence[PruneProposal]) -> None:
    """Apply proposals in one write, to the files as they are now. A line that has changed since stays."""
    if not proposals:
        return
    with store.writing():
        lines = store.team_lines()
        replaced = _copies(lines, [each for each in proposals if each.kind == "replaced"])
        retired = _copies(lines, [each for each in proposals if each.kind not in ("replaced", "fold")])
        topics = [each.facts[0].topic for each in proposals if each.kind == "fold"]
        edits = [
            *archiving(store, replaced, None),
            *archiving(store, retired, today()),
            *_folding(store, topics, lines, [*replaced, *retired]),
        ]
        write(store, edits)


def _copies(lines: Sequence[Fact], proposals: Sequence[PruneProposal]) -> list[Fact]:
    keys = {_generation(fact) for proposal in proposals for fact in proposal.facts}
    return [line for line in lines if line.shadow != "echo" and _generation(line) in keys] if keys else []


def _generation(fact: Fact) -> tuple[str, str]:
    return dedupe_key(fact.text, fact.note), fact.status


def _archivable(lines: Sequence[Fact], staleness: Staleness) -> Iterator[PruneProposal]:
    active = [line for line in lines if line.status == "active" and not line.shadow]
    standing = {dedupe_key(fact.text, fact.note): fact.note.again for fact in active}
    replaced = []
    for fact in lines:
        if fact.status == "replaced" and not fact.shadow and fact.movable:
            has_standing_copy = standing.get(dedupe_key(fact.text, fact.note)) == fact.note.again
            if not has_standing_copy:
                replaced.append(fact)
    yield PruneProposal("replaced", "Archive facts that were replaced", replaced)
    merged: set[Fact] = set()
    for older, newer, relation in related_pairs(active):
        if relation == "repeat" and merged.isdisjoint((older, newer)):
            merged.add(newer)
            yield PruneProposal("merge", f'Merge into {older.id} "{older.text}"', [newer])
    for fact in active:
        if reason := staleness(fact):
            yield PruneProposal("stale", f"Archive a stale fact: {reason}", [fact])
    cutoff = (datetime.date.fromisoformat(today()) - datetime.timedelta(_OLD_DAYS)).isoformat()
    old = [fact for fact in active if fact.date and fact.date < cutoff and not _is_lasting(fact)]
    yield PruneProposal("old", "Archive facts over a year old that are neither rules nor decisions", old)


def _is_lasting(fact: Fact) -> bool:
    return is_standing_rule(fact.text, fact.type) or bool(fact.paths) or "decision" in fact.topic


def _folds(store: Store, lines: Sequence[Fact]) -> Iterator[PruneProposal]:
    filing = Filing(store)
    length = len(split_lines(read_text(store.path(filing.index.name))))
    if length <= MAX_INDEX_LINES:
        return
    for topic, entries in sorted(_foldable(filing, lines).items(), key=lambda pair: -len(pair[1])):
        if length > _COMFORTABLE_INDEX and len(entries) >= _FEWEST_LINES_TO_FOLD:
            length -= len(entries) - 1
            summary = f"Fold {counted(len(entries), 'index line')} into one pointer to {topic}.md"
            yield PruneProposal("fold", summary, entries)


def _foldable(filing: Filing, lines: Sequence[Fact]) -> dict[str, list[Fact]]:
    by_topic = defaultdict(list)
    for line in lines:
        if line.file == filing.index.name and line.movable:
            by_topic[line.topic].append(line)
    return {topic: entries for topic, entries in by_topic.items() if _is_topic(filing, topic)}


def _is_topic(filing: Filing, name: str) -> bool:
    try:
        return filing.topic(name).topic == name
    except MohError:
        return False


def _folding(
    store: Store, topics: Sequence[str], lines: Sequence[Fact], archived: Sequence[Fact]
) -> list[Edit]:
    """The edits that fold each topic's index lines into one pointer, less those that go to the archive.

    A line that says more than its topic does moves there, and keeps its ID.
    """
    if not topics:
        return []
    filing, leaving = Filing(store), set(archived)
    by_topic = _foldable(filing, [line for line in lines if line not in leaving])
    folded, moved, pointers = [], [], []
    for topic in topics:
        if entries := by_topic.get(topic):
            file = filing.topic(topic)
            folded += entries
            moved += [
                TopicEntry(file, line.text, line.note, line.type) for line in entries if not line.shadow
            ]
            pointers.append(TopicEntry(file, whole_topic(topic), FactMeta(), entries[0].type))
    return [*filing.into_topics(moved), *filing.removal(folded), *filing.into_index(pointers)]
