"""Text as search sees it: identifiers split and also kept whole, accents folded, English stemmed."""

import re
from functools import lru_cache

from moh.base.hints import NamedTuple
from moh.language.stem import stem
from moh.language.words import LONGEST_WORD, search_spans

STOP_WORDS = frozenset(
    """
    a about again all also am an and any are as at be because been being both but by can could did do does
    doing done each for from had has have having he her here hers him his how i if in into is it its just
    let me might more most much must my no nor not of on onto or other our ours please shall she should so
    some such than that the their theirs them then there these they this those to too us very was we were
    what when where which while who whom whose why will with would you your yours
    aren cannot couldn didn doesn don hasn haven isn shouldn wasn weren wouldn
    """.split()  # noqa: SIM905
)

# Accents, and the spaces and punctuation that come out of characters such as ⑴.
_DROPPED = (*range(0x300, 0x370), *range(0x20, 0x30), *range(0x3A, 0x41))
# With them, the letters that Unicode does not take apart into a base and an accent.
_PLAIN = dict.fromkeys(_DROPPED, "") | {
    ord(letter): plain
    for letter, plain in {"æ": "ae", "đ": "d", "ı": "i", "ł": "l", "ø": "o", "œ": "oe"}.items()
}


class Token(NamedTuple):
    """A word as search indexes it, and its place in the text."""

    word: str
    start: int
    end: int
    joined: bool = False  # Made of other tokens, as `requestid` is of `request` and `id`.

    @property
    def term(self) -> str:
        return stem(self.word)


def terms(text: str) -> list[str]:
    """What a text is about: its terms in order, without stop words."""
    return [term for piece in text.split() for term in _terms_of_piece(piece)]


@lru_cache(maxsize=1 << 15)  # Most of what stands between two spaces recurs.
def _terms_of_piece(piece: str) -> tuple[str, ...]:
    return tuple(stem(word) for word in search_words(piece) if word not in STOP_WORDS)


def tokens(text: str) -> list[Token]:
    """Each word of the text and each part of a name, folded, with its place."""
    found = (Token(_word(text[start:end]), start, end, joined) for start, end, joined in search_spans(text))
    return [token for token in found if token.word]


def search_words(text: str) -> list[str]:
    """The words of `tokens` alone, which is quicker."""
    if text.isascii() and text.isalnum():  # Nothing to drop or to fold but capitals.
        return [text[start:end].lower()[:LONGEST_WORD] for start, end, _ in search_spans(text)]
    return [word for start, end, _ in search_spans(text) if (word := _word(text[start:end]))]


def fold(word: str) -> str:
    """The word in lower case, without accents, and in ordinary width."""
    if word.isascii():
        return word.lower()
    from unicodedata import normalize

    return normalize("NFC", normalize("NFKD", word).casefold().translate(_PLAIN))


def _word(text: str) -> str:
    if not text.isalnum():
        spelt = "dotnet" if text.lower() == ".net" else text.replace("++", "pp").replace("#", "sharp")
        text = re.sub(r"[-_.]", "", spelt)
    return fold(text)[:LONGEST_WORD]
