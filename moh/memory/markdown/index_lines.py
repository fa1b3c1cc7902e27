"""The lines of MEMORY.md: `- [project] Always use bun instead of npm → project-conventions.md`."""

import re

from moh.base.hints import NamedTuple
from moh.memory.fact import TYPES
from moh.memory.markdown.line import escape_comments, summary

NEW_INDEX = "# Memory Index\n\nFacts not yet filed are in [new/](new/), one file each.\n"
_LINK = r"\[[^\[\]]*\]\([^()]+\)"
_SUFFIX = r"\.(?:md|markdown|mdc)"
_TARGET = rf"(?:{_LINK}|`[^`]+{_SUFFIX}`|[^\s`]+{_SUFFIX})"
_TARGETS = rf"(?i){_TARGET}(?: ?[+,] {_TARGET})*"
_TYPE_TAG = r"\\?\[([\w-]+)\\?\] "  # A formatter may have escaped the brackets.


class IndexLine(NamedTuple):
    text: str
    type: str | None
    targets: tuple[str, ...]
    """The files that it points to, as written."""

    @property
    def only_points(self) -> bool:
        pointers = (whole_topic(target.rpartition(".")[0]) for target in self.targets)
        return self.text in (*NEW_INDEX.splitlines(), *pointers)


def parse_index_line(line: str) -> IndexLine:
    targets: tuple[str, ...] = ()
    arrow, width = max((line.rfind(mark), len(mark)) for mark in (" → ", " -> "))
    tail = line[arrow + width :][:500]
    if arrow > 0 and re.fullmatch(_TARGETS, tail):
        found = re.findall(_TARGET, tail, re.IGNORECASE)
        line, targets = line[:arrow], tuple(target.rpartition("](")[2].strip("`)") for target in found)
    elif link := re.match(r"\[[^\[\]]*\]\(([^():]+\.md)\)", line):
        targets = (link[1],)
    tag = re.match(_TYPE_TAG, line)
    known = tag[1].lower() if tag and tag[1].lower() in TYPES else None
    if tag and (known or targets):
        line = line[tag.end() :]
    return IndexLine(line, known, targets)


def format_index_line(text: str, type: str, file: str, arrow: str) -> str:
    target = f"`{file}`" if " " in file else file
    return f"[{type}] {escape_comments(summary(text))} {arrow} {target}"


def whole_topic(topic: str) -> str:
    """The text of one pointer that stands in for all of a topic's lines."""
    return f"See all: {title_of(topic)}"


def title_of(topic: str) -> str:
    return " ".join(word[:1].upper() + word[1:] for word in re.split(r"[-_/ ]+", topic))
