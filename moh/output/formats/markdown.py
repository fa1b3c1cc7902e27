"""Markdown for pull requests and job summaries, in which a repository's text stays text.

A page is a list of lines. `write` prints it so that a CI runner obeys none of them.
"""

import re
import sys
from collections.abc import Iterable, Sequence

from moh.base.text import one_line
from moh.output.formats.plain import plain
from moh.output.formats.report import CommandReport

_WORD = re.compile(r"(?:`[^`]+`|\S)+")
_ONE_SPAN = re.compile(r"([^`]*)`([^`]+)`([^`]*)")
# Forges find mentions, references, addresses and emoji after rendering, where a backslash is no help.
_LIVE = re.compile(r"[`@#$]|://|www\.|\bgh-\d|[!~%&^][\w\"]|:[\w+-]+:|\b[0-9a-f]{7,40}\b", re.IGNORECASE)
_MARKUP = re.compile(r"[\\*_\[\]<>~&]")
_BLOCK_START = re.compile(r"^(\d+(?=[.)](?: |$))|(?=[-+=:|/]))")


def write(report: CommandReport) -> None:
    sys.stdout.write(plain(report.page))


def escape(text: str) -> str:
    """The text on one line, where it can make no mention, reference, link, image, HTML or markup.

    Its own code spans stay, and a word that a forge would act on becomes one.
    """
    return _BLOCK_START.sub(r"\1\\", _WORD.sub(lambda word: _escape_word(word[0]), one_line(text)))


def code(text: str) -> str:
    """A code span that the text cannot close."""
    text = one_line(text)
    ticks, padding = _longer_run(text), " " if "`" in text else ""
    return f"{ticks}{padding}{text}{padding}{ticks}" if text else ""


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> list[str]:
    """Lay out a table.

    The cells are Markdown already: pass a repository's text through `escape` or `code` first.
    """
    lines = [header, ["---"] * len(header), *rows]
    return ["| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |" for cells in lines]


def _escape_word(word: str) -> str:
    span = _ONE_SPAN.fullmatch(word)
    if span and not _LIVE.search(span[1]) and not _LIVE.search(span[3]):
        return _escape_word(span[1]) + code(span[2]) + _escape_word(span[3])
    return code(word) if _LIVE.search(word) else _MARKUP.sub(r"\\\g<0>", word)


def _longer_run(text: str) -> str:
    return max(re.findall("`+", text), default="") + "`"
