"""Adding to a YAML or TOML config as text, so that comments, order and indents are kept.

Flow style, anchors and the like defeat adding by line, so what was added is read back.
"""

import json
import re
import tomllib
from collections.abc import Container, Sequence
from typing import Any, NamedTuple

from ruamel.yaml.comments import CommentedMap, TaggedScalar

from moh.base.errors import MohError
from moh.base.text import insert_lines, split_lines
from moh.syntax.jsonc import value_at
from moh.syntax.marked_block import HASH_BLOCK
from moh.syntax.yaml import load_main_document

_BOM = "\ufeff"
_DOCUMENT_MARKS = ("---", "...")
_TOP = -1
"""Stands for the line of a key, where the place is the top of the document."""


class CannotInsert(MohError):
    """A file that is valid, but laid out in a way that cannot take more lines."""


class _Insertion(NamedTuple):
    """Where new lines go."""

    text: str
    """The file, less the `[]` of an empty list that is to be filled."""
    lines: list[str]
    """The new lines, under whichever keys were missing."""
    after: int
    indent: int
    spaced: bool
    """Whether blank lines set apart the entries that are there."""


def extend(text: str, keys: Sequence[str], new: list[str]) -> str:
    """Put lines last in the list or mapping at `keys`, making whichever keys are missing."""
    document = load_main_document(text, "the config")
    node, _, missing = _descend(document, keys)
    if missing and isinstance(node, dict) and missing[0] in node:
        raise CannotInsert  # It came through `<<`, and writing it out would hide what it brings.
    place = _last_under(text, document, keys, new, empty=("[]", "{}"))
    gap = [""] if place.spaced else []
    extended = insert_lines(place.text, place.after, gap + indented(place.lines, place.indent))
    # Only this place is compared: if it has an anchor, its aliases rightly gain the lines too.
    try:
        wanted = _merged(value_at(_plain(document), tuple(keys)), (), _read("\n".join(new)))
        found = value_at(_read(extended), tuple(keys))
    except (MohError, TypeError):
        raise CannotInsert from None
    if type(found) is not type(wanted) or len(found) != len(wanted):
        raise CannotInsert
    return extended


def prepend(text: str, keys: Sequence[str], new: list[str]) -> str:
    """Put lines first in the list at `keys`."""
    _, key_line, missing = _descend(load_main_document(text, "the config"), keys)
    first = next(filter(_is_content, split_lines(text)[key_line + 1 :]), "")
    if missing or not first.lstrip().startswith("-"):
        raise CannotInsert
    return insert_lines(text, key_line + 1, indented(new, _indent(first)))


def add_to_yaml(text: str, name: str, keys: Sequence[str], entry: str) -> str:
    """Put `entry` where `extend` would, as a block between moh's markers that can be taken out again."""
    if HASH_BLOCK.found_in(text):
        return text
    document = load_main_document(text, name)
    place = _last_under(text, document, keys, entry.splitlines(), empty=("[]",))
    new = HASH_BLOCK.put(place.text, "\n".join(place.lines), after=place.after, indent=place.indent)
    try:
        only_adds = _read(new) == _merged(_plain(document), keys, _read(entry))
    except (MohError, TypeError):
        only_adds = False
    if not only_adds:
        raise _no_room(name)
    return new


def add_to_toml(text: str, name: str, tables: str) -> str:
    new = HASH_BLOCK.put(text, tables)
    try:
        tomllib.loads(new)
    except (tomllib.TOMLDecodeError, RecursionError):
        raise _no_room(name) from None
    return new


def remove_from_yaml(text: str) -> str:
    """Take the block out, except for keys of it under which the user has since put entries."""
    lines = split_lines(text)
    span = HASH_BLOCK.span(lines)
    if span is None:
        return text
    following = next((line for line in lines[span.stop :] if _is_content(line)), "")
    parents = [line for line in lines[span] if _is_content(line) and _depth(line) < _depth(following)]
    if parents:
        return "".join(lines[: span.start] + parents + lines[span.stop :])
    return HASH_BLOCK.remove(text)


