"""Markdown as anyone writes it, cut into the pieces that can be facts."""

import re
from collections.abc import Iterator

from moh.base.hints import NamedTuple
from moh.base.patterns import lazy_pattern
from moh.base.text import shorten
from moh.memory.fact import Shape
from moh.syntax.markdown import Line

BULLET = lazy_pattern(r"(\s*)([-*+•]|\d{1,9}[.)])(?:\s+|$)")
# A union merge of two new files can leave the second one's front matter in the body.
_STRAY_KEY = lazy_pattern(r"(?:type|topic|created|updated): *[\w-]+\s*$")
ENDS_WITH_META = r"\(\d{4}-\d\d-\d\d(?:;.*)?\)\s*$"
_LONGEST_CONTEXT = 150


class Block(NamedTuple):
    shape: Shape
    text: str
    context: tuple[str, ...]
    """The headings above it, then its parent bullet, its list's lead-in or its table's header."""
    line: int
    end_line: int
    indent: int = 0
    has_children: bool = False


def blocks(lines: list[Line]) -> list[Block]:
    """Cut lines into blocks, each with the headings and the parent bullet above it."""
    found: list[Block] = []
    headings: list[tuple[int, str]] = []
    parents: list[int] = []
    header = lead_in = ""
    for block, level in _pieces(lines):
        if block.shape == "heading":
            headings = [heading for heading in headings if heading[0] < level]
        while parents and (block.shape == "heading" or found[parents[-1]].indent >= block.indent):
            parents.pop()
        if block.shape == "row" and level:
            header = block.text
            continue
        header = header if block.shape == "row" else ""
        if parents:
            found[parents[-1]] = found[parents[-1]]._replace(has_children=True)
        if not parents and block.shape not in ("item", "code"):
            lead_in = ""
        nearest = header or (found[parents[-1]].text if parents else lead_in)
        found.append(_placed(block, headings, nearest) if headings or nearest else block)
        if block.shape == "heading":
            headings.append((level, block.text))
        elif block.shape == "item":
            parents.append(len(found) - 1)
        elif block.shape == "paragraph" and not parents and block.text.rstrip("*_ ").endswith((":", "：")):
            lead_in = block.text.rpartition(". ")[2].strip()
    return found


def _placed(block: Block, headings: list[tuple[int, str]], nearest: str) -> Block:
    above = [*(title for _, title in headings), nearest]
    context = tuple([shorten(part, _LONGEST_CONTEXT) for part in above if part])
    return Block(block.shape, block.text, context, block.line, block.end_line, block.indent)


def _pieces(lines: list[Line]) -> Iterator[tuple[Block, int]]:
    """Blocks without their context, each with its level: a heading's depth, or 1 for a table's header."""
    at = 0
    while at < len(lines):
        line, end = lines[at], at + 1
        if _is_plain_item(lines, at):
            yield Block("item", line.text[2:], (), line.number, end), 0
            at = end
            continue
        text = _outside_blockquote(line.text)
        indent = len(text[: len(text) - len(text.lstrip())].expandtabs(4))
        if line.kind == "fence":
            end = next((n + 1 for n in range(end, len(lines)) if lines[n].kind == "fence"), len(lines))
            code = " ".join(inner.text for inner in lines[at:end] if inner.kind == "code")
            yield Block("code", code, (), line.number, end, indent), 0
        elif line.kind not in ("text", "heading") or _STRAY_KEY.match(text) or not text.strip():
            pass
        elif line.kind == "heading":
            yield Block("heading", line.text, (), line.number, line.number), line.level
        elif _is_row(text):
            if not _is_table_rule(text):
                is_header = end < len(lines) and _is_table_rule(_outside_blockquote(lines[end].text))
                yield Block("row", _cells(text), (), line.number, line.number, indent), int(is_header)
        else:
            while end < len(lines) and _continues(lines[end - 1], lines[end]):
                end += 1
            bullet = BULLET.match(text)
            words = [
                text[bullet.end() :] if bullet else text,
                *(_outside_blockquote(more.text) for more in lines[at + 1 : end]),
            ]
            yield Block("item" if bullet else "paragraph", " ".join(words), (), line.number, end, indent), 0
        at = end


def _is_plain_item(lines: list[Line], at: int) -> bool:
    """Whether a line is an item of one line, with another below it. Most are, and need no more reading."""
    line = lines[at]
    if line.kind != "text" or not line.text.startswith("- ") or line.text[2:3].isspace():
        return False
    return at + 1 < len(lines) and lines[at + 1].text.startswith("- ")


def _continues(previous: Line, line: Line) -> bool:
    """Whether a line belongs to the same paragraph or item as the one before it."""
    text = _outside_blockquote(line.text)
    if line.kind != "text" or not text.strip():
        return False
    if BULLET.match(text) or _is_row(text) or _STRAY_KEY.match(text):
        return False
    if line.text.startswith(">") != previous.text.startswith(">") and not text[0].isspace():
        return False
    # A date in brackets ends a fact, unless what follows is indented under it.
    return text[0].isspace() or not re.search(ENDS_WITH_META, previous.text[-2000:])


def _outside_blockquote(text: str) -> str:
    return re.sub(r"^(?:> ?)+", "", text) if text.startswith(">") else text


def _is_row(text: str) -> bool:
    return text.lstrip().startswith("|")


def _is_table_rule(text: str) -> bool:
    return "-" in text and "|" in text and not text.strip("|-: \t")


def _cells(row: str) -> str:
    return " | ".join(filter(None, (cell.strip() for cell in re.split(r"(?<!\\)\|", row))))
