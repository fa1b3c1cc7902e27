"""The words of a sentence, and lists of phrases to look for among them. Nothing is compiled per list."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

Words = Sequence[str]

# A name such as `docs/api.md` or `don't` is one word. Chinese marks no words, so each character is one.
_LETTER = r"[^\W\u3400-\u9fff]"
_WORD = rf"{_LETTER}+(?:[-./'’]{_LETTER}+)*[+#]*|\w"
_ASCII_WORD = r"\w+(?:[-./']\w+)*[+#]*"  # The same, and far quicker to compile.
_LONGEST_GAP = 6


def located_words(text: str) -> list[tuple[str, int, int]]:
    """Each word in lower case and without apostrophes, with where it starts and ends."""
    found = re.finditer(_ASCII_WORD if text.isascii() else _WORD, text)
    return [(word[0].lower().replace("'", "").replace("’", ""), *word.span()) for word in found]


def words_of(text: str) -> list[str]:
    return [word for word, _, _ in located_words(text)]


def word_set(listing: str) -> frozenset[str]:
    return frozenset(listing.split())


def is_chinese(text: str) -> bool:
    return not text.isascii() and any("\u3400" <= character <= "\u9fff" for character in text)


class Glossary:
    """Lists of phrases, each under the name of what its phrases mean.

    Phrases have commas or line breaks between them, and are written as `words_of` gives words. `a|b` is
    either word, `a?` may be missing, `_` is any one word, `~ing` is any word with that ending, and `..` is a
    gap of a few words or none.
    """

    def __init__(self, listings: Mapping[str, str]) -> None:
        self._listings = listings

    def matches(self, words: Words, at: int) -> list[tuple[int, str]]:
        """Where each phrase that starts at `at` ends, and what it means."""
        if at >= len(words):
            return []
        index = self._index
        found = [(end, name) for rest, name in index.get(words[at], ()) for end in _ends(rest, words, at + 1)]
        for slots, name in index.get("", ()):
            found += [(end, name) for end in _ends(slots, words, at)]
        return found

    @cached_property
    def _index(self) -> dict[str, list[tuple[list[str], str]]]:
        """What must follow each first word. Phrases that could start with any word are under "", whole."""
        index: dict[str, list[tuple[list[str], str]]] = {}
        for name, listing in self._listings.items():
            for phrase in listing.replace("\n", ",").split(","):
                for first, rest in _starts(_slots(phrase)):
                    index.setdefault(first, []).append((rest, name))
        return index


class Phrases(Glossary):
    """One list of phrases."""

    def __init__(self, listing: str) -> None:
        super().__init__({"": listing})

    def opening(self, words: Words, at: int = 0) -> int:
        """How many words the longest phrase that starts at `at` takes; 0 if none starts there."""
        found = self.matches(words, at)
        return max(found)[0] - at if found else 0

    def closing(self, words: Words) -> int:
        """How many words the longest phrase that ends the words takes; 0 if none does."""
        end = len(words)
        return next((end - at for at in range(end) if (end, "") in self.matches(words, at)), 0)

    def find(self, words: Words) -> tuple[int, int] | None:
        """Where the first phrase starts and ends."""
        index = self._index
        for at, word in enumerate(words):
            if (word in index or "" in index) and (length := self.opening(words, at)):
                return at, at + length
        return None

    def within(self, words: Words) -> bool:
        return self.find(words) is not None


def _slots(phrase: str) -> list[str]:
    if phrase.isascii():
        return phrase.split()
    return [slot for piece in phrase.split() for slot in (piece if is_chinese(piece) else [piece])]


def _starts(slots: list[str]) -> Iterator[tuple[str, list[str]]]:
    for at, slot in enumerate(slots):
        if slot in ("_", "_?", "..") or "~" in slot:
            yield "", slots[at:]
            return
        rest = slots[at + 1 :]
        for first in slot.rstrip("?").split("|"):
            yield first, rest
        if not slot.endswith("?"):
            return


def _ends(slots: list[str], words: Words, at: int) -> list[int]:
    ends = [at]
    for slot in slots:
        if slot == "..":
            ends = [end + gap for end in ends for gap in range(min(_LONGEST_GAP, len(words) - end) + 1)]
        else:
            further = [end + 1 for end in ends if end < len(words) and _fits(slot, words[end])]
            ends = further + ends if slot.endswith("?") else further
        if not ends:
            break
    return ends


def _fits(slot: str, word: str) -> bool:
    choices = slot.rstrip("?").split("|")
    if word in choices or choices[0] == "_":
        return True
    return "~" in slot and any(choice[0] == "~" and word[2:].endswith(choice[1:]) for choice in choices)
