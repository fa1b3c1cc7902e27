"""The stretches of a Markdown file within which inline markup pairs up, by CommonMark's rules for blocks."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from moh.syntax.markdown import FENCE, HEADING, RULE

_QUOTE = 0
"""A container that is a block quote. Any other is a list item, given as the indent of its content."""
_DEEPEST = 100
_QUOTE_MARK = r" {0,3}> ?"
_ITEM_MARK = r" {0,3}([-*+]|\d{1,9}[.)])(?: {1,4}(?! )| |$)"
_BLOCK_TAGS = """
    address article aside blockquote body center dd details dialog div dl dt fieldset figcaption figure footer
    form h1 h2 h3 h4 h5 h6 header hr html iframe li main nav ol p section summary table tbody td th thead tr
    ul
"""
_HTML_ENDS = {
    "<!--": "-->",
    "<?": "?>",
    "<![cdata[": "]]>",
    "<!": ">",
    **{f"<{name}": f"</{name}>" for name in ("script", "style", "pre", "textarea")},
}

_Leaf = Literal["none", "paragraph", "html", "fence"]


class Stretch(NamedTuple):
    """A paragraph, a heading, a table's row or a block of HTML."""

    first: int
    last: int
    """Both are indexes of lines."""
    is_html: bool
    """In a block of HTML, backticks and backslashes protect nothing."""


def stretches(lines: Sequence[str]) -> Iterator[Stretch]:
    """The stretches of these lines, in order. Code, fenced or indented, is in none."""
    reader, current = _BlockReader(), None
    for at, line in enumerate(lines):
        role = reader.read(line.expandtabs(4))
        if current and role == "continues":
            current = current._replace(last=at)
            continue
        if current:
            yield current
        current = Stretch(at, at, role == "starts html") if role else None
    if current:
        yield current


_Role = Literal["starts text", "starts html", "continues", None]


class _BlockReader:
    """Follows which quotes, list items and leaf block are open, a line at a time."""

    def __init__(self) -> None:
        self._containers: list[int] = []
        self._leaf: _Leaf = "none"
        self._end = ""
        """What closes the open fence or HTML. Empty for HTML that a blank line closes."""

    def read(self, line: str) -> _Role:
        rest, depth = self._inside_containers(line)
        is_inside = depth == len(self._containers)
        if is_inside and self._leaf == "fence":
            mark = rest.strip()
            if mark.startswith(self._end) and not mark.strip(self._end[0]) and not rest.startswith("    "):
                self._leaf = "none"
            return None
        if is_inside and self._leaf == "html" and (self._end or rest.strip()):
            self._close_html(rest)
            return "continues"
        in_paragraph = self._leaf == "paragraph"
        rest, opened = _new_containers(rest, interrupts=in_paragraph and is_inside)
        if in_paragraph and not opened and not _ends_paragraph(rest, is_inside=is_inside):
            return "continues"
        self._containers[depth:] = opened[: _DEEPEST - depth]
        return self._start_leaf(rest)

    def _inside_containers(self, line: str) -> tuple[str, int]:
        """What is left of a line inside the open containers, and how many of them it is in."""
        for depth, container in enumerate(self._containers):
            if container == _QUOTE and (mark := re.match(_QUOTE_MARK, line)):
                line = line[mark.end() :]
            elif container != _QUOTE and not line[:container].strip():
                line = line[container:]
            else:
                return line, depth
        return line, len(self._containers)

    def _start_leaf(self, rest: str) -> _Role:
        self._leaf = "none"
        if not rest.strip() or rest.startswith("    ") or RULE.match(rest):
            return None
        if fence := FENCE.match(rest):
            self._leaf, self._end = "fence", fence[1]
            return None
        if (end := _html_end(rest, alone_too=True)) is not None:
            self._leaf, self._end = "html", end
            self._close_html(rest)
            return "starts html"
        if not HEADING.match(rest) and not _is_row(rest):
            self._leaf = "paragraph"
        return "starts text"

    def _close_html(self, rest: str) -> None:
        if self._end and self._end in rest.lower():
            self._leaf = "none"


def _new_containers(rest: str, *, interrupts: bool) -> tuple[str, list[int]]:
    """The quotes and list items that open on a line, and what follows their marks."""
    opened: list[int] = []
    while len(opened) < _DEEPEST and not RULE.match(rest):
        if mark := re.match(_QUOTE_MARK, rest):
            opened.append(_QUOTE)
        elif mark := re.match(_ITEM_MARK, rest):
            may_interrupt = mark[1] in ("-", "*", "+", "1.", "1)") and rest[mark.end() :].strip()
            if interrupts and not opened and not may_interrupt:
                break
            opened.append(max(mark.end(), mark.end(1) + 1))
        else:
            break
        rest = rest[mark.end() :]
    return rest, opened


def _ends_paragraph(rest: str, *, is_inside: bool) -> bool:
    if not rest.strip():
        return True
    if rest.startswith("    "):
        return False
    is_underline = is_inside and set(rest.strip()) in ({"="}, {"-"})
    starts_block = FENCE.match(rest) or HEADING.match(rest) or RULE.match(rest) or _is_row(rest)
    return bool(is_underline or starts_block or _html_end(rest, alone_too=False) is not None)


def _is_row(rest: str) -> bool:
    return rest.lstrip().startswith("|")


def _html_end(rest: str, *, alone_too: bool) -> str | None:
    """What ends the block of HTML that starts here: empty for a blank line. None if none starts.

    With `alone_too`, any tag that has its line to itself starts one.
    """
    text = rest.strip().lower()
    if not text.startswith("<"):
        return None
    opening = re.match(r"<!--|<\?|<!\[cdata\[|<!(?=[a-z])|</?[a-z][a-z0-9-]*+(?=[ />]|$)", text)
    if opening is None:
        return None
    if opening[0] in _HTML_ENDS:
        return _HTML_ENDS[opening[0]]
    is_alone = alone_too and text.find(">") == len(text) - 1
    return "" if is_alone or opening[0].lstrip("</") in _BLOCK_TAGS.split() else None
