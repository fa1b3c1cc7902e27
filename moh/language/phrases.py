"""Lists of phrases to look for among the words of a sentence. Nothing is compiled per list."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from moh.language.words import is_chinese

Words = Sequence[str]

_LONGEST_GAP = 6


def word_set(listing: str) -> frozenset[str]:
    return frozenset(listing.split())


class Glossary:
    """Lists of phrases, each under the name of what its phrases mean.

    Phrases have commas or line breaks between them, and are written as `words_of` gives words. `a|b` is
    either word, `a?` may be missing, `_` is any one word, `~ing` is any word with that ending, and `..` is a
    gap of a few words or none.
    """

    def __init__(self, listings: Mapping[str, str]) -> None:
        self._listings = listings

    def starts(self, words: Words) -> Iterable[int]:
        """The places where a phrase may start, which spares trying every word."""
        index = self._index
        if "" in index:
            return range(len(words))
        if index.keys().isdisjoint(words):
            return ()
        return [at for at, word in enumerate(words) if word in index]

    def matches(self, words: Words, at: int) -> list[tuple[int, str]]:
        """Where each phrase that starts at `at` ends, and what it means."""
        if at >= len(words):
            return []
        index = self._index
        found = []
        for rest, name in index.get(words[at], ()):
            for end in _ends(rest, words, at + 1):
                found.append((end, name))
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
        for at in self.starts(words):
            if length := self.opening(words, at):
                return at, at + length
        return None

    def within(self, words: Words) -> bool:
        return self.find(words) is not None


def _slots(phrase: str) -> list[str]:
    """The places of a phrase, each of which takes one word."""
    if phrase.isascii():
        return phrase.split()
    slots: list[str] = []
    for piece in phrase.split():
        slots += list(piece) if is_chinese(piece) else [piece]
    return slots


def _starts(slots: list[str]) -> Iterator[tuple[str, list[str]]]:
    """Each word that can open the phrase, with the slots that must follow it."""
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
    """Each place where the slots can end, if they start at `at`."""
    if slots and slots[0].isalpha() and (at == len(words) or words[at] != slots[0]):  # The usual miss.
        return []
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
    if word not in slot and "_" not in slot and "~" not in slot:  # Most words fail here, cheaply.
        return False
    choices = slot.rstrip("?").split("|")
    if word in choices or choices[0] == "_":
        return True
    return "~" in slot and any(choice[0] == "~" and word[2:].endswith(choice[1:]) for choice in choices)
