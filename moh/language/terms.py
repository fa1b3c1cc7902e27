"""Text as search sees it: identifiers split and also kept whole, accents folded, English stemmed."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from moh.language.stem import stem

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
LONGEST_WORD = 64

# Scripts that are written without spaces, or that glue particles to their words:
# Thai and Lao, Hangul, kana, and Han with its extensions.
_UNSPACED = (
    (0x0E00, 0x0EFF), (0x1100, 0x11FF), (0xAC00, 0xD7AF), (0x3040, 0x30FF), (0xFF66, 0xFF9F),
    (0x3005, 0x3007), (0x3400, 0x9FFF), (0xF900, 0xFAFF), (0x20000, 0x323AF),
)  # fmt: skip
# Accents, and the spaces and punctuation that come out of characters such as ⑴.
_DROPPED = (*range(0x300, 0x370), *range(0x20, 0x30), *range(0x3A, 0x41))
# With them, the letters that Unicode does not take apart into a base and an accent.
_PLAIN = dict.fromkeys(_DROPPED, "") | {
    ord(letter): plain
    for letter, plain in {"æ": "ae", "đ": "d", "ı": "i", "ł": "l", "ø": "o", "œ": "oe"}.items()
}


class Token(NamedTuple):
    word: str
    start: int
    end: int
    joined: bool = False  # Made of other tokens, as `requestid` is of `request` and `id`.

    @property
    def term(self) -> str:
        return stem(self.word)


_WordRange = tuple[int, int, bool]
"""A token without its word."""


class _Shapes(dict[int, str]):
    """Each character's class, as one ASCII character.

    Patterns run on these, because a pattern with Unicode ranges takes longer to compile than a search.
    """

    def __missing__(self, code: int) -> str:
        character = chr(code)
        if character.isalnum() or (code > 0x2FF and _is_mark(character)):
            shape = "A" if character.isupper() else "0" if character.isdigit() else "a"
            shape = "j" if is_unspaced(character) else shape
        else:
            shape = "-" if character in "-_." else "'" if character in "'’" else " "
        self[code] = shape
        return shape


_SHAPES = _Shapes()
# A run of unspaced text; the `'s` or `'ll` after a word; a name such as `next.config.js` or `MAX_SIZE`.
_UNIT = re.compile(r"j+|(?<=[aA])'aa?(?![aA0])|[aA0]+(?:-{1,2}[aA0]+)*")
_WORD = re.compile(r"[^-]+")
# `HTTPServer` is HTTP and Server, but `URLs` is one part.
_PART = re.compile(r"A+a(?!a)|A+(?!a)|A?a+|0+")


def terms(text: str) -> list[str]:
    """What a text is about: its terms in order, without stop words."""
    return [token.term for token in tokens(text) if token.word not in STOP_WORDS]


def tokens(text: str) -> list[Token]:
    found = (Token(_word(text[start:end]), start, end, joined) for start, end, joined in _spans_in(text))
    return [token for token in found if token.word]


def words(text: str) -> list[str]:
    """The words of `tokens` alone, which is quicker."""
    return [word for start, end, _ in _spans_in(text) if (word := _word(text[start:end]))]


def fold(word: str) -> str:
    """Lower case, without accents, in ordinary width."""
    if word.isascii():
        return word.lower()
    from unicodedata import normalize

    return normalize("NFC", normalize("NFKD", word).casefold().translate(_PLAIN))


def is_unspaced(word: str) -> bool:
    return word >= "\u0e00" and any(low <= ord(word[0]) <= high for low, high in _UNSPACED)


def _word(text: str) -> str:
    return fold(text if text.isalnum() else re.sub(r"[-_.]", "", text))[:LONGEST_WORD]


def _spans_in(text: str) -> list[_WordRange]:
    return _spans(text.translate(_SHAPES))


@lru_cache(maxsize=1 << 10)  # Words are many, but their shapes are few.
def _spans(shape: str) -> list[_WordRange]:
    found: list[_WordRange] = []
    for unit in _UNIT.finditer(shape):
        start, end = unit.span()
        if shape[start] == "j":
            found += _characters_and_pairs(start, end)
        elif shape[start] != "'":
            for word in _WORD.finditer(shape, start, end):
                found += _word_and_parts(shape, *word.span())
            if "-" in unit[0] and end - start <= LONGEST_WORD:
                found.append((start, end, True))
    return found


def _word_and_parts(shape: str, start: int, end: int) -> Iterator[_WordRange]:
    parts = [part.span() for part in _PART.finditer(shape, start, end)] if end - start <= LONGEST_WORD else []
    if len(parts) > 1:
        yield from ((low, high, False) for low, high in parts if high - low > 1)
    yield start, end, len(parts) > 1


def _characters_and_pairs(start: int, end: int) -> Iterator[_WordRange]:
    for at in range(start, end):
        yield at, at + 1, False
        if at + 1 < end:
            yield at, at + 2, True


def _is_mark(character: str) -> bool:
    from unicodedata import category

    picks_an_emojis_look = "\ufe00" <= character <= "\ufe0f"
    return category(character)[0] == "M" and not picks_an_emojis_look
