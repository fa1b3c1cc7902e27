"""A repository's tracked files at one moment: in the working tree, in the index, or at a commit."""

import posixpath
from bisect import bisect_left
from collections.abc import Iterable
from functools import cached_property
from itertools import islice
from typing import NamedTuple, Self

from moh.base.errors import MohError
from moh.base.files import MAX_FILE_BYTES, decode, inside, read_bytes
from moh.git.runner import GitRunner

_FILE, _EXECUTABLE, _LINK, _SUBMODULE = "100644", "100755", "120000", "160000"
_LEFT_OUT = "S"
_MAX_LINK_HOPS = 8


class _Entry(NamedTuple):
    mode: str
    object_id: str | None
    """None where the working tree's copy is the one to read."""


class Tree:
    """A `View` of what git lists, which also knows each file's mode. Git is asked once, when it is made."""

    def __init__(self, git: GitRunner, entries: dict[str, _Entry], commit: str | None = None) -> None:
        self.git = git
        self.commit = commit
        """The ID of the commit whose files these are, if they are a commit's."""
        self.consulted: set[str] = set()
        """The files that have been read."""
        self._entries = entries
        self._loaded: dict[str, bytes] = {}

    @classmethod
    def at(cls, git: GitRunner, rev: str) -> Self:
        commit = git.resolve(rev)
        if commit is None:
            raise MohError(f"no commit is named {rev}; check the name, or fetch it")
        entries = {}
        for row in git.fields("ls-tree", "-rz", "--full-tree", commit):
            details, path = row.split("\t", 1)
            mode, _, object_id = details.split()
            entries[path] = _Entry(mode, object_id)
        return cls(git, entries, commit)

    @classmethod
    def at_both(cls, git: GitRunner, old: str, new: str) -> tuple[Self, Self]:
        """The trees of two commits. Where they differ little, that costs about as much as one."""
        before = cls.at(git, old)
        entries = before._entries.copy()
        fields = git.fields("diff-tree", "-r", "-z", "--ignore-submodules=none", old, new, "--")
        for details, path in zip(fields[::2], fields[1::2], strict=True):
            _, mode, _, object_id, status = details.split()
            entries[path] = _Entry(mode, object_id)
            if status == "D":
                del entries[path]
        return before, cls(git, entries, git.resolve(new))

    @classmethod
    def staged(cls, git: GitRunner) -> Self:
        entries = {}
        for row in git.fields("ls-files", "-z", "--stage"):
            details, path = row.split("\t", 1)
            mode, object_id, _ = details.split()
            entries[path] = _Entry(mode, object_id)
        return cls(git, entries)

    @classmethod
    def working(cls, git: GitRunner, *, untracked: bool = False) -> Self:
        """Tracked files as they are on disk; those that a sparse checkout leaves out, as they are staged."""
        if not git.has_work_tree:
            raise MohError(f"{git.root} has no working tree; run this in a checkout")
        entries = {}
        for row in git.fields("ls-files", "-zt", "--stage"):
            details, path = row.split("\t", 1)
            tag, mode, object_id, _ = details.split()
            entries[path] = _Entry(mode, object_id if tag == _LEFT_OUT else None)
        for path in git.fields("ls-files", "-z", "--deleted"):
            entries.pop(path, None)
        if untracked:
            for path in git.fields("ls-files", "-z", "--others", "--exclude-standard"):
                mode = _LINK if (git.root / path).is_symlink() else _FILE
                entries[path.rstrip("/")] = _Entry(mode, None)
        return cls(git, entries)

    @cached_property
    def paths(self) -> list[str]:
        return sorted(self._entries)

    @cached_property
    def folders(self) -> set[str]:
        found: set[str] = set()
        for path in self._entries:
            while (path := path.rpartition("/")[0]) and path not in found:
                found.add(path)
        return found

    def __contains__(self, path: str) -> bool:
        return path in self._entries

    def exists(self, path: str) -> bool:
        try:
            real = self.real(path)
        except MohError:
            return True  # The link is there, though moh will not follow it.
        return not real or real in self or real in self.folders

    def children(self, path: str) -> list[str] | None:
        start = f"{path}/" if path else ""
        names = set()
        for below in islice(self.paths, bisect_left(self.paths, start), None):
            if not below.startswith(start):
                break
            names.add(below[len(start) :].partition("/")[0])
        return sorted(names) or None

    def real(self, path: str) -> str:
        real = ""
        for part in path.split("/"):
            real = self.resolve(f"{real}/{part}".removeprefix("/"))
        if real.partition("/")[0] == ".git":
            raise MohError(f"{path} links into .git")
        return real

    def object_id(self, path: str) -> str | None:
        return self._entries[path].object_id

    def preload(self, paths: Iterable[str]) -> None:
        """Fetch files in one run of git, where a plain `GitRunner` would start one for each."""
        ids = (self.object_id(path) for path in paths if not self.is_submodule(path))
        blobs = self.git.blobs({id for id in ids if id and id not in self._loaded})
        self._loaded |= {id: data for id, data in blobs.items() if len(data) <= MAX_FILE_BYTES}

    def blob_ids(self) -> dict[str, str]:
        """The ID of each plain file's blob. It is empty for a file on disk that is not as staged."""
        files = {path: id for path, (mode, id) in self._entries.items() if mode in (_FILE, _EXECUTABLE)}
        if all(files.values()):
            return {path: id or "" for path, id in files.items()}
        edited = set(self.git.fields("ls-files", "-z", "--modified"))
        staged = {path: id for path, (_, id) in self.staged(self.git)._entries.items() if path not in edited}
        return {path: id or staged.get(path) or "" for path, id in files.items()}

    def is_executable(self, path: str) -> bool:
        return path in self and self._entries[path].mode == _EXECUTABLE

    def is_submodule(self, path: str) -> bool:
        return path in self and self._entries[path].mode == _SUBMODULE

    def is_link(self, path: str) -> bool:
        return path in self and self._entries[path].mode == _LINK

    def resolve(self, path: str) -> str:
        """Where a path leads, if it is a link. One that leads out of the repository is an error."""
        target = path
        for _ in range(_MAX_LINK_HOPS):
            if not self.is_link(target):
                return target
            if (object_id := self._entries[target].object_id) is None:
                return inside(self.git.root, self.git.root / target).relative_to(self.git.root).as_posix()
            link = self._blob(target, object_id).decode(errors="replace")
            target = posixpath.normpath(posixpath.join(posixpath.dirname(target), link))
            if target.startswith("/") or target.split("/")[0] == "..":
                raise MohError(f"{path} links out of the repository; moh follows no such link")
        raise MohError(f"{path} is a loop of links")

    def read_bytes(self, path: str) -> bytes | None:
        path = self.resolve(path)
        if path not in self or self.is_submodule(path):
            return None
        self.consulted.add(path)
        if (object_id := self._entries[path].object_id) is not None:
            return self._blob(path, object_id)
        try:
            return read_bytes(inside(self.git.root, self.git.root / path))
        except OSError as error:
            raise MohError(f"cannot read {path}: {error.strerror}") from error

    def read(self, path: str) -> str | None:
        data = self.read_bytes(path)
        return None if data is None else decode(data, path).text

    def _blob(self, path: str, object_id: str) -> bytes:
        data = self._loaded.get(object_id) or self.git.blob(object_id, MAX_FILE_BYTES)
        if data is None:
            raise MohError(f"{path} is over the limit of 10 MB a file, or is not in this clone")
        return data
