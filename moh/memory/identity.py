"""What makes two lines the same fact."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import lru_cache
from operator import itemgetter

from moh.base.digest import sha256
from moh.memory.fact import Fact, FactMeta

ID_LENGTH = 7
_CODE_SPAN = r"(?<!`)(`++)[^`]++\1"
_STARRED = r"(?P<stars>\*{1,3})(?=\S)(?P<starred>[^*]+)(?<=\S)(?P=stars)"
_UNDERSCORED = (
    r"(?<!\w)(?P<underscores>_{1,3})(?=\S)"  # Only at the start of a word.
    r"(?P<underscored>[^_]+(?:_[^\W_][^_]*){0,20}?)"  # The words inside may be snake_case.
    r"(?<=\S)(?P=underscores)(?!\w)"
)
_EMPHASIS = f"{_STARRED}|{_UNDERSCORED}"
_ENTITIES = {"&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "“": '"', "”": '"', "‘": "'", "’": "'"}
# Inside a code span these are no markup, so private-use characters stand in for them meanwhile.
_SHIELDED = str.maketrans("*_\\&", "\ue000\ue001\ue002\ue003")
_UNSHIELDED = {shield: mark for mark, shield in _SHIELDED.items()}
_LINK_AS_TITLE = r"^\[[^\[\]]*\]\([^()]*\.md\)[-:\u2013\u2014]++(?=.)"  # `[Title](file.md):`, then the fact.
_LINK_TARGET = r"\]\([^()]*+(?:\)|$)"  # Even one that a cut left open.
_LINK = f"{_LINK_AS_TITLE}|{_LINK_TARGET}"
_MARKS = "[]*_\\\"'"
_PREFIX_LENGTH = 48
_SHORTEST_CUT = 12


@lru_cache(maxsize=1024)  # A fact's ID and its two keys each ask for it.
def canonical(text: str) -> str:
    """The text with markup and spacing aside: all that a Markdown formatter may change."""
    if not text.isascii():
        from unicodedata import normalize

        text = normalize("NFC", text)
    if "*" in text or "_" in text or "\\" in text or "&" in text or not text.isascii():
        text = _without_markup(text)
    return "".join(text.replace("`", "").split())


def _without_markup(text: str) -> str:
    if "`" in text:
        text = re.sub(_CODE_SPAN, lambda span: span[0].translate(_SHIELDED), text)
    if "\\" in text:
        text = re.sub(r"\\+(?=[^\w\s]|_)", "", text)
    for spelling, plain in _ENTITIES.items():
        if spelling in text:
            text = text.replace(spelling, plain)
    if "*" in text or "_" in text:
        for _ in range(2):  # Once more for emphasis within emphasis.
            text = re.sub(_EMPHASIS, lambda found: found["starred"] or found["underscored"], text)
    return text if text.isascii() else text.translate(_UNSHIELDED)


def fact_id(text: str, meta: FactMeta) -> str:
    """A fact's ID: a hash of its text and metadata.

    It leaves out the parts that change when a fact is filed, shared, archived or unquoted, and any
    words that were added after its metadata.
    """
    text = text.removesuffix(meta.afterword)
    replaced = ",".join(old.id for old in meta.replaces) if meta.replaces else ""
    line = f"{dedupe_key(text, meta)}\n{meta.date or ''}\n{replaced}\n{meta.again}"
    return sha256(line.encode()).hexdigest()[:ID_LENGTH]


def earlier_id(line: Fact) -> str | None:
    """The ID that a line had if the date in its midst was its metadata, before someone added words to it."""
    dated = line.date is None and " (2" in line.text and re.search(r" \((\d{4}-\d\d-\d\d)\)", line.text)
    return fact_id(line.text[: dated.start()], FactMeta(dated[1])) if dated else None


def dedupe_key(text: str, meta: FactMeta) -> str:
    """A key that is equal for the same text, paths and author, whenever and wherever they were saved."""
    paths = "`".join(sorted(meta.paths)) if meta.paths else ""
    return f"{canonical(text)}\n{paths}\n{meta.by or ''}"


def match_key(text: str) -> str:
    """What an index line or a quote has to share with a fact to stand for it."""
    text = canonical(text)
    if "](" in text:
        text = re.sub(_LINK, "", text)
    for mark in _MARKS:
        if mark in text:
            text = text.replace(mark, "")
    return text.casefold().rstrip(".。!…")


def match_key_range(summary: str) -> tuple[str, str]:
    """The range of match keys that a fact with this summary can have. One cut short gives only its start."""
    start = match_key(summary)
    is_cut_short = summary.endswith(("…", "...")) and len(start) >= _SHORTEST_CUT
    return start, start + "\U0010ffff" if is_cut_short else start


def stands_for(summary: str, fact: Fact) -> bool:
    """Whether an index line or a quote gives this fact's text, whole or cut short, and no more."""
    first, last = match_key_range(summary)
    return first <= match_key(fact.text) <= last


class ByMatchKey:
    """Lines, sorted so that those for which a summary stands are quick to find."""

    def __init__(self, lines: Iterable[Fact]) -> None:
        self._sorted = sorted(((match_key(line.text), line) for line in lines), key=itemgetter(0))

    def matching(self, summary: str) -> Iterator[Fact]:
        first, last = match_key_range(summary)
        start = bisect_left(self._sorted, first, key=itemgetter(0))
        end = bisect_right(self._sorted, last, key=itemgetter(0))
        return (self._sorted[at][1] for at in range(start, end))


def match_prefix(text: str) -> str:
    """As much of the match key as is worth indexing."""
    return match_key(text)[:_PREFIX_LENGTH]


def match_prefix_range(summary: str) -> tuple[str, str]:
    first, last = match_key_range(summary)
    return first[:_PREFIX_LENGTH], last[:_PREFIX_LENGTH]
