"""Scores for documents: BM25, where a term counts once however often it occurs."""

from collections.abc import Iterator, Sequence
from math import log

from moh.base.hints import TYPE_CHECKING, NamedTuple
from moh.search.documents import Match

if TYPE_CHECKING:
    from moh.search.query import Wanted

_LENGTH_BITS = 8
LONGEST = (1 << _LENGTH_BITS) - 1

_LENGTH_PENALTY = 0.22  # What BM25's k1 = 1.2 and b = 0.4 come to.
_LONG = 2.5  # Times the mean. The penalty stops there, or no paragraph among one-liners could be strong.
_IN_CONTEXT = 0.8
_FURTHER_MATCH = 0.2
_UNSEEN_DOCUMENTS = 10  # Or a word in both of two facts would count for nothing.


class Postings(NamedTuple):
    """The keys of the documents that hold a term."""

    text: Sequence[int] = ()
    context: Sequence[int] = ()

    @property
    def size(self) -> int:
        return len(self.text) + len(self.context)


class Evidence(NamedTuple):
    """The documents that answer one term of a query."""

    wanted: "Wanted"
    exact: Postings
    stand_ins: Sequence[tuple[Postings, float]]
    """Related terms and guesses, each with the share of a full match that it earns."""


def key_of(number: int, length: int) -> int:
    """Packs a document's number and length into one key, so that ranking needs no second look-up."""
    return number << _LENGTH_BITS | min(length, LONGEST)


def number_of(key: int) -> int:
    return key >> _LENGTH_BITS


def length_divisor(length: int, mean_length: float) -> float:
    """What a document's score is divided by, as a long one matches more by chance."""
    return 1 + _LENGTH_PENALTY * (min(length / mean_length, _LONG) - 1)


def rank(evidence: Sequence[Evidence], documents: int, mean_length: float) -> Iterator[Match]:
    """Every document that matches, best first."""
    sums: dict[int, float] = {}
    asked = 0.0
    for item in evidence:
        if not item.wanted.optional:
            asked += item.wanted.weight * rarity(item.exact, documents)
        seen: set[int] = set()
        for worth, keys in sorted(_worths(item, documents), key=lambda pair: -pair[0]):
            further = worth * _FURTHER_MATCH
            # Most documents are new, and need no step of their own.
            raised = {key: sums[key] + (further if key in seen else worth) for key in sums.keys() & keys}
            sums |= dict.fromkeys(keys, worth) | raised
            seen.update(keys)
    divisors = [length_divisor(length, mean_length) for length in range(LONGEST + 1)]
    scores = {key: total / divisors[key & LONGEST] for key, total in sums.items()}
    bar = _bar(asked, max(scores.values(), default=0), documents)
    for key in sorted(scores, key=scores.__getitem__, reverse=True):
        yield Match(number_of(key), scores[key], scores[key] < bar)


def _worths(item: Evidence, documents: int) -> Iterator[tuple[float, Sequence[int]]]:
    """Groups of documents, each with what this term earns them."""
    ceiling = rarity(item.exact, documents)
    for postings, share in ((item.exact, 1), *item.stand_ins):
        worth = item.wanted.weight * share * min(ceiling, rarity(postings, documents))
        yield worth, postings.text
        yield worth * _IN_CONTEXT, postings.context


def rarity(postings: Postings, documents: int) -> float:
    """Inverse document frequency, scaled so that a term of one document, or of none, gives 1."""
    crowd = documents + _UNSEEN_DOCUMENTS + 1
    return log(crowd / (min(max(postings.size, 1), documents) + 0.5)) / log(crowd / 1.5)


def _bar(asked: float, best: float, documents: int) -> float:
    """The least that a strong match scores, where a match of the whole query would score `asked`."""
    most_of_the_query = 0.7 * asked
    # The longer the query and the larger the store, the more a document can match by chance.
    beyond_chance = 0.68 * float(asked**0.3 * min(documents / 100, 1) ** 0.12)
    beyond_a_common_word = 0.7
    return max(min(most_of_the_query, max(beyond_chance, beyond_a_common_word)), best / 2)
