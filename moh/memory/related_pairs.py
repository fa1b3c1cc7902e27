"""Facts that repeat or contradict each other, found without comparing every pair."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal

from moh.language.relate import relate
from moh.language.terms import terms
from moh.memory.fact import Fact

_RAREST_TERMS = 3
_LATEST_PER_TERM = 30
_CANDIDATES = 4
_MOST_FOR_LOOSE_PAIRS = 2000
_MOST_COMPARISONS = 1000  # Each costs as much as reading a dozen facts.


def related_pairs(facts: Sequence[Fact]) -> Iterator[tuple[Fact, Fact, Literal["repeat", "conflict"]]]:
    """An older fact, a newer one for the same files and author, and how the newer stands to it."""
    ordered = sorted(facts, key=lambda fact: (fact.date or "", fact.file, fact.line))
    words = [frozenset(terms(fact.text)) for fact in ordered]
    pairs = set(_one_word_apart(words))
    if len(words) <= _MOST_FOR_LOOSE_PAIRS:
        pairs.update(_much_alike(words))
    closest = heapq.nsmallest(
        _MOST_COMPARISONS,
        (pair for pair in pairs if _comparable(ordered[pair[0]], ordered[pair[1]])),
        key=lambda pair: (len(words[pair[0]] ^ words[pair[1]]), len(words[pair[0]]), pair),
    )
    for newer, older in sorted(closest):
        relation = relate(ordered[older].text, ordered[newer].text)
        if relation == "repeat" or relation == "conflict":
            yield ordered[older], ordered[newer], relation


def _one_word_apart(words: Sequence[frozenset[str]]) -> Iterator[tuple[int, int]]:
    """Pairs of facts that differ by one word, such as another value or an added "not".

    Two such facts are equal once each has lost at most one word.
    """
    earlier: dict[int, list[int]] = defaultdict(list)
    for number, own in enumerate(words):
        whole = sum(map(hash, own))
        for key in (whole, *(whole - hash(word) for word in own if len(own) > 1)):
            yield from ((number, other) for other in earlier[key][-_CANDIDATES:])
            earlier[key].append(number)


def _much_alike(words: Sequence[frozenset[str]]) -> Iterator[tuple[int, int]]:
    """For each fact, the few earlier ones that share most of its words. Its rarest words find them."""
    frequency = Counter(word for own in words for word in own)
    earlier: dict[str, list[int]] = defaultdict(list)
    for number, own in enumerate(words):
        shared = sorted((word for word in own if word in earlier), key=lambda w: (frequency[w], w))
        near = {other for word in shared[:_RAREST_TERMS] for other in earlier[word][-_LATEST_PER_TERM:]}
        overlaps = [(len(own & words[other]) / min(len(own), len(words[other])), other) for other in near]
        yield from ((number, other) for share, other in heapq.nlargest(_CANDIDATES, overlaps) if share >= 0.5)
        for word in own:
            earlier[word].append(number)


def leans_on_context(fact: Fact) -> bool:
    """Whether a fact may need its heading to make sense.

    A line written by hand, such as "Runs on port 80", may not say what it is about.
    """
    return fact.date is None and " > " in fact.context


def _comparable(one: Fact, other: Fact) -> bool:
    apart = (leans_on_context(one) or leans_on_context(other)) and one.context != other.context
    return set(one.paths) == set(other.paths) and one.by == other.by and not apart
