"""Scores for documents that belong to groups, as passages do to a conversation.

A passage is worth more where the rest of its conversation is about the query too.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from math import log

from moh.search.documents import Match
from moh.search.ranking import Evidence, number_of, rank

GROUP_BITS = 24
"""A document's number is its group's, shifted by this much, plus its place in the group."""

_CANDIDATES = 2000
_SATURATION = 1.2
_LENGTH_PENALTY = 0.75
_GROUPS_SHARE = 0.25
_STAND_IN = 0.5
_FURTHER_DOCUMENT = 0.8  # Or one long conversation would fill the page.


def rank_in_groups(
    evidence: Sequence[Evidence], documents: int, mean_length: float, sizes: Mapping[int, int]
) -> list[Match]:
    """The best 2,000 documents, best first. `sizes` has the number of documents in each group."""
    # In this much text, the index itself shows which words are common.
    evidence = [item._replace(wanted=item.wanted._replace(weight=1)) for item in evidence]
    of_group = _group_scores(evidence, sizes)
    taken: Counter[int] = Counter()
    matches = []
    for number, score, weak in islice(rank(evidence, documents, mean_length), _CANDIDATES):
        group = number >> GROUP_BITS
        total = (score + _GROUPS_SHARE * of_group[group]) * _FURTHER_DOCUMENT ** min(taken[group], 20)
        matches.append(Match(number, total, weak))
        taken[group] += 1
    return sorted(matches, key=lambda match: (-match.score, -match.number))


def _group_scores(evidence: Iterable[Evidence], sizes: Mapping[int, int]) -> dict[int, float]:
    """BM25 for each group, where a term occurs as often as the group has documents with it."""
    mean_size = sum(sizes.values()) / len(sizes)
    scores: dict[int, float] = defaultdict(float)
    for item in evidence:
        counts: dict[int, float] = defaultdict(float)
        stand_ins = ((postings, share * _STAND_IN) for postings, share in item.stand_ins)
        for postings, share in ((item.exact, 1), *stand_ins):
            for key in postings.text:
                counts[number_of(key) >> GROUP_BITS] += share
        holders = sum(min(count, 1) for count in counts.values())
        worth = log((len(sizes) + 1) / (holders + 0.5)) / log((len(sizes) + 2) / 1.5)
        for group, count in counts.items():
            damping = _SATURATION * (1 + _LENGTH_PENALTY * (sizes[group] / mean_size - 1))
            scores[group] += worth * count * (_SATURATION + 1) / (count + damping)
    return scores
