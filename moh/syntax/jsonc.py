"""JSON with comments: reading it, and changing it so that order, indent, line ends and comments stay."""

import json
import re

from moh.base.config import json_object
from moh.base.hints import Any, NamedTuple
from moh.base.text import newline_of

KeyPath = tuple[str | int, ...]
"""The keys and list positions that lead to a value."""

# Group 1 is what stays. A string or comment that is never closed runs to the end, so that no text is
# searched twice, and stays for the parser to refuse.
_STRING = r'"(?:[^"\\]++|\\.)*+"?'
_UNCLOSED_COMMENT = r"/\*(?!.*?\*/).*"
_COMMENT = re.compile(rf"({_STRING}|{_UNCLOSED_COMMENT})|//[^\r\n]*|/\*.*?\*/", re.DOTALL)
_LAST_COMMA = re.compile(rf"({_STRING})|,(?=\s*+[\]}}])", re.DOTALL)
_BETWEEN = re.compile(r"[\s,:]*")
_decode = json.JSONDecoder().raw_decode


class _JsonValue(NamedTuple):
    start: int
    """Where its key starts, if it has one."""
    value: int
    end: int


def parse_jsonc(text: str) -> Any:
    """Parse JSON that may hold comments, trailing commas and tabs in strings. Raises `ValueError`."""
    try:
        return json.loads(text, strict=False)  # Most files have no comment, and this is far quicker.
    except json.JSONDecodeError:
        return json.loads(_strict(text), strict=False)


def load_json(text: str, name: str) -> dict[str, Any]:
    """An object, with comments and trailing commas allowed. The functions below need text that passes."""
    return json_object(_strict(text), name)


def value_at(document: Any, place: KeyPath) -> Any:
    """The value that a path leads to, or None."""
    for step in place:
        try:
            document = document[step]
        except (LookupError, TypeError):
            return None
    return document


def with_value(text: str, place: KeyPath, value: object) -> str:
    """Set a key, or add to a list by naming the position past its end. Missing parents are made."""
    text = text if text.strip() else "{}" + newline_of(text)
    strict = _strict(text)
    node = _root(strict)
    for depth, step in enumerate(place):
        children = _children(strict, node)
        if step not in children:
            addition = _nested(place[depth + 1 :], value)
            return _appended(text, node, list(children.values()), step, addition)
        node = children[step]
        if depth + 1 < len(place) and strict[node.value] not in "{[":
            value = _nested(place[depth + 1 :], value)
            break
    return text[: node.value] + _laid_out(text, value, _margin(text, node.start)) + text[node.end :]


def without(text: str, place: KeyPath) -> str:
    """Remove a value, and the parents that held nothing else. Empty text if nothing at all is left."""
    if not place:
        return "" if text.strip() == "{}" else text
    strict = _strict(text)
    parent = _root(strict)
    for step in place[:-1]:
        parent = _children(strict, parent)[step]
    shorter = _cut(text, _children(strict, parent)[place[-1]])
    close = parent.end - 1 - (len(text) - len(shorter))
    if shorter[parent.value + 1 : close].strip():
        return shorter
    return without(shorter[: parent.value + 1] + shorter[close:], place[:-1])


def without_comments(text: str) -> str:
    return _blanked(_COMMENT, text)


def _blanked(pattern: re.Pattern[str], text: str) -> str:
    """Spaces for whatever the pattern finds outside strings, so that positions still hold."""
    return pattern.sub(lambda found: found[1] or re.sub(r"[^\r\n]", " ", found[0]), text)


def _strict(text: str) -> str:
    """The text as plain JSON, with every value where it was."""
    return _blanked(_LAST_COMMA, without_comments(text))


def _root(strict: str) -> _JsonValue:
    return _JsonValue(strict.index("{"), strict.index("{"), strict.rindex("}") + 1)


def _children(strict: str, parent: _JsonValue) -> dict[str | int, _JsonValue]:
    children: dict[str | int, _JsonValue] = {}
    at = _skip(strict, parent.value + 1)
    while at < parent.end - 1:
        key, after_key = _decode(strict, at) if strict[parent.value] == "{" else (len(children), at)
        value = _skip(strict, after_key)
        children[key] = _JsonValue(at, value, _decode(strict, value)[1])
        at = _skip(strict, children[key].end)
    return children


def _skip(strict: str, at: int) -> int:
    gap = _BETWEEN.match(strict, at)
    return gap.end() if gap else at


def _nested(place: KeyPath, value: object) -> object:
    for step in reversed(place):
        value = [value] if isinstance(step, int) else {step: value}
    return value


def _appended(
    text: str, parent: _JsonValue, siblings: list[_JsonValue], key: str | int, value: object
) -> str:
    label = "" if isinstance(key, int) else f"{json.dumps(key)}: "
    close = parent.end - 1
    at = len(text[:close].rstrip())
    last = max(siblings, default=None)
    if last and "\n" not in text[parent.value : siblings[0].start] + text[last.end : close]:
        addition = f" {label}{json.dumps(value)}"
    else:
        outer = _margin(text, parent.start)
        margin = _margin(text, last.start) if last else outer + _indent_unit(text)
        addition = newline_of(text) + margin + label + _laid_out(text, value, margin)
        if not last and "\n" not in text[at:close]:
            return text[:at] + addition + newline_of(text) + outer + text[close:]
    if last is None:
        return text[:at] + addition + text[at:]
    if "," in _blanked(_COMMENT, text[last.end : close]):
        return text[:at] + addition + "," + text[at:]
    return text[: last.end] + "," + text[last.end : at] + addition + text[at:]


def _cut(text: str, node: _JsonValue) -> str:
    """Take out a node, the space before it, and one comma."""
    bare = without_comments(text)
    start = len(text[: node.start].rstrip())
    if text[start - 1] != bare[start - 1] and not re.match(r",?[\r\n]", text[node.end :]):
        start = node.start  # The line break before it may be what ends a comment.
    before, after = len(bare[: node.start].rstrip()) - 1, len(bare) - len(bare[node.end :].lstrip())
    if bare[after] == ",":
        return text[:start] + text[node.end : after] + text[after + 1 :]
    if bare[before] == ",":
        return text[:before] + text[before + 1 : start] + text[node.end :]
    return text[:start] + text[node.end :]


def _laid_out(text: str, value: object, margin: str) -> str:
    return json.dumps(value, indent=_indent_unit(text)).replace("\n", newline_of(text) + margin)


def _margin(text: str, at: int) -> str:
    line = text[text.rfind("\n", 0, at) + 1 : at]
    return line[: len(line) - len(line.lstrip())]


def _indent_unit(text: str) -> str:
    indented = re.search(r'^([ \t]+)"', text, re.MULTILINE)
    return indented[1] if indented else "  "
