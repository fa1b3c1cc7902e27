"""What a Markdown file says and its rendered page does not show: comments of any kind, and hidden HTML."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from moh.syntax.prose import Stretch, stretches

_MARKUP = re.compile(r"\\[^\w\s]|`+|<")
_COMMENT_ENDS = {"<!--": "-->", "<?": "?>", "<![CDATA[": "]]>", "<!": ">"}
_COMMENT_START = re.compile(r"<!--|<\?|<!\[CDATA\[|<!(?!(?i:doctype) \w+>)(?=[A-Za-z])")
_ATTRIBUTE = r"""([A-Za-z_:][\w.:-]*+)(?:\s*=\s*("[^"]*"|'[^']*'|[^\s"'=<>`]+))?"""
_TAG = re.compile(rf"<(?P<name>[A-Za-z][\w-]*+)(?P<attributes>(?:\s+{_ATTRIBUTE})*+)\s*/?>")
_LONGEST_TAG = 2000
_UNRENDERED_TAGS = ("template", "noscript")
# GitHub shows these as text, so within a sentence they are an example.
_UNRENDERED_BLOCKS = ("script", "style", "noembed", "title")
_EMPTY_TAGS = ("area", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr")
_HIDING_STYLES = (
    r"display:none",
    r"visibility:(?:hidden|collapse)",
    r"(?:font-size|opacity):0(?:\.0+)?[a-z%]*",
    r"color:transparent",
)
_DEFINITION = re.compile(
    r"(?:[ \t>]|[-*+] |\d{1,9}[.)] )*+"  # The marks of quotes and lists.
    r"(?P<whole>\[(?P<label>[^\[\]]{0,999})\]:\s*(?P<target><[^<>\n]*>|\S+)"
    r"""(?:\s+(?P<title>"(?:\\.|[^"\\])*+"|'(?:\\.|[^'\\])*+'|\((?:\\.|[^()\\])*+\)))?)[ \t]*$""",
    re.MULTILINE,
)
_WORDS_IN_A_MESSAGE = 3


class Hidden(NamedTuple):
    start: int
    end: int
    closer: str = ""
    """What would close it, if it runs to the end of the text for lack of that."""


def find_hidden(lines: Sequence[str]) -> list[Hidden]:
    """What is hidden in these lines, as places in their text joined by newlines. They may overlap."""
    return list(_RenderedPage(lines).hidden()) if _may_hide("\n".join(lines)) else []


def _may_hide(text: str) -> bool:
    """A glance, which spares parsing a text whose only tags are placeholders, such as `<name>`."""
    if "<!" in text or "<?" in text or "]:" in text:
        return True
    tags = re.findall(r"<([A-Za-z][\w-]*+)(\s*+[A-Za-z_:])?", text)
    unrendered = (*_UNRENDERED_TAGS, *_UNRENDERED_BLOCKS)
    return any(attribute or name.lower() in unrendered for name, attribute in tags)


class _RenderedPage:
    def __init__(self, lines: Sequence[str]) -> None:
        self._lines = lines
        self._text = "\n".join(lines)
        self._starts = [0, *accumulate(len(line) + 1 for line in lines)]
        self._places: dict[str, list[int]] = {}
        self._element_ends: dict[str, dict[int, int]] = {}

    def hidden(self) -> Iterator[Hidden]:
        for stretch in stretches(self._lines):
            start, end = self._starts[stretch.first], self._starts[stretch.last + 1] - 1
            if self._text.find("]:", start, end) >= 0:
                yield from self._link_comments(stretch, end)
            if self._text.find("<", start, end) >= 0:
                yield from self._html(start, end, is_html=stretch.is_html)

    def _link_comments(self, stretch: Stretch, end: int) -> Iterator[Hidden]:
        """Link definitions that only carry words, as in `[//]: # (a comment)`."""
        for at in range(stretch.first, stretch.last + 1):
            found = _DEFINITION.match(self._text, self._starts[at], end)
            if found and self._is_comment(found):
                yield Hidden(*found.span("whole"))

    def _is_comment(self, definition: re.Match[str]) -> bool:
        label, title = definition["label"], definition["title"]
        # `[API]: v2 (2026-04-01)` is a fact with its date, and `[^1]: Text` a footnote.
        if label.startswith("^") or re.match(r"\(\d{4}-\d\d-\d\d[;)]", title or ""):
            return False
        leads_nowhere = definition["target"] in ("#", "<>", "//") or label == "//"
        if self._labels[label.lower()] > self._definitions[label.lower()]:  # A link uses it.
            return leads_nowhere and bool(title)
        return leads_nowhere or bool(title) or len(label.split()) >= _WORDS_IN_A_MESSAGE

    @cached_property
    def _labels(self) -> Counter[str]:
        return Counter(re.findall(r"\[([^\[\]]*)\]", self._text.lower()))

    @cached_property
    def _definitions(self) -> Counter[str]:
        return Counter(re.findall(r"\[([^\[\]]*)\]:", self._text.lower()))

    def _html(self, at: int, end: int, *, is_html: bool) -> Iterator[Hidden]:
        """The comments and hidden elements that start in a stretch."""
        while mark := _MARKUP.search(self._text, at, end):
            at = mark.end()
            if mark[0] != "<":
                at = mark.start() + 1 if is_html else self._after_code_span(mark, end)
            elif opening := _COMMENT_START.match(self._text, mark.start(), end):
                if comment := self._comment(opening, end, is_html=is_html):
                    yield comment
                    at = comment.end
            elif tag := _TAG.match(self._text, mark.start(), min(end, mark.start() + _LONGEST_TAG)):
                at = tag.end()
                if element := self._element(tag, end, is_html=is_html):
                    yield element

    def _after_code_span(self, mark: re.Match[str], end: int) -> int:
        """Where the code span that opens here ends. Without one, where the mark does."""
        closer = _first_from(self._backticks.get(mark[0], []), mark.end())
        return mark.end() if closer is None or closer >= end else closer + len(mark[0])

    @cached_property
    def _backticks(self) -> dict[str, list[int]]:
        places = defaultdict(list)
        for run in re.finditer("`+", self._text):
            places[run[0]].append(run.start())
        return places

    def _comment(self, opening: re.Match[str], end: int, *, is_html: bool) -> Hidden | None:
        closer = _COMMENT_ENDS[opening[0]]
        close = _first_from(self._places_of(closer), opening.start() + 2)
        if close is not None and close < end:
            return Hidden(opening.start(), close + len(closer))
        if not is_html:
            return None
        if end == len(self._text) and self._starts_a_line(opening.start()):
            return Hidden(opening.start(), end, closer)
        if closer != "-->":
            return Hidden(opening.start(), end)
        # Its list item or quote ended first. A bare `-->` is then text, so only another comment closes it.
        another = _first_from(self._places_of("<!--"), end)
        close = None if another is None else _first_from(self._places_of(closer), another)
        if close is None:
            return Hidden(opening.start(), len(self._text), "<!-- -->")
        return Hidden(opening.start(), close + len(closer))

    def _places_of(self, mark: str) -> list[int]:
        if mark not in self._places:
            self._places[mark] = [found.start() for found in re.finditer(re.escape(mark), self._text)]
        return self._places[mark]

    def _element(self, tag: re.Match[str], end: int, *, is_html: bool) -> Hidden | None:
        """The element that this tag opens, if it does not show. A mere mention of `<script>` opens none."""
        name, is_styled_away = tag["name"].lower(), _hides(tag["attributes"])
        is_unrendered = name in _UNRENDERED_TAGS or (is_html and name in _UNRENDERED_BLOCKS)
        if name in _EMPTY_TAGS or not (is_styled_away or is_unrendered):
            return None
        close = self._ends_of(name).get(tag.start())
        if close is not None and (close <= end or is_styled_away or self._starts_a_line(tag.start())):
            return Hidden(tag.start(), close)
        if not is_styled_away:
            return None
        return Hidden(tag.start(), len(self._text), f"</{name}>") if is_html else Hidden(tag.start(), end)

    def _ends_of(self, name: str) -> dict[int, int]:
        """Where each element of this name ends, by where it starts."""
        if not self._element_ends:
            opened: dict[str, list[int]] = defaultdict(list)
            self._element_ends = defaultdict(dict)
            for tag in re.finditer(r"<([A-Za-z][\w-]*+)|</([A-Za-z][\w-]*+)\s*>", self._text):
                if tag[1]:
                    opened[tag[1].lower()].append(tag.start())
                elif starts := opened[tag[2].lower()]:
                    self._element_ends[tag[2].lower()][starts.pop()] = tag.end()
        return self._element_ends[name]

    def _starts_a_line(self, at: int) -> bool:
        return at == 0 or self._text[at - 1] == "\n"


def _hides(attributes: str) -> bool:
    for name, value in re.findall(_ATTRIBUTE, attributes.lower()):
        styles = re.sub(r"""[\s"']|!important""", "", value).split(";") if name == "style" else []
        if name == "hidden" or any(re.fullmatch("|".join(_HIDING_STYLES), style) for style in styles):
            return True
    return False


def _first_from(places: Sequence[int], start: int) -> int | None:
    at = bisect_left(places, start)
    return places[at] if at < len(places) else None
