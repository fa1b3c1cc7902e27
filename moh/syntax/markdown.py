"""Which lines of a Markdown file are what. By hand, as a parser library would cost a hook its speed."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from moh.base.text import split_lines

LineKind = Literal["front", "fence", "code", "comment", "conflict", "heading", "rule", "blank", "text"]

_FENCE = re.compile(r"\s*(`{3,}(?=[^`]*$)|~{3,})")
_HEADING = re.compile(r" {0,3}(#{1,6})(?:\s+(.*))?$")
_RULE = re.compile(r" {0,3}([-*_=])(?:[ \t]*\1){2,}\s*$")
_CONFLICT = re.compile(r"(?:<{7}|>{7}|\|{7})(?: |$)")
_KEY = re.compile(r"""\s*["']?[\w -]+["']?\s*:""")
_STRUCTURE = frozenset("`~#-*_=<>|")
_IN_COMMENT = -1
"""The `level` of a line at whose end a comment is still open."""


class Line(NamedTuple):
    number: int
    kind: LineKind
    text: str
    """Without its line end and HTML comments. For a heading, the title alone."""
    level: int = 0
    """A heading's depth."""
    hidden: str = ""
    """What HTML comments on this line say."""


def scan(text: str) -> list[Line]:
    """One `Line` for each line of the text."""
    raw = [line.rstrip("\r\n") for line in split_lines(text)]
    body = _front_matter_length(raw)
    lines = [
        Line(n, "conflict" if _is_marker(line) else "front", line) for n, line in enumerate(raw[:body], 1)
    ]
    for line in _body(raw, body):
        if line.kind == "rule" and _is_underlined(lines, line):
            lines[-1] = lines[-1]._replace(kind="heading", level=1 if "=" in line.text else 2)
        lines.append(line)
    return lines


def unclosed(lines: list[Line]) -> str | None:
    """The line that would close a code fence or comment still open at the end of the file."""
    fences = [line.text for line in lines if line.kind == "fence"]
    if len(fences) % 2 and (opening := _FENCE.match(fences[-1])):
        return opening[1]
    return "-->" if lines and lines[-1].level == _IN_COMMENT else None


def _is_marker(line: str) -> bool:
    return line == "=======" or bool(_CONFLICT.match(line))


def _front_matter_length(raw: list[str]) -> int:
    """How many lines at the top are front matter.

    Some tools stack a second block on the first, so blocks are taken for as long as they come.
    """
    end = 0
    while True:
        start = next((n for n in range(end, len(raw)) if raw[n].strip()), None)
        if start is None or raw[start].rstrip() != "---":
            return end
        close = next((n for n in range(start + 1, len(raw)) if raw[n].rstrip() in ("---", "...")), None)
        block = [line for line in raw[start + 1 : close] if line.strip() and not _is_marker(line)]
        first = next((line for line in block if not line.startswith("#")), "key:")
        if close is None or not _KEY.match(first) or first.lstrip().startswith("- "):
            return end
        end = close + 1


def _body(raw: list[str], start: int) -> Iterator[Line]:
    fence, in_comment, side = "", False, ""
    for number, line in enumerate(raw[start:], start + 1):
        stripped = line.strip()
        if stripped[:1] in _STRUCTURE and (_CONFLICT.match(line) or (side and line == "=======")):
            side = line[0].strip(">")
            yield Line(number, "conflict", line, _IN_COMMENT if in_comment else 0)
        elif side == "|":  # What the file said before either side changed it.
            yield Line(number, "comment", "")
        elif fence:
            closes = stripped.startswith(fence) and not stripped.strip(fence[0])
            fence = "" if closes else fence
            yield Line(number, "fence" if closes else "code", line)
        elif not in_comment and stripped[:1] in "`~" and (opening := _FENCE.match(line)):
            fence = opening[1]
            yield Line(number, "fence", line)
        elif in_comment or "<!--" in line:
            was_in_comment = in_comment
            visible, hidden, in_comment = _split_comments(line, in_comment)
            found = _classify(number, visible) if visible.strip() else Line(number, "comment", "")
            if was_in_comment and found.kind == "heading":
                found = Line(number, "text", visible)
            if in_comment and number == len(raw):
                found = found._replace(level=_IN_COMMENT)
            yield found._replace(hidden=hidden)
        else:
            yield _classify(number, line)


def _classify(number: int, line: str) -> Line:
    first = line.lstrip()[:1]
    if not first:
        return Line(number, "blank", "")
    if first == "#" and (heading := _HEADING.match(line)):
        return Line(
            number, "heading", re.sub(r"\s#+$", "", (heading[2] or "").strip()).strip(), len(heading[1])
        )
    return Line(number, "rule" if first in _STRUCTURE and _RULE.match(line) else "text", line)


def _split_comments(line: str, in_comment: bool) -> tuple[str, str, bool]:
    """What a line shows, what it hides, and whether a comment is open at its end. Code spans hide nothing."""
    visible, hidden, at = [], [], 0
    markup = re.compile(r"`[^`]*`|<!--")
    while at < len(line):
        if in_comment:
            end = line.find("-->", at)
            hidden.append(line[at:end] if end >= 0 else line[at:])
            at, in_comment = (end + 3, False) if end >= 0 else (len(line), True)
        elif found := markup.search(line, at):
            in_comment = found[0] == "<!--"
            visible.append(line[at : found.start() if in_comment else found.end()])
            at = found.end()
        else:
            visible.append(line[at:])
            break
    return "".join(visible), " ".join(hidden).strip(), in_comment


def _is_underlined(before: list[Line], rule: Line) -> bool:
    """Whether `rule` makes a heading of the line before it, as `===` or `---` does of a lone one."""
    if not before or before[-1].kind != "text" or len(set(rule.text.strip())) > 1:
        return False
    alone = len(before) < 2 or before[-2].kind != "text"
    return alone and rule.text.strip()[0] in "=-" and not re.match(r"\s|[-*+>|]|\d+[.)] ", before[-1].text)
