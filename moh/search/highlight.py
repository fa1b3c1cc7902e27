"""Where a query shows in a text."""

from functools import lru_cache

from moh.language.terms import STOP_WORDS, Token, tokens
from moh.search.query import Wanted, parse_query

_CLOSE_ENOUGH = 0.45
_parsed = lru_cache(maxsize=1)(parse_query)


def highlights(query: str, text: str) -> list[tuple[int, int]]:
    """The spans of `text` to mark, in order and not overlapping."""
    found = tokens(text)
    terms = {term for wanted in _parsed(query) for term in _answers(wanted, found)}
    spans: list[tuple[int, int]] = []
    for start, end in sorted((token.start, token.end) for token in found if token.term in terms):
        if spans and start <= spans[-1][1]:
            spans[-1] = (spans[-1][0], max(end, spans[-1][1]))
        else:
            spans.append((start, end))
    return spans


def _answers(wanted: Wanted, found: list[Token]) -> list[str]:
    """The term itself where the text has it, or else what stands in for it."""
    if any(token.term == wanted.term for token in found):
        return [wanted.term]
    words = [token.word for token in found if wanted.is_guessable and token.word not in STOP_WORDS]
    return [*wanted.guesses(words), *(term for term, share in wanted.related() if share >= _CLOSE_ENOUGH)]
