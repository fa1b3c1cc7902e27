"""One way to read a repository's files, wherever they are: on disk, in the index or at a commit."""

import os
from functools import cached_property
from pathlib import Path

from moh.base.files import decode, inside, read_bytes
from moh.base.hints import Protocol
from moh.git.runner import git_fields


class View(Protocol):
    """A repository's files: a `DiskView`, or a `Tree`. Paths run from the root, with forward slashes."""

    @property
    def paths(self) -> list[str]:
        """Every file that git tracks here, or would."""

    def __contains__(self, path: str) -> bool:
        """Whether this very name is there. The disk also answers for folders and ignored files."""

    def exists(self, path: str) -> bool:
        """Whether a file or a folder is there, which may be behind a link."""

    def real(self, path: str) -> str:
        """The path with every link in it resolved. An error if one leads out of the repository."""

    def children(self, path: str) -> list[str] | None:
        """The names in a folder. None for anything but a folder."""

    def read_bytes(self, path: str) -> bytes | None:
        """A file's bytes. None where there is no such file; an error where it cannot be read."""

    def read(self, path: str) -> str | None:
        """A file's text, as `read_bytes` finds it."""


class DiskView:
    """The files on disk, tracked or not. Git is run only for `paths`, so it also works outside git."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._resolved: set[str] = set()

    @cached_property
    def paths(self) -> list[str]:
        deleted = set(git_fields(self._root, "ls-files", "-z", "--deleted"))
        listed = git_fields(self._root, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
        return [path for path in listed if path not in deleted]

    def __contains__(self, path: str) -> bool:
        return self.exists(path)

    def exists(self, path: str) -> bool:
        return os.path.lexists(self._root / path)

    def real(self, path: str) -> str:
        if path not in self._resolved:
            path = inside(self._root, self._root / path).relative_to(self._root).as_posix()
            self._resolved.add(path)
        return path

    def children(self, path: str) -> list[str] | None:
        return os.listdir(self._root / path) if os.path.isdir(self._root / path) else None

    def read_bytes(self, path: str) -> bytes | None:
        return read_bytes(self._root / self.real(path))

    def read(self, path: str) -> str | None:
        data = self.read_bytes(path)
        return None if data is None else decode(data, path).text
