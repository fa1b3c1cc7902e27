"""The paths in a diagram of folders, whether it is drawn with lines or only indented."""

import re
from collections.abc import Iterator, Sequence

_LINE = re.compile(r"((?:[\s│├└─┃┣┗━|]|[`+\\]?--+ )*)([\w.@\[(][^\s#]*)(.*)")
_DRAWN = re.compile(r"[├└┣┗]|[|`+\\]-- ")
_NAME = re.compile(r"[\w.@\[\]()/+-]+")
_REMARK = re.compile(r"$|\s{2}|\s*(?:#|//|[-–—←→(<])")


def entries(lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Each entry's index among the lines, and its path from the top of the diagram."""
    rows = [(index, row) for index, line in enumerate(lines) if (row := _LINE.match(line.rstrip()))]
    depths = {len(row[1]) for _, row in rows}
    is_indented = len(depths) > 1 and bool(rows) and rows[0][1][2].endswith("/")
    if not (is_indented or any(_DRAWN.search(row[1]) for _, row in rows)):
        return
    above: list[tuple[int, str]] = []
    for index, row in rows:
        margin, name, rest = row.groups()
        while above and above[-1][0] >= len(margin):
            above.pop()
        path = "/".join([*(folder.rstrip("/") for _, folder in above), name])
        above.append((len(margin), name))
        if _NAME.fullmatch(path) and _REMARK.match(rest) and ".." not in path:
            yield index, path.removeprefix("./")
