"""Facts that repeat or contradict each other, found without comparing every pair."""

import heapq
import re
from collections.abc import Iterator, Sequence
from typing import Literal

from moh.language.relate import relate
from moh.memory.alike import Alike, Terms, terms_to_compare
from moh.memory.fact import Fact

_MOST_FOR_LOOSE_PAIRS = 2000
_MOST_COMPARISONS = 1000  # Each costs as much as reading a dozen facts.


def related_pairs(facts: Sequence[Fact]) -> Iterator[tuple[Fact, Fact, Literal["repeat", "conflict"]]]:
    """An older fact, a newer one for the same files and author, and how the newer stands to it."""
    ordered = sorted(facts, key=lambda fact: (fact.date or "", fact.file, fact.line))
    words = [terms_to_compare(fact.text) for fact in ordered]
    pairs = _alike_pairs(words)
    closest = heapq.nsmallest(
        _MOST_COMPARISONS,
        (pair for pair in pairs if _comparable(ordered[pair[0]], ordered[pair[1]])),
        key=lambda pair: (len(words[pair[0]] ^ words[pair[1]]), len(words[pair[0]]), pair),
    )
    for newer, older in sorted(closest):
        relation = relate(ordered[older].text, ordered[newer].text)
        if relation == "repeat" or relation == "conflict":
            yield ordered[older], ordered[newer], relation


def _alike_pairs(words: Sequence[Terms]) -> Iterator[tuple[int, int]]:
    """Each text's number, with those of the few earlier ones that are most like it."""
    earlier = Alike()
    for number, own in enumerate(words):
        near = earlier.one_term_apart(own)
        if len(words) <= _MOST_FOR_LOOSE_PAIRS:
            near.update(earlier.much_alike(own))
        yield from ((number, other) for other in near)
        earlier.add(own)


def scopes_overlap(one: Sequence[str], other: Sequence[str]) -> bool:
    """Whether some file may be in both scopes. No globs at all stand for the whole repository."""
    return not one or not other or any(_globs_overlap(a, b) for a in one for b in other)


def _globs_overlap(one: str, other: str) -> bool:
    """Judged by how they start and end: `db/**` meets `**/*.sql`, and `*.py` never meets `*.ts`."""
    (start, *_, end), (other_start, *_, other_end) = (_literal_ends(glob) for glob in (one, other))
    starts_agree = start.startswith(other_start) or other_start.startswith(start)
    return starts_agree and (end.endswith(other_end) or other_end.endswith(end))


def _literal_ends(glob: str) -> list[str]:
    pieces = re.split(r"[*?\[\]{}]", glob)
    return pieces if len(pieces) > 1 else [glob.rstrip("/") + "/", ""]


def leans_on_context(fact: Fact) -> bool:
    """Whether a fact may need its heading to make sense.

    A line written by hand, such as "Runs on port 80", may not say what it is about.
    """
    return fact.date is None and " > " in fact.context


def _comparable(one: Fact, other: Fact) -> bool:
    apart = (leans_on_context(one) or leans_on_context(other)) and one.context != other.context
    return set(one.paths) == set(other.paths) and one.by == other.by and not apart
