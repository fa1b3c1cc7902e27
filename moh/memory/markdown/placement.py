"""Where in a file a new line goes, and how old ones come out. No other line changes."""

import re
from collections.abc import Iterable, Mapping, Sequence

from moh.base.hints import NamedTuple
from moh.base.text import insert_lines, split_lines
from moh.language.dates import readings
from moh.language.terms import terms
from moh.memory.fact import Fact
from moh.memory.markdown.blocks import BULLET, Block, blocks
from moh.memory.markdown.index_lines import NEW_INDEX, title_of
from moh.syntax.markdown import Line, scan, unclosed


class _Section(NamedTuple):
    title: str | None
    """None for what comes before the first heading, the file's own title aside."""
    start: int
    end: int


def new_topic(topic: str, type: str, date: str) -> str:
    return f"---\ntype: {type}\ncreated: {date}\nupdated: {date}\n---\n\n# {title_of(topic)}\n"


def add_to_topic(text: str, *items: str) -> str:
    """Add each item under the heading that has most to do with it, or else ahead of all headings."""
    lines = scan(text)
    titles = {section: set(terms(section.title or "")) for section in _sections(lines)}
    placed: dict[_Section, list[str]] = {}
    for item in items:
        placed.setdefault(_best_section(titles, item), []).append(item)
    found = blocks(lines)
    for section in sorted(placed, key=lambda section: (-section.start, -section.end)):  # Lower lines first.
        text = _add(text, lines, found, section, [], placed[section])
    return text


def add_to_index(text: str, items: Sequence[str], type: str) -> str:
    """Add items under the heading for their type, which is made unless the index is one plain list."""
    text = text or NEW_INDEX
    lines = scan(text)
    sections, found = _sections(lines), blocks(lines)
    for section in sections:
        if re.match(rf"(?i)\W*{type}s?\b", section.title or ""):
            return _add(text, lines, found, section, [], items)
    if len(sections) == 1 and any(block.shape == "item" for block in found):
        return _add(text, lines, found, sections[0], [], items)
    return add_section(text, [f"## {type.capitalize()}"], items)


def add_section(text: str, heading: list[str], items: Sequence[str]) -> str:
    lines = scan(text)
    return _add(text, lines, [], _Section(None, len(lines), len(lines)), heading, items)


def add_ahead_of_headings(text: str, items: Sequence[str]) -> str:
    lines = scan(text)
    return _add(text, lines, blocks(lines), _sections(lines)[0], [], items)


def is_spent(text: str) -> bool:
    """Whether nothing but front matter is left."""
    return all(line.kind in ("front", "blank") for line in scan(text))


def touch(text: str, date: str) -> str:
    """Move the front matter's `updated:` value on to this date, in place."""
    raw = split_lines(text)
    for line in scan(text):
        if line.kind != "front":
            break
        found = re.match(r"""(?i)(["']?updated["']?\s*:\s*["']?)([^"'#\r\n]*[^"'#\s])""", line.text)
        if found and min(readings(found[2]), default="") < date:
            raw[line.number - 1] = f"{found[1]}{date}{raw[line.number - 1][found.end() :]}"
    return "".join(raw)


def without(text: str, facts: Iterable[Fact]) -> str:
    """The text less the lines of facts that were read from it."""
    dropped = {number for fact in facts for number in range(fact.line, fact.end_line + 1)}
    return "".join(line for number, line in enumerate(split_lines(text), 1) if number not in dropped)


def _sections(lines: list[Line]) -> list[_Section]:
    headings = [line for line in lines if line.kind == "heading"]
    if headings and headings[0].level == 1:
        is_title = not any(line.kind == "text" for line in lines[: headings[0].number])
        if is_title:
            headings.pop(0)
    starts = [0, *(heading.number - 1 for heading in headings), len(lines)]
    return list(map(_Section, [None, *(heading.text for heading in headings)], starts, starts[1:]))


def _best_section(titles: Mapping[_Section, set[str]], item: str) -> _Section:
    subject = set(terms(item)) if len(titles) > 1 else set()

    def fit(section: _Section) -> float:
        words = titles[section]
        shared = sum(not word.isdigit() for word in subject & words)
        return shared / len(words) if shared * 3 >= len(words) > 0 else 0

    return max(titles, key=fit)


def _add(
    text: str,
    lines: list[Line],
    found: list[Block],
    section: _Section,
    heading: list[str],
    new: Sequence[str],
) -> str:
    """Add items at the end of a section: in its last list if it has one, and otherwise set apart."""
    filled = [line.number for line in lines[: section.end] if line.kind != "blank"]
    after = filled[-1] if filled else 0
    items = [b for b in found if section.start < b.line <= section.end and (b.shape == "item" or b.indent)]
    # The end of the last list, unless a comment opens on it.
    if items and not any(li.hidden or li.kind == "comment" for li in lines[items[-1].line - 1 : after]):
        after = items[-1].end_line
    bullets = (BULLET.match(lines[block.line - 1].text) for block in reversed(items) if not block.indent)
    marker = next((bullet[2] for bullet in bullets if bullet), "")
    ends_the_file = after >= max(filled[-1:], default=0) and section.end == len(lines)
    closer = unclosed(lines) if ends_the_file else None
    joins_list = marker in ("-", "*", "+") and after == items[-1].end_line and not closer
    added = [closer] if closer else []
    if after and not joins_list:
        added.append("")
    added += [*heading, *(f"{marker if joins_list else '-'} {item}" for item in new)]
    if after < len(lines) and lines[after].kind != "blank":
        added.append("")
    return insert_lines(text, after, added)
