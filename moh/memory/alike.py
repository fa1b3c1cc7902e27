"""Texts that are worth comparing, found without looking at every pair."""

import heapq
from collections import defaultdict
from functools import lru_cache

from moh.language.alternatives import family_mark
from moh.language.terms import terms
from moh.language.words import words_of

ALIKE_SHARE = 0.5
_RAREST_TERMS = 3
_LATEST_PER_TERM = 30
_CANDIDATES = 4

Terms = frozenset[str]


@lru_cache(maxsize=4096)
def terms_to_compare(text: str) -> Terms:
    """A text's terms, with the family of each choice that it names, so that Jest leads to Vitest."""
    return frozenset((*terms(text), *filter(None, map(family_mark, words_of(text)))))


def share_of(one: str, other: str) -> float:
    """How many of the shorter text's terms the longer one has, from 0 to 1."""
    return _share(terms_to_compare(one), terms_to_compare(other))


class Alike:
    """Sets of terms, numbered as they are added."""

    def __init__(self) -> None:
        self._sets: list[Terms] = []
        self._by_term: dict[str, list[int]] = defaultdict(list)
        self._by_key: dict[int, list[int]] = defaultdict(list)

    def add(self, own: Terms) -> None:
        for term in own:
            self._by_term[term].append(len(self._sets))
        for key in _keys(own):
            self._by_key[key].append(len(self._sets))
        self._sets.append(own)

    def one_term_apart(self, own: Terms) -> set[int]:
        """The latest sets that differ by one term, such as another value."""
        return {other for key in _keys(own) for other in self._by_key.get(key, [])[-_CANDIDATES:]}

    def much_alike(self, own: Terms) -> list[int]:
        """The few sets that share most of these terms, the closest first. The rarest terms find them."""
        shared = sorted((len(self._by_term[term]), term) for term in own if term in self._by_term)
        near = {at for _, term in shared[:_RAREST_TERMS] for at in self._by_term[term][-_LATEST_PER_TERM:]}
        overlaps = []
        for at in near:
            other = self._sets[at]
            share = _share(own, other)
            if share >= ALIKE_SHARE:
                overlaps.append((share, -len(other), at))
        return [at for _, _, at in heapq.nlargest(_CANDIDATES, overlaps)]


def _share(one: Terms, other: Terms) -> float:
    return len(one & other) / (min(len(one), len(other)) or 1)


def _keys(own: Terms) -> list[int]:
    """Two sets share a key if they are equal once each has lost at most one term."""
    whole = sum(map(hash, own))
    return [whole, *(whole - hash(term) for term in own if len(own) > 1)]
