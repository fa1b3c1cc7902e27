"""The keys at the top of a Markdown file."""

import re

from moh.syntax.markdown import Line

_KEY_AND_VALUE = r"""\s*["']?(\w[\w -]*?)["']?\s*:(.*)"""


def front_matter(lines: list[Line]) -> dict[str, tuple[str, Line]]:
    """Each key, however deep or oddly spelt, with its value and line. Much of this YAML is invalid."""
    found: dict[str, tuple[str, Line]] = {}
    key, depth = None, 0
    for line in lines:
        if line.kind not in ("front", "conflict"):
            break
        indent = len(line.text) - len(line.text.lstrip())
        pair = re.match(_KEY_AND_VALUE, line.text[:2000])
        is_nested = indent > depth or line.text.startswith("- ")
        if key and is_nested and (found[key][0] or not pair):  # The value goes on.
            found[key] = (f"{found[key][0]} {line.text.strip()}"[:2000].lstrip(), found[key][1])
        elif pair and line.kind == "front":
            key, depth = pair[1].lower(), indent
            found[key] = (pair[2].strip(), line)
        else:
            key = None
    return {key: (_unquoted(value), line) for key, (value, line) in found.items()}


def _unquoted(value: str) -> str:
    value = re.sub(r"^[|>][+-]?(?: |$)", "", value)
    return value[1:-1] if len(value) > 1 and value[0] == value[-1] and value[0] in "\"'" else value
