"""Which lines of a Markdown file are what. By hand, as a parser library would cost a hook its speed."""

import re
from collections.abc import Iterator

from moh.base.hints import Literal, NamedTuple
from moh.base.patterns import lazy_pattern
from moh.base.text import bare_lines

LineKind = Literal["front", "fence", "code", "comment", "conflict", "heading", "rule", "blank", "text"]

FENCE = lazy_pattern(r"\s*(`{3,}(?=[^`]*$)|~{3,})")
HEADING = lazy_pattern(r" {0,3}(#{1,6})(?:\s+(.*))?$")
RULE = lazy_pattern(r" {0,3}([-*_=])(?:[ \t]*\1){2,}\s*$")
_CONFLICT = lazy_pattern(r"(?:<{7}|>{7}|\|{7})(?: |$)")
_KEY = lazy_pattern(r"""\s*["']?[\w -]+["']?\s*:""")
_STRUCTURE = frozenset("`~#-*_=<>|")
LINK_COMMENT = r" {0,3}\[[^\]]*\]: *(?:#|<>) +[(\"']"
"""The start of a line such as `[//]: # (a comment)`. Renderers differ on one that is not well formed."""
_MAY_HIDE = r"<[!?]|<[A-Za-z][\w-]*+[\s>]|\]:"
_MASK = "\0"


class Line(NamedTuple):
    number: int
    kind: LineKind
    text: str
    """What the rendered page shows of it, and so all that may be served. For a heading, the title."""
    level: int = 0
    """A heading's depth."""
    hidden: str = ""
    """What comments and hidden HTML on this line say."""
    closer: str = ""
    """On the last line, what would close a comment or hidden element that is still open."""
    is_masked: bool = False
    """Whether `text` lacks more than plain HTML comments."""


def scan(text: str, *, mask: bool = True) -> list[Line]:
    """One `Line` for each line of the text.

    Without `mask`, only plain HTML comments are left out. Facts' IDs come from that reading, so it is fixed.
    """
    raw = bare_lines(text)
    body = _front_matter_length(raw)
    lines = [
        Line(n, "conflict" if _is_marker(line) else "front", line) for n, line in enumerate(raw[:body], 1)
    ]
    may_hide = mask and ("<" in text or "]:" in text) and re.search(_MAY_HIDE, text)
    masked, closer = _masked(raw, body) if may_hide else (raw, "")
    for line in _body(raw, masked, body):
        if line.kind == "rule" and _is_underlined(lines, line):
            lines[-1] = lines[-1]._replace(kind="heading", level=1 if "=" in line.text else 2)
        lines.append(line)
    if closer:
        lines[-1] = lines[-1]._replace(closer=closer)
    return _without_unseen(lines) if mask and not text.isascii() else lines


def unclosed(lines: list[Line]) -> str | None:
    """The line that would close a code fence or comment still open at the end of the file."""
    fences = [line.text for line in lines if line.kind == "fence"]
    if len(fences) % 2 and (opening := FENCE.match(fences[-1])):
        return opening[1]
    return (lines[-1].closer or None) if lines else None


def _masked(raw: list[str], body: int) -> tuple[list[str], str]:
    """The lines with `_MASK` for each hidden character, and the closer that the last hidden thing lacks."""
    from moh.syntax.hidden import find_hidden  # Most files have no markup that could hide anything.

    text, pieces, at, closer = "\n".join(raw[body:]), [], 0, ""
    for hidden in sorted(find_hidden(raw[body:])):
        start, end = max(hidden.start, at), max(hidden.end, at)
        # A blank line gets a mask too, so that nothing is added in the middle of what is hidden.
        masks = (_MASK * (len(part) or 1) for part in text[start:end].split("\n") if start < end)
        pieces += [text[at:start], "\n".join(masks)]
        at, closer = end, closer or hidden.closer
    return [*raw[:body], *"".join([*pieces, text[at:]]).split("\n")], closer


def _without_unseen(lines: list[Line]) -> list[Line]:
    from moh.base.invisible import without_unseen

    shown = []
    for line in lines:
        text = without_unseen(line.text)
        shown.append(line if text == line.text else line._replace(text=text, is_masked=True))
    return shown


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


