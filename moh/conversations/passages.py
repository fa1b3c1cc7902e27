"""Cutting a conversation into the passages that a search of the history ranks."""

from collections.abc import Iterator
from itertools import chain, groupby
from typing import NamedTuple

from moh.base.errors import MohError, explain, warn
from moh.clients.events import Event
from moh.conversations.archive import Archive

_LONGEST = 1200  # About 200 words: the ranking tells lengths apart up to 255.
_SEARCHED = frozenset({"user", "assistant", "shell", "edit", "error"})


class Passage(NamedTuple):
    turn: int
    turn_at: int
    """The offset at which that turn starts."""
    text: str


def passages_in(archive: Archive, start: int) -> Iterator[Passage]:
    """The passages of the live turns from an offset on. An archive that cannot be read has none."""
    try:
        for turn, entries in groupby(archive.entries(start), key=lambda entry: entry[0].turn):
            first = next(entries)
            texts = (_searched(event) for event, _, _ in chain([first], entries))
            yield from (Passage(turn, first[1], text) for text in _packed(filter(None, texts)))
    except (MohError, OSError) as error:
        warn(f"skipped: {explain(error)}")


def _searched(event: Event) -> str:
    """What was said, run and changed, and the errors that were met. Other output would drown those."""
    if event.failed:
        return f"{event.text}\n{event.output}"
    return event.text if event.kind in _SEARCHED else ""


def _packed(texts: Iterator[str]) -> Iterator[str]:
    """Join short texts, and cut long ones between words."""
    passage = ""
    for text in texts:
        if passage and len(passage) + len(text) >= _LONGEST:
            yield passage
            passage = ""
        at = 0
        while len(text) - at > _LONGEST:
            end = (
                max(text.rfind(gap, at + _LONGEST // 2, at + _LONGEST) for gap in " \n") + 1 or at + _LONGEST
            )
            yield text[at:end]
            at = end
        passage = f"{passage}\n{text[at:]}" if passage else text[at:]
    if passage:
        yield passage
