"""Where a name that a text gives may lie, and what the repository has there now."""

import posixpath
import re
from functools import cached_property

from moh.git.view import View
from moh.staleness.mentions import Reference
from moh.syntax.globs import is_glob, matching


def folders_above(path: str) -> list[str]:
    return [path[: slash.start()] for slash in re.finditer("/", path)]


def home_of(file: str) -> str:
    """The folder that an instruction file speaks for."""
    return re.split(r"(?:^|/)\.", posixpath.dirname(file))[0]


def places(reference: Reference, file: str) -> list[tuple[str, str]]:
    """The folders that a name may start at, the nearest to `file` first, each with the path that it makes."""
    kind, name = reference
    starts = [*reversed(folders_above(file)), ""]
    if name.startswith("/"):
        starts = [""]
    elif kind != "link" and "/" not in name.rstrip("/") and (home := home_of(file)):
        starts = [
            start for start in starts if start.startswith(home)
        ]  # The root's namesake is another thing.
    names = [name.lstrip("/").removesuffix("/**").removesuffix("/...")]
    if kind == "entry" and (below := name.partition("/")[2]):
        names.append(below)  # A diagram may start with the project's own name.
    found = [(start, posixpath.normpath(posixpath.join(start, one))) for one in names for start in starts]
    return [(start, path) for start, path in found if not path.startswith("../")]


class PathIndex:
    """The paths of a view, arranged for the questions that are asked of them."""

    def __init__(self, files: View) -> None:
        self._files = files

    def is_or_hides(self, path: str) -> bool:
        """Whether the path is listed, or lies behind a link or in a submodule, of which nothing is known."""
        return path in self.folders or any(part in self._listed for part in (path, *folders_above(path)))

    def has_ending(self, name: str) -> bool:
        """Whether a file's or a folder's path ends like this. People leave out the start of a path."""
        name = posixpath.normpath(name)
        if is_glob(name):
            return self.matches(f"**/{name}")
        return f"/{name}\0" in self._listing or f"/{name}/" in self._listing

    def matches(self, glob: str) -> bool:
        return any(matching(glob, self._files.paths))

    @cached_property
    def folders(self) -> set[str]:
        parents = {path.rpartition("/")[0] for path in self._files.paths}
        return {folder for parent in parents for folder in folders_above(f"{parent}/")}

    @cached_property
    def _listed(self) -> set[str]:
        return set(self._files.paths)

    @cached_property
    def _listing(self) -> str:
        """Every path in one string, which is quick to search for the end or the middle of a path."""
        return "".join(f"/{path}\0" for path in self._files.paths)