def _body(raw: list[str], masked: list[str], start: int) -> Iterator[Line]:
    fence, in_comment, side = "", False, ""
    for number, line in enumerate(raw[start:], start + 1):
        stripped, is_last = line.strip(), number == len(raw)
        shown = [(0, len(line) + 1)]
        if stripped[:1] in _STRUCTURE and (_CONFLICT.match(line) or (side and line == "=======")):
            side = line[0].strip(">")
            found = Line(number, "conflict", line)
        elif side == "|":  # What the file said before either side changed it.
            found, shown = Line(number, "comment", ""), []
        elif fence:
            closes = stripped.startswith(fence) and not stripped.strip(fence[0])
            fence = "" if closes else fence
            found = Line(number, "fence" if closes else "code", line)
        elif not in_comment and stripped[:1] in "`~" and (opening := FENCE.match(line)):
            fence = opening[1]
            found = Line(number, "fence", line)
        elif in_comment or "<!--" in line:
            was_in_comment = in_comment
            shown, hidden, in_comment = _split_comments(line, in_comment)
            visible = "".join(line[start:end] for start, end in shown)
            found = _classify(number, visible) if visible.strip() else Line(number, "comment", "")
            if was_in_comment and found.kind == "heading":
                found = Line(number, "text", visible)
            found = found._replace(hidden=hidden)
        else:
            found = _classify(number, line)
        if masked is not raw and found.kind != "conflict":
            found = _less_hidden(found, line, masked[number - 1], shown)
        yield found._replace(closer="-->") if in_comment and is_last else found


def _less_hidden(found: Line, raw: str, masked: str, outside_comments: list[tuple[int, int]]) -> Line:
    """The line without what is hidden outside its plain comments."""
    if found.kind == "text" and re.match(LINK_COMMENT, found.text):
        masked = _MASK * len(raw)
    if masked == raw:
        return found
    kept = "".join(masked[start:end] for start, end in outside_comments)
    if _MASK not in kept:
        return found
    written = "".join(raw[start:end] for start, end in outside_comments)
    lost = "".join(character for character, mark in zip(written, kept, strict=False) if mark == _MASK)
    hidden = f"{found.hidden} {lost.removeprefix('<!--').removesuffix('-->')}".strip()
    visible = kept.replace(_MASK, "")
    if not visible.strip():
        found = Line(found.number, "comment", "")
    elif found.kind in ("code", "fence"):
        found = found._replace(text=visible)
    else:
        found = _classify(found.number, visible)
    return found._replace(hidden=hidden, is_masked=True)


def _classify(number: int, line: str) -> Line:
    first = line.lstrip()[:1]
    if not first:
        return Line(number, "blank", "")
    if first == "#" and (heading := HEADING.match(line)):
        return Line(
            number, "heading", re.sub(r"\s#+$", "", (heading[2] or "").strip()).strip(), len(heading[1])
        )
    return Line(number, "rule" if first in _STRUCTURE and RULE.match(line) else "text", line)


def _split_comments(line: str, in_comment: bool) -> tuple[list[tuple[int, int]], str, bool]:
    """The parts of a line outside HTML comments, what those say, and whether one is open at its end."""
    visible, hidden, at = [], [], 0
    markup = re.compile(r"`[^`]*`|<!--")
    while at < len(line):
        if in_comment:
            end = line.find("-->", at)
            hidden.append(line[at:end] if end >= 0 else line[at:])
            at, in_comment = (end + 3, False) if end >= 0 else (len(line), True)
        elif found := markup.search(line, at):
            in_comment = found[0] == "<!--"
            visible.append((at, found.start() if in_comment else found.end()))
            at = found.end()
        else:
            visible.append((at, len(line)))
            break
    return visible, " ".join(hidden).strip(), in_comment


def _is_underlined(before: list[Line], rule: Line) -> bool:
    """Whether `rule` makes a heading of the line before it, as `===` or `---` does of a lone one."""
    if not before or before[-1].kind != "text" or len(set(rule.text.strip())) > 1:
        return False
    alone = len(before) < 2 or before[-2].kind != "text"
    return alone and rule.text.strip()[0] in "=-" and not re.match(r"\s|[-*+>|]|\d+[.)] ", before[-1].text)
