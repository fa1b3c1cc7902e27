"""Adding to a YAML file without touching a byte of what is there."""

import json
import re
from collections.abc import Container, Sequence
from itertools import count

from moh.base.text import insert_lines, split_lines
from moh.syntax.document import parse


class CannotInsert(Exception):
    """The file is written in a way that cannot be added to line by line."""


def extend(text: str, keys: Sequence[str], new: list[str]) -> str:
    """Add lines at the end of the block under `keys`, making the keys that are missing."""
    node = parse(text.lstrip("\ufeff"), "file.yml")
    for depth, key in enumerate(keys):
        if key not in node:
            return extend(text, keys[:depth], [f"{key}:", *indented(_nested(keys[depth + 1 :], new))])
        node = node[key]
    lines, start = split_lines(text.lstrip("\ufeff")), node.line if keys else 0
    if keys and re.search(r":\s*(?:\[\]|\{\})\s*$", lines[start - 1]):
        lines = split_lines(text)
        lines[start - 1] = re.sub(r" *(?:\[\]|\{\})", "", lines[start - 1])
        return extend("".join(lines), keys, new)
    body = [(number, line) for number, line in enumerate(lines, 1) if number > start and _has_content(line)]
    if not node:
        return insert_lines(
            text, start or len(lines), indented(new, _margin(lines[start - 1]) + 2 if keys else 0)
        )
    opens_block = not keys or re.search(r":\s*(?:&\S+\s*)?(?:#.*)?\s*$", lines[start - 1])
    if (
        not opens_block
        or node.is_list != new[0].startswith("-")
        or body[0][1].lstrip()[0] in "[{"
        or node.text
    ):
        raise CannotInsert
    margin, end = _margin(body[0][1]), start
    for number, line in body:
        if _margin(line) < margin or (node.is_list and _margin(line) == margin and line[margin] != "-"):
            break
        end = number
    spaced = any(not line.strip() for line in lines[start:end])
    return insert_lines(text, end, [""] * spaced + indented(new, margin))


def prepend(text: str, keys: Sequence[str], new: list[str]) -> str:
    """Add lines at the start of the list under `keys`."""
    start = parse(text.lstrip("\ufeff"), "file.yml").dig(".".join(keys)).line
    first = next(filter(_has_content, split_lines(text)[start:]), "")
    if not first.lstrip().startswith("-"):
        raise CannotInsert
    return insert_lines(text, start, indented(new, _margin(first)))


def indented(lines: Sequence[str], margin: int = 2) -> list[str]:
    return [" " * margin + line for line in lines]


def items(texts: Sequence[str]) -> list[str]:
    return [f"- {scalar(text)}" for text in texts]


def scalar(text: str) -> str:
    is_plain = re.fullmatch(r"[A-Za-z./][^#]*(?<![: ])", text) and ": " not in text
    return text if is_plain else json.dumps(text, ensure_ascii=False)


def unused(name: str, taken: Container[str]) -> str:
    return next(n for n in (name if i == 1 else f"{name}-{i}" for i in count(1)) if n not in taken)


def _nested(keys: Sequence[str], lines: list[str]) -> list[str]:
    return [f"{keys[0]}:", *indented(_nested(keys[1:], lines))] if keys else lines


def _has_content(line: str) -> bool:
    return bool(line.strip()) and not line.lstrip().startswith("#") and line.strip() not in ("---", "...")


def _margin(line: str) -> int:
    return len(line) - len(line.lstrip(" "))
