"""The outline of a YAML file: its nested keys, with lists and all else left as text.

It says what a Taskfile names where a YAML library would cost a hook more than all its other work.
"""

import re
from textwrap import dedent
from typing import Any

_KEY = re.compile(r"""(?:"([^"]*)"|'([^']*)'|([^\s"'\[{<].*?)) *:(?:[ \t]+|$)(.*)""")
_COMMENT = re.compile(r"(?:^|\s)#.*")
_ANCHOR = re.compile(r"^&\S+\s*")


def outline(text: str, depth: int) -> dict[str, Any]:
    """The keys of a block map, down to a depth. Raises ValueError for text of any other shape."""
    entries: dict[str, list[str]] = {}
    lines: list[str] = []
    said = [line for line in text.split("\n") if line.strip() and not line.lstrip().startswith("#")]
    for line in dedent("\n".join(said)).splitlines():
        if entries and line.startswith((" ", "- ")):
            lines.append(line)
        elif key := _KEY.fullmatch(line):
            lines = entries[key[1] or key[2] or key[3]] = [_ANCHOR.sub("", _COMMENT.sub("", key[4]))]
        elif not line.startswith("---"):
            raise ValueError(f"not a plain key: {line}")
    return {name: _value(first, rest, depth - 1) for name, (first, *rest) in entries.items()}


def _value(first: str, rest: list[str], depth: int) -> Any:
    is_map = rest and not first.strip() and not rest[0].lstrip().startswith("- ")
    if is_map and depth:
        try:
            return outline("\n".join(rest), depth)
        except ValueError:
            pass  # Left as text, which a caller that needs a map takes as a reason for doubt.
    return "\n".join(line.strip() for line in (first, *rest)).strip().strip("\"'")
