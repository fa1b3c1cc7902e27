"""How one state of memory differs from another, in facts and not in lines."""

from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from itertools import islice, product
from typing import NamedTuple

from moh.memory.fact import Fact
from moh.memory.identity import dedupe_key

_ALIKE = 0.6
_MAX_PAIRS = 10_000


class Replacement(NamedTuple):
    old: Fact
    new: Fact

    def to_json(self) -> dict[str, object]:
        return {"old": self.old.to_json(), "new": self.new.to_json()}


class FactChanges(NamedTuple):
    added: list[Fact]
    replaced: list[Replacement]
    removed: list[Fact]
    tidied: int
    """How many facts went to another file, and say what they said."""


def standing(lines: Sequence[Fact]) -> dict[str, Fact]:
    return {
        dedupe_key(line.text, line.note): line
        for line in lines
        if line.status == "active" and line.text and not line.shadow and line.origin != "notes"
    }


def compare(old_lines: Sequence[Fact], new_lines: Sequence[Fact]) -> FactChanges:
    before, after = standing(old_lines), standing(new_lines)
    arrived = [fact for key, fact in after.items() if key not in before]
    left = [fact for key, fact in before.items() if key not in after]
    successors = _successors(new_lines)
    by_id = {fact.id: fact for fact in after.values()}
    replaced = [Replacement(old, new) for old in left if (new := _last_successor(old, successors, by_id))]
    replaced += _reworded(_without(left, replaced), _without(arrived, replaced))
    tidied = len(_moved(old_lines, new_lines))
    return FactChanges(_without(arrived, replaced), replaced, _without(left, replaced), tidied)


def _successors(lines: Sequence[Fact]) -> dict[str, str]:
    """Map the ID of each replaced fact to that of its replacement.

    A note still names a fact whose line has been deleted.
    """
    named = {old.id: line.id for line in lines for old in line.note.replaces}
    return named | {line.id: line.replaced_by for line in lines if line.replaced_by}


def _last_successor(fact: Fact, successors: Mapping[str, str], active: Mapping[str, Fact]) -> Fact | None:
    at, seen = fact.id, set()
    while at in successors and at not in seen:
        seen.add(at)
        if (at := successors[at]) in active:
            return active[at]
    return None


def _reworded(left: Sequence[Fact], arrived: Sequence[Fact]) -> list[Replacement]:
    """Pair the facts that left with those that seem to be their new wording.

    An edit by hand leaves no note, so a like fact in the same topic is taken for the new wording.
    """
    pairs = (Replacement(old, new) for old, new in product(left, arrived))
    scored = [
        (_likeness(*pair), pair) for pair in islice(pairs, _MAX_PAIRS) if pair.old.topic == pair.new.topic
    ]
    found: list[Replacement] = []
    taken: set[Fact] = set()
    for likeness, pair in sorted(scored, key=lambda score: -score[0]):
        if likeness >= _ALIKE and taken.isdisjoint(pair):
            found.append(pair)
            taken.update(pair)
    return found


def _likeness(old: Fact, new: Fact) -> float:
    before, after = [text.split() if " " in text else list(text) for text in (old.text[:500], new.text[:500])]
    return SequenceMatcher(None, before, after).ratio()


def _without(facts: Sequence[Fact], replaced: Sequence[Replacement]) -> list[Fact]:
    paired = {fact for pair in replaced for fact in pair}
    return [fact for fact in facts if fact not in paired]


def _moved(old_lines: Sequence[Fact], new_lines: Sequence[Fact]) -> set[str]:
    """The facts that have left a file, and are as live or as retired as they were."""

    def keyed(lines: Sequence[Fact]) -> set[tuple[str, bool, str]]:
        facts = (line for line in lines if line.shadow != "echo" and line.origin != "notes")
        return {(dedupe_key(fact.text, fact.note), fact.status == "active", fact.file) for fact in facts}

    after = keyed(new_lines)
    kept = {(key, is_live) for key, is_live, _ in after}
    return {key for key, is_live, _ in keyed(old_lines) - after if (key, is_live) in kept}
