"""The globs in a fact's `paths`. They read as in .gitignore, and `{a,b}` is either of the two."""

import re
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from itertools import islice

_MAX_ALTERNATIVES = 64
_MAX_LITERALS = 4


def is_glob(text: str) -> bool:
    return any(mark in text for mark in "*?{")


def matches(glob: str, path: str) -> bool:
    return any(matching(glob, [path]))


def matching(glob: str, paths: Iterable[str]) -> Iterator[str]:
    """The paths that the glob names, or that are in a folder which it names."""
    patterns = list(map(_Pattern, islice(_alternatives(glob), _MAX_ALTERNATIVES)))
    if len(patterns) == 1:
        return patterns[0].among(paths)
    paths = list(paths)
    found = {path for pattern in patterns for path in pattern.among(paths)}
    return filter(found.__contains__, paths)


def landmarks(glob: str) -> list[str]:
    """For each alternative, what any path that it matches has: a segment, `*.SUFFIX`, or nothing certain."""
    found = []
    for parts in map(_segments, islice(_alternatives(glob), _MAX_ALTERNATIVES)):
        literals = [part for part in parts if _is_literal(part)]
        suffix = parts[-1].rpartition(".")[2] if parts and "." in parts[-1] else "*"
        found.append(literals[-1] if literals else f"*.{suffix}" if _is_literal(suffix) else "")
    return list(dict.fromkeys(found))


def narrowness(glob: str, path: str) -> tuple[int, int]:
    """How closely a glob fits a path that it matches: how many segments and characters it spells out."""
    parts = _segments(glob)
    if parts[-1:] == path.split("/")[-1:]:
        return path.count("/") + 1, len(path)
    return sum("*" not in part for part in parts), len("/".join(parts).replace("*", "").strip("/"))


class _Pattern:
    """A glob that has no alternatives."""

    def __init__(self, glob: str) -> None:
        segments = _segments(glob)
        # `fnmatchcase` compiles a pattern, which a literal does not need.
        self._parts = [(part, str.__eq__ if _is_literal(part) else fnmatchcase) for part in segments]
        pieces = {piece for part in segments for piece in part.partition("[")[0].replace("?", "*").split("*")}
        self._literals = sorted(pieces, key=len, reverse=True)[:_MAX_LITERALS]

    def among(self, paths: Iterable[str]) -> Iterator[str]:
        # A path that lacks one of the literals is ruled out at the speed of `in`.
        for literal in self._literals:
            paths = _having(literal, paths)
        return filter(self._fits, paths)

    def _fits(self, path: str) -> bool:
        names, reached = path.split("/"), [0]
        for part, fits in self._parts:
            if part == "**":
                reached = list(range(reached[0], len(names) + 1))
                continue
            # A name may hold brackets of its own, as in `app/[id]/page.tsx`.
            next_names = ((n, names[n]) for n in reached if n < len(names))
            reached = [n + 1 for n, name in next_names if name == part or fits(name, part)]
            if not reached:
                return False
        return True


def _having(literal: str, paths: Iterable[str]) -> Iterator[str]:
    return (path for path in paths if literal in path)


def _is_literal(part: str) -> bool:
    return not any(mark in part for mark in "*?[]")


def _alternatives(glob: str) -> Iterator[str]:
    pending = [glob]
    while pending:
        glob = pending.pop()
        if "{" in glob and (group := re.search(r"\{([^{},]*,[^{}]*)\}", glob)):
            pending += [glob[: group.start()] + one + glob[group.end() :] for one in group[1].split(",")]
        else:
            yield glob


def _segments(glob: str) -> list[str]:
    """A glob's parts. One with no slash before its end applies at any depth."""
    glob = glob.replace("\\", "/").rstrip("/")
    parts = [part for part in glob.split("/") if part not in ("", ".")]
    return parts if "/" in glob else ["**", *parts]