def indented(lines: Sequence[str], margin: int = 2) -> list[str]:
    return [" " * margin + line if line else "" for line in lines]


def items(texts: Sequence[str]) -> list[str]:
    """The lines of a YAML list of these strings."""
    return [f"- {scalar(text)}" for text in texts]


def scalar(text: str) -> str:
    """A string as YAML, quoted only where it needs to be."""
    is_plain = re.fullmatch(r"[A-Za-z./][^#]*(?<![: ])", text) and ": " not in text
    return text if is_plain else json.dumps(text, ensure_ascii=False)


def unused(name: str, taken: Container[str]) -> str:
    """A key that is not taken: `name`, else `name-2`, and so on."""
    candidate, number = name, 1
    while candidate in taken:
        number += 1
        candidate = f"{name}-{number}"
    return candidate


def _no_room(name: str) -> CannotInsert:
    return CannotInsert(f"{name} is laid out in a way that moh cannot add to; make it run `moh check`")


def _descend(node: Any, keys: Sequence[str]) -> tuple[Any, int, list[str]]:
    """Follow the keys that are written out. Returns the value reached, its key's line, and the keys left."""
    key_line, missing = _TOP, list(keys)
    while missing and isinstance(node, CommentedMap) and missing[0] in (node.lc.data or ()):
        key = missing.pop(0)
        node, key_line = node[key], node.lc.key(key)[0]
    return node, key_line, missing


def _last_under(
    text: str, document: Any, keys: Sequence[str], new: list[str], *, empty: Sequence[str]
) -> _Insertion:
    """Find the end of the block at `keys`. `empty` has the forms of an empty value that may make way."""
    bom = _BOM if text.startswith(_BOM) else ""
    lines = split_lines(text.removeprefix(bom))
    node, key_line, missing = _descend(document, keys)
    if node in ([], {}) and key_line != _TOP:
        for brackets in empty:
            lines[key_line] = re.sub(f" *{re.escape(brackets)}", "", lines[key_line], count=1)
    for key in reversed(missing):
        new = [f"{key}:", *indented(new)]
    after, indent = _end_of_children(lines, key_line)
    spaced = bool(node) and any(not line.strip() for line in lines[key_line + 1 : after])
    return _Insertion(bom + "".join(lines), new, after, indent, spaced)


def _end_of_children(lines: list[str], key_line: int) -> tuple[int, int]:
    """How many lines there are up to the last child of a key, and the children's indent."""
    depth = _indent(lines[key_line]) if key_line != _TOP else -1
    children = []
    for number, line in enumerate(lines[key_line + 1 :], key_line + 1):
        if _is_content(line) and line.strip() not in _DOCUMENT_MARKS:
            if _depth(line) <= depth:
                break
            children.append(number)
        elif children and line.strip() and _indent(line) > _indent(lines[children[0]]):
            children.append(number)  # It looks like a comment, and may be the end of a block of text.
    if not children:
        return (key_line + 1, depth + 2) if key_line != _TOP else (len(lines), 0)
    return children[-1] + 1, _indent(lines[children[0]])


def _merged(node: Any, keys: Sequence[str], entry: Any) -> Any:
    """What `node` would be with `entry` added at `keys`."""
    if keys:
        node = {**(node or {})}
        return {**node, keys[0]: _merged(node.get(keys[0]), keys[1:], entry)}
    return [*(node or []), *entry] if isinstance(entry, list) else {**(node or {}), **entry}


def _read(text: str) -> Any:
    return _plain(load_main_document(text, "the config"))


def _plain(node: Any) -> Any:
    """A document in plain values, which compare by content."""
    if isinstance(node, dict):
        return {key: _plain(value) for key, value in node.items()}
    if isinstance(node, list):
        return [_plain(item) for item in node]
    return node.value if isinstance(node, TaggedScalar) else node


def _is_content(line: str) -> bool:
    return line.strip()[:1] not in ("", "#")


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _depth(line: str) -> int:
    """A line's indent, plus one for a list's item, which is below its key even when level with it."""
    return _indent(line) + line.lstrip().startswith(("- ", "-\n", "-\r"))
