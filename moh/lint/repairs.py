"""The repairs that lose nothing: what a union merge doubled, and characters that mean nothing."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from moh.base.invisible import without_meaningless
from moh.base.text import split_lines
from moh.memory.markdown.blocks import blocks
from moh.memory.markdown.index_lines import parse_index_line
from moh.memory.markdown.layout import is_markdown, memory_file_at
from moh.memory.markdown.line import parse_line
from moh.syntax.markdown import Line, scan

_PAIR = re.compile(r"([\w-]+): +(\S.*)")
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_BEST_DATE = {"created": min, "updated": max}


class Leftover(NamedTuple):
    line: int
    message: str
    repair: dict[int, str | None]
    """The new text of each line, or None to delete it. Empty where a person must choose."""


def repaired(file: str, text: str) -> str:
    if not is_markdown(file):
        return text
    text = without_meaningless(text)
    repairs = {n: new for leftover in leftovers(file, scan(text)) for n, new in leftover.repair.items()}
    kept = []
    for number, line in enumerate(split_lines(text), 1):
        content = line.rstrip("\r\n")
        if (new := repairs.get(number, content)) is not None:
            kept.append(new + line[len(content) :])
    return "".join(kept)


def leftovers(file: str, lines: list[Line]) -> Iterator[Leftover]:
    """Find what a merge doubled in a file.

    Notes are a person's alone, and in a conflict both sides are still theirs to choose from.
    """
    memory_file = memory_file_at(file)
    if memory_file and memory_file.origin != "notes" and not any(line.kind == "conflict" for line in lines):
        yield from _doubled_keys(lines)
        yield from _doubled_lines(lines)


def _doubled_keys(lines: list[Line]) -> Iterator[Leftover]:
    kept: dict[str, tuple[str, int]] = {}
    for line, following in pairwise(lines):
        text = line.text.rstrip()
        if line.kind == "front" and text == "---" and following.kind == "front":
            kept.clear()  # Some tools stack one block of front matter on another.
        pair = _PAIR.fullmatch(text)
        if not pair or following.text[:1].isspace():
            continue
        key, value = pair.groups()
        if line.kind == "front" and key not in kept:
            kept[key] = (value, line.number)
        elif key in kept and (line.kind == "front" or _is_stray_key(lines, line, kept)):
            old, at = kept[key]
            best = _better(key, old, value)
            kept[key] = (best or old, at)
            message = f"`{key}` is in the front matter twice"
            if not best:
                yield Leftover(line.number, f"{message}, with different values; keep one", {})
                continue
            repair: dict[int, str | None] = {line.number: None}
            if best != old:
                repair[at] = f"{key}: {best}"
            if line.kind != "front" and following.kind == "rule":
                repair[following.number] = None
            yield Leftover(line.number, message, repair)


def _is_stray_key(lines: list[Line], line: Line, keys: dict[str, tuple[str, int]]) -> bool:
    """Whether a line below the front matter is a copy of one of its keys.

    Where two changes are close, a merge repeats all between them, down to the closing `---`.
    """
    for other in lines[line.number - 1 : line.number + len(keys)]:
        if other.kind == "code" or other.text.partition(":")[0] not in keys:
            return other.kind == "rule" and other.text.rstrip() == "---"
    return False


def _better(key: str, one: str, other: str) -> str | None:
    if key in _BEST_DATE and _DATE.fullmatch(one) and _DATE.fullmatch(other):
        return _BEST_DATE[key](one, other)
    return one if one == other else None


def _doubled_lines(lines: list[Line]) -> Iterator[Leftover]:
    first: dict[tuple[object, ...], int] = {}
    for block in blocks(lines):
        if block.shape != "item" or block.end_line > block.line or block.has_children or block.indent:
            continue
        earlier = first.setdefault((block.text.rstrip(), block.context), block.line)
        if earlier != block.line and _is_entry(block.text) and not _touches_comment(lines, block.line):
            yield Leftover(block.line, f"is the same as line {earlier}", {block.line: None})


def _is_entry(text: str) -> bool:
    """Whether a list item is a dated fact or a pointer.

    A step in a list may be meant twice. A dated fact or a pointer never is.
    """
    return bool(parse_line(text.rstrip())[1].date or parse_index_line(text.rstrip()).targets)


def _touches_comment(lines: list[Line], number: int) -> bool:
    return any(line.hidden or line.kind == "comment" for line in lines[max(number - 2, 0) : number + 1])
