"""Secrets whose name is on an earlier line: under a table's heading, or in a Kubernetes Secret."""

import re
from collections.abc import Iterator

from moh.secrets.scan import KEY, V0_2, Scan, either, pattern
from moh.secrets.settings import is_value_of, kind_named
from moh.secrets.values import is_code, is_placeholder

_STEMS = ("password", "secret", "token", "key")
_ENDS_A_HEADING = r"""(?="?(?:[ \t]*[|│\t]|  |,[\w"]|\r?\n))"""
_LONGEST_ROW = 1000
# A cell, by what parts it from the next.
_CELLS = {"|": r"[^|]+", "│": r"[^│]+", "\t": r"[^\t]+", ",": r"[^,]+", "  ": r"\S+(?: \S+)*"}
_HEADING = r'[\w "`*()#.-]{0,40}'

_INDENTED_LINES = r"(?:\r?\n[ \t]++[^\r\n]++)++"
_DATA = either("(?<=\ndata:)", "(?<=\nstringdata:)", r"(?<=\Adata:)") + f"(?P<entries>{_INDENTED_LINES})"
_ENTRY = r"""(?m)^[ \t]++[\w.-]++: ["']?(?P<value>[^\s"']{8,})"""


def find_in_tables(scan: Scan) -> None:
    for stem in _STEMS:
        read_to = 0
        for match in scan.matches_in_any_case(stem, _ENDS_A_HEADING):
            if match.start() >= read_to:
                before = scan.before(match.start(), _LONGEST_ROW)
                read_to = _read_table(scan, match.start() - len(before.rpartition("\n")[2]))


def _read_table(scan: Scan, start: int) -> int:
    """Reads the table whose headings start here, if it is one. Returns where the reading stopped."""
    lines = _lines(scan.text, start)
    _, header = next(lines, (start, ""))
    end = start + len(header)
    separator = next((separator for separator in _CELLS if separator in header.strip()), None)
    if separator is None or len(header) > _LONGEST_ROW:
        return end
    headings = re.findall(_CELLS[separator], header)
    if not all(re.fullmatch(_HEADING, heading.strip()) for heading in headings):
        return end
    kinds = [kind_named(heading.strip(' "`*').replace(" ", "_")) for heading in headings]
    for at, row in lines:
        cells = list(re.finditer(_CELLS[separator], row))
        if len(cells) == len(kinds):
            _judge_row(scan, at, cells, kinds)
        elif row.strip("-+=─┼├┤ |"):
            break
        end = at + len(row)
    return end


def _judge_row(scan: Scan, at: int, cells: list[re.Match[str]], kinds: list[str | None]) -> None:
    for cell, kind in zip(cells, kinds, strict=True):
        value = cell[0].strip(' "`')
        if kind and " " not in value and is_value_of(kind, value) and not is_code(value):
            start = at + cell.start() + cell[0].index(value)
            scan.add(kind, start, start + len(value), V0_2)


def _lines(text: str, start: int) -> Iterator[tuple[int, str]]:
    """Each line from here to the next empty one, and where it starts."""
    while start < len(text) and text[start] not in "\r\n":
        end = text.find("\n", start)
        end = len(text) if end < 0 else end
        yield start, text[start:end].rstrip("\r")
        start = end + 1


def find_in_kubernetes_secrets(scan: Scan) -> None:
    """Finds the values under `data:`, which are secret whatever they are called."""
    if "kind: Secret" not in scan.text:
        return
    start = 0
    for document in scan.text.split("\n---"):
        end = start + len(document)
        if re.search(r"(?m)^kind: Secret\s", document + "\n"):
            _find_data(scan, start, end)
        start = end + len("\n---")


def _find_data(scan: Scan, start: int, end: int) -> None:
    for data in pattern("data:", _DATA).finditer(scan.lowered, start, end):
        for entry in pattern("", _ENTRY).finditer(scan.text, *data.span("entries")):
            if not is_placeholder(entry["value"]):
                scan.add(KEY, *entry.span("value"), V0_2)
