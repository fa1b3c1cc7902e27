"""The files that steer agents, read from disk or from a `Tree`, with what stood in the way."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple, Protocol

from moh.base.errors import MohError, explain
from moh.base.files import decode, inside, read_bytes
from moh.base.text import INVISIBLE
from moh.git.tree import Tree
from moh.lint.problem import Problem
from moh.memory.fact import Fact
from moh.memory.markdown.layout import MAX_FILES, MEMORY_FOLDERS, NOTES, is_markdown
from moh.memory.markdown.parse import read_lines
from moh.secrets.detect import find_secrets

_ROOTS = (*MEMORY_FOLDERS, NOTES, ".agents/retro")


class View(Protocol):
    """Paths run from the repository's root."""

    def real(self, path: str) -> str:
        """With every link resolved. An error if one leads out."""

    def children(self, path: str) -> list[str] | None:
        """None for anything but a folder."""

    def read_bytes(self, path: str) -> bytes | None: ...

    def exists(self, path: str) -> bool: ...


class DiskView:
    def __init__(self, root: Path) -> None:
        self._root = root

    def real(self, path: str) -> str:
        return inside(self._root, self._root / path).relative_to(self._root).as_posix()

    def children(self, path: str) -> list[str] | None:
        return os.listdir(self._root / path) if os.path.isdir(self._root / path) else None

    def read_bytes(self, path: str) -> bytes | None:
        return read_bytes(self._root / path)

    def exists(self, path: str) -> bool:
        return os.path.lexists(self._root / path)


class TreeView:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._children: dict[str, list[str]] = defaultdict(list)
        for path in (*tree.paths, *tree.folders):
            folder, _, name = path.rpartition("/")
            self._children[folder].append(name)

    def real(self, path: str) -> str:
        real = ""
        for part in path.split("/"):
            real = self._tree.resolve(f"{real}/{part}".removeprefix("/"))
        if real.partition("/")[0] == ".git":
            raise MohError(f"{path} links into .git")
        return real

    def children(self, path: str) -> list[str] | None:
        return self._children.get(path)

    def read_bytes(self, path: str) -> bytes | None:
        return self._tree.read_bytes(path)

    def exists(self, path: str) -> bool:
        try:
            return (real := self.real(path)) in self._tree or real in self._children
        except MohError:
            return True


class Sources(NamedTuple):
    texts: dict[str, str]
    problems: list[Problem]


def gather(view: View) -> Sources:
    sources = Sources({}, [])
    for name, real in _walk(view, sources.problems):
        # As in recall, a link named notes.md does not turn .env into memory.
        if is_markdown(name) and not is_markdown(real):
            continue
        try:
            data = view.read_bytes(real)
            if data is not None and (is_markdown(name) or b"\0" not in data):
                sources.texts[name] = decode(data, name).text
        except (MohError, OSError) as error:
            if is_markdown(name):
                sources.problems.append(Problem(name, 1, "unreadable", explain(error)))
    return sources


def _walk(view: View, problems: list[Problem]) -> Iterator[tuple[str, str]]:
    """Each file once, by the name that moh knows it by and by its real one."""
    pending, seen = list(reversed(_ROOTS)), set()
    while pending:
        name = pending.pop()
        try:
            real = view.real(name)
            children = view.children(real)
        except MohError:
            problems.append(
                Problem(name, 1, "outside-link", "links out of the repository; put the file here")
            )
            continue
        except OSError as error:
            problems.append(Problem(name, 1, "unreadable", explain(error)))
            continue
        if real in seen:
            continue
        seen.add(real)
        if len(seen) > MAX_FILES + len(_ROOTS):
            raise MohError(f"memory is over the limit of {MAX_FILES:,} files; move some out of it")
        if children is None:
            yield name, real
        else:
            pending += [f"{name}/{child}" for child in sorted(children, reverse=True) if child != ".git"]


def lines_of(texts: Mapping[str, str]) -> list[Fact]:
    """As `read_lines`, and safe to print: a secret goes before the file is cut into facts."""
    return read_lines({name: without_secrets(text) for name, text in texts.items()})


def without_secrets(text: str) -> str:
    """Every line keeps its number, even where a secret spans several, or is split by hidden characters."""
    visible = INVISIBLE.sub("", text)
    pieces, at = [], 0
    for secret in find_secrets(visible):
        line_ends = re.findall(r"\r\n?|\n", visible[secret.start : secret.end])
        pieces += [visible[at : secret.start], f"[redacted: {secret.kind}]", *line_ends]
        at = secret.end
    return "".join([*pieces, visible[at:]]) if pieces else text
