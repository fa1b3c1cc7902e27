"""Cuts text into words.

Each character is first given a class, and short patterns find the words among the classes. There are three
grains. Of `--dry-run docs/API.md`:

- `typed_words` keeps the signs, for comparing claims: `--dry-run`, `docs/API.md`;
- `words_of` keeps names whole, for matching phrases: `dry-run`, `docs/api.md`;
- `search_spans` also takes names apart: `dry`, `run`, `dry-run`, `docs`, `API`, `md`, `API.md`.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

LONGEST_WORD = 64

WordSpan = tuple[int, int, bool]
"""Where a word starts and ends, and whether it is made of other words, as `requestId` is."""

# Scripts that are written without spaces, or that glue particles to their words:
# Thai and Lao, Hangul, kana, and Han with its extensions.
_UNSPACED = (
    (0x0E00, 0x0EFF), (0x1100, 0x11FF), (0xAC00, 0xD7AF), (0x3040, 0x30FF), (0xFF66, 0xFF9F),
    (0x3005, 0x3007), (0x3400, 0x9FFF), (0xF900, 0xFAFF), (0x20000, 0x323AF),
)  # fmt: skip
_SIGNS = {"’": "'", "，": ";", "：": ";", "、": ";"} | {sign: sign for sign in "-_./'+#"}

# The classes: `A` capital, `a` other letter, `0` digit, `h` Chinese character, `j` letter of another unspaced
# script, `;` Chinese comma, `*` any sign that `_SIGNS` does not name. None is compiled before it is needed.
_TYPED = r"[h;]|[^h; ]+"
_NAME = r"h|[Aa0j_]+(?:[-./'][Aa0j_]+)*[+#]*"
# `C++`, `C#` and `.NET`, whose signs are all that tells them from C and from a net.
_SIGNED_NAME = r"[aA](?:\+\+|#)(?![aA+#])|(?<![aA0.])\.(?:AAA|Aaa|aaa)(?![-_.]?[aA0])"
# A run of unspaced text; the `'s` or `'ll` after a word; a name such as `next.config.js` or `MAX_SIZE`.
_SEARCH_UNIT = _SIGNED_NAME + r"|[hj]+|(?<=[aA])'aa?(?![aA0])|[aA0]+(?:[-_.]{1,2}[aA0]+)*"
_SEARCH_WORD = r"[aA0]+"
# `HTTPServer` is HTTP and Server, but `URLs` is one part.
_SEARCH_PART = r"A+a(?!a)|A+(?!a)|A?a+|0+"


class _Classes(dict[int, str]):
    """Each character's class, as a table for `str.translate`.

    Patterns run on the classes, because a pattern with Unicode ranges takes longer to compile than a search.
    """

    def __missing__(self, code: int) -> str:
        self[code] = _class_of(chr(code))
        return self[code]


_CLASSES = _Classes()


def words_of(text: str) -> list[str]:
    """Each word in lower case and without apostrophes. Chinese marks no words, so each character is one."""
    words: list[str] = []
    for piece in text.split():
        words += _words_of_piece(piece)
    return words


def located_words(text: str) -> list[tuple[str, int, int]]:
    """The words of `words_of`, each with where it starts and ends."""
    spans = (found.span() for found in re.finditer(_NAME, text.translate(_CLASSES)))
    return [(plain(text[start:end]), start, end) for start, end in spans]


def typed_words(text: str) -> Iterator[str]:
    """Words as typed. Signs stay, since `-D`, `>=2` and `===` carry meaning; commas are words."""
    for found in re.finditer(_TYPED, text.translate(_CLASSES)):
        piece = "," if found[0] == ";" else text[found.start() : found.end()]
        word = piece.strip("`\"'“”‘’()*,:?！？—–").rstrip(".!/").strip("`\"')")
        if word.startswith(("l'", "L'")):  # An Italian article.
            word = word[2:]
        if word and word != "-":
            yield word
        if piece.endswith((",", ":")):
            yield ","


def search_spans(text: str) -> list[WordSpan]:
    """Where each word is, and each part of a name. Unspaced text gives its characters and their pairs."""
    classes = text.translate(_CLASSES)
    if " " not in classes:
        return _search_spans(classes)
    found: list[WordSpan] = []
    at = 0
    for piece in classes.split(" "):
        found += [(at + start, at + end, joined) for start, end, joined in _search_spans(piece)]
        at += len(piece) + 1
    return found


def plain(word: str) -> str:
    """A word in lower case and without apostrophes, as word lists spell it."""
    return word.lower().replace("'", "").replace("’", "")


def is_chinese(text: str) -> bool:
    return not text.isascii() and any("\u3400" <= character <= "\u9fff" for character in text)


def is_unspaced(word: str) -> bool:
    """Whether the word is in a script that puts no spaces between words."""
    return word >= "\u0e00" and any(low <= ord(word[0]) <= high for low, high in _UNSPACED)


def _class_of(character: str) -> str:
    if character.isspace():
        return " "
    if not character.isalnum() and not _is_mark(character):
        return _SIGNS.get(character, "*")
    if is_chinese(character):
        return "h"
    if is_unspaced(character):
        return "j"
    if character.isupper():
        return "A"
    return "0" if character.isdigit() else "a"


def _is_mark(character: str) -> bool:
    """Whether the character is an accent or a vowel sign that belongs to the letter before it."""
    picks_an_emojis_look = "\ufe00" <= character <= "\ufe0f"
    if character < "\u0300" or picks_an_emojis_look:
        return False
    from unicodedata import category

    return category(character)[0] == "M"


@lru_cache(maxsize=1 << 14)
def _words_of_piece(piece: str) -> list[str]:
    if piece.isascii() and piece.isalnum():
        return [piece.lower()]
    return [word for word, _, _ in located_words(piece)]


@lru_cache(maxsize=1 << 10)  # Words are many, but their rows of classes are few.
def _search_spans(classes: str) -> list[WordSpan]:
    word = classes.rstrip("*.")
    if word[:1] in "aA" and not word[1:].strip("a"):  # Most words are plain, and need no pattern compiled.
        return [(0, len(word), False)] if word else []
    found: list[WordSpan] = []
    for unit in re.finditer(_SEARCH_UNIT, classes):
        start, end = unit.span()
        if classes[start] in "hj":
            found += _characters_and_pairs(start, end)
        elif classes[start] == "." or classes[end - 1] in "+#":
            found.append((start, end, False))
        elif classes[start] != "'":
            for run in re.compile(_SEARCH_WORD).finditer(classes, start, end):
                found += _word_and_parts(classes, *run.span())
            if not unit[0].isalnum() and end - start <= LONGEST_WORD:
                found.append((start, end, True))
    return found


def _word_and_parts(classes: str, start: int, end: int) -> Iterator[WordSpan]:
    parts = []
    if end - start <= LONGEST_WORD:
        parts = [part.span() for part in re.compile(_SEARCH_PART).finditer(classes, start, end)]
    if len(parts) > 1:
        yield from ((low, high, False) for low, high in parts if high - low > 1)
    yield start, end, len(parts) > 1


def _characters_and_pairs(start: int, end: int) -> Iterator[WordSpan]:
    for at in range(start, end):
        yield at, at + 1, False
        if at + 1 < end:
            yield at, at + 2, True
