"""Adding moh's block to a YAML or TOML config as text, so that comments, order and indents are kept."""

import re
import textwrap
import tomllib
from collections.abc import Sequence
from typing import Any

from ruamel.yaml.comments import CommentedMap

from moh.base.errors import MohError
from moh.base.text import split_lines
from moh.syntax.marked_block import HASH_BLOCK
from moh.syntax.yaml import load_yaml


class LayoutError(MohError):
    """A config that is valid, but cannot take more lines."""

    def __init__(self, name: str) -> None:
        super().__init__(f"{name} is laid out in a way that moh cannot add to; make it run `moh check`")


def add_to_yaml(text: str, name: str, keys: Sequence[str], entry: str) -> str:
    """Put `entry` last in the list or mapping at `keys`, making whichever keys are missing."""
    if HASH_BLOCK.found_in(text):
        return text
    lines = split_lines(text)
    node, line = load_yaml(text, name), -1
    missing = list(keys)
    while missing and isinstance(node, CommentedMap) and missing[0] in (node.lc.data or ()):
        key = missing.pop(0)
        node, line = node[key], node.lc.key(key)[0]
    if node == []:
        lines[line] = re.sub(r" *\[\]", "", lines[line], count=1)
    body = entry
    for key in reversed(missing):
        body = f"{key}:\n{textwrap.indent(body, '  ')}"
    after, indent = _end_of_children(lines, line)
    new = HASH_BLOCK.put("".join(lines), body, after=after, indent=indent)
    if not _only_adds(text, new, keys, entry):
        raise LayoutError(name)
    return new


def add_to_toml(text: str, name: str, tables: str) -> str:
    new = HASH_BLOCK.put(text, tables)
    try:
        tomllib.loads(new)
    except (tomllib.TOMLDecodeError, RecursionError):
        raise LayoutError(name) from None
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


def _end_of_children(lines: list[str], key_line: int) -> tuple[int, int]:
    """How many lines there are up to the last child of a key, and the children's indent. -1 is the top."""
    depth = _indent(lines[key_line]) if key_line >= 0 else -1
    children = []
    for number, line in enumerate(lines[key_line + 1 :], key_line + 1):
        if _is_content(line) and line.rstrip() not in ("---", "..."):
            if _depth(line) <= depth:
                break
            children.append(number)
        elif children and line.strip() and _indent(line) > _indent(lines[children[0]]):
            children.append(number)  # It looks like a comment, and may be the end of a block of text.
    if not children:
        return (key_line + 1, depth + 2) if key_line >= 0 else (len(lines), 0)
    return children[-1] + 1, _indent(lines[children[0]])


def _only_adds(old: str, new: str, keys: Sequence[str], entry: str) -> bool:
    """Flow style, anchors and the like defeat splicing by line, so the result is read back."""
    try:
        return bool(_plain(new) == _merged(_plain(old), keys, _plain(entry)))
    except (MohError, TypeError):
        return False


def _merged(node: Any, keys: Sequence[str], entry: Any) -> Any:
    if keys:
        node = {**(node or {})}
        return {**node, keys[0]: _merged(node.get(keys[0]), keys[1:], entry)}
    return [*(node or []), *entry] if isinstance(entry, list) else {**(node or {}), **entry}


def _plain(text: str) -> Any:
    def unwrap(node: Any) -> Any:
        if isinstance(node, dict):
            return {key: unwrap(value) for key, value in node.items()}
        return [unwrap(item) for item in node] if isinstance(node, list) else node

    return unwrap(load_yaml(text, "the config"))


def _is_content(line: str) -> bool:
    return line.strip()[:1] not in ("", "#")


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _depth(line: str) -> int:
    """A list's items may stand level with their key, and are below it all the same."""
    return _indent(line) + line.lstrip().startswith(("- ", "-\n", "-\r"))
