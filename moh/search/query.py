"""What a query asks for, and what else may answer it."""

from collections.abc import Iterable, Iterator
from itertools import pairwise, takewhile

from moh.base.hints import NamedTuple
from moh.language.stem import stem
from moh.language.terms import STOP_WORDS, Token, tokens
from moh.language.words import is_unspaced
from moh.search.neighbours import SYNONYM, shipped_table
from moh.search.spelling import SHORTEST_GUESS, likeness

# A prompt can hold a whole pasted log. What is asked stands before or after it, so both ends are kept.
_CHARACTERS_AT_EACH_END = 1000
_TERMS_AT_EACH_END = 24
_MOST_PAIRS = 16

_RELATED = 0.9
_JOINED = 0.7
_GUESS_AT_REAL_WORD = 0.5
_COMMON = 4  # Ten times in a million words.


class Wanted(NamedTuple):
    """One term of a query, and how much a match of it is worth."""

    word: str
    term: str
    weight: float
    optional: bool = False
    """Two words of the query run together, as `time zone` may be written `timezone`."""

    @property
    def is_guessable(self) -> bool:
        return not self.optional and len(self.word) >= SHORTEST_GUESS and not is_unspaced(self.word)

    @property
    def is_real_word(self) -> bool:
        return self.term in shipped_table()

    @property
    def may_be_typo(self) -> bool:
        return self.word.isalpha() and shipped_table().frequency(self.term) < _COMMON

    def related(self) -> Iterator[tuple[str, float]]:
        """Terms of like meaning, closest first, each with the share of a full match that it earns."""
        least = SYNONYM if self.optional else 0
        neighbours = takewhile(lambda pair: pair[1] >= least, shipped_table().neighbours(self.term))
        return ((term, _RELATED * closeness) for term, closeness in neighbours)

    def guesses(self, words: Iterable[str]) -> dict[str, float]:
        """The terms of those words that may have been meant, with their shares."""
        doubt = _GUESS_AT_REAL_WORD if self.is_real_word else 1
        if not self.may_be_typo:
            words = [word for word in words if word.startswith(self.word)]
        found = sorted((share, word) for word in words if (share := likeness(self.word, word)))
        return {stem(word): doubt * share for share, word in found}


def parse_query(query: str) -> list[Wanted]:
    """The terms that a query asks for, each once. Stop words count only where there is nothing else."""
    if len(query) > 2 * _CHARACTERS_AT_EACH_END:
        query = f"{query[:_CHARACTERS_AT_EACH_END]} {query[-_CHARACTERS_AT_EACH_END:]}"
    found = tokens(query)
    telling = [token for token in found if token.word not in STOP_WORDS] or found
    chosen = list({token.term: token for token in telling}.items())
    del chosen[_TERMS_AT_EACH_END:-_TERMS_AT_EACH_END]
    wanted = {term: Wanted(token.word, term, _weight(token)) for term, token in chosen}
    words = [token.word for token in found if not token.joined and not is_unspaced(token.word)]
    pairs = [first + second for first, second in pairwise(words) if first not in STOP_WORDS]
    for pair in pairs[:_MOST_PAIRS]:
        wanted.setdefault(stem(pair), Wanted(pair, stem(pair), _JOINED, optional=True))
    return list(wanted.values())


def _weight(token: Token) -> float:
    """How much a word says about the subject, whatever the store holds."""
    if is_unspaced(token.word):
        return 1 if token.joined else 0.5
    # A small store cannot show that `make` says less than `migration`, so English has to.
    commonness = max(shipped_table().frequency(token.term) - 3, 0)
    return (_JOINED if token.joined else 1) * (1 - 0.15 * commonness)
