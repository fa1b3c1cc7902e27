"""The globs in a fact's `paths`. They read as in .gitignore, and `{a,b}` is either of the two."""

import re
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from itertools import islice

_MAX_ALTERNATIVES = 64


def is_glob(text: str) -> bool:
    return any(mark in text for mark in "*?{")


def matches(glob: str, path: str) -> bool:
    return any(matching(glob, [path]))


def matching(glob: str, paths: Iterable[str]) -> Iterator[str]:
    """The paths that the glob names, or that are in a folder which it names."""
    patterns = [_segments(one) for one in islice(_alternatives(glob), _MAX_ALTERNATIVES)]
    # Looking for a pattern's longest literal first rules out most paths at the speed of `in`.
    literals = [_longest_literal(parts) for parts in patterns]
    for path in paths:
        for literal, parts in zip(literals, patterns, strict=True):
            if literal in path and _fits(parts, path.split("/")):
                yield path
                break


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


def _longest_literal(parts: list[str]) -> str:
    pieces = [piece for part in parts for piece in part.partition("[")[0].replace("?", "*").split("*")]
    return max(pieces, key=len, default="")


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


def _fits(pattern: list[str], path: list[str]) -> bool:
    reached = {0}
    for part in pattern:
        if part == "**":
            reached = set(range(min(reached), len(path) + 1))
        else:
            # A name may hold brackets of its own, as in `app/[id]/page.tsx`.
            fits = str.__eq__ if _is_literal(part) else fnmatchcase  # Which compiles a pattern.
            reached = {n + 1 for n in reached if n < len(path) and (path[n] == part or fits(path[n], part))}
        if not reached:
            return False
    return True
