"""The files and tasks that a repository once had, from git's history.

Recall comes through here, so git is run directly, and only the commits since the last time are read.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from typing import Any, NamedTuple

from moh.base.errors import MohError
from moh.base.files import decode
from moh.base.state import read_state, write_state
from moh.git.runner import GitRunner, ask_git, git_fields
from moh.tasks.names import runner_of, tasks_in

UNCOMMITTED = ""
MAX_COMMITS = 5000
_MAX_TASK_FILE_CHANGES = 1000
_CACHE_VERSION = 1


class Removal(NamedTuple):
    commit: str
    new_name: str | None = None
    """For a task. Renamed files cost more to find, so `History.renames` does that on demand."""


Removals = dict[str, dict[str, Removal]]
"""By kind, which is `path` or a runner, and then by name."""


class _Change(NamedTuple):
    commit: str
    path: str
    old_blob: str
    new_blob: str | None
    """None for a deletion."""


class History:
    """What led up to HEAD, since the commit `base` if one is given."""

    def __init__(
        self, root: Path, *, base: str | None = None, cache: Callable[[], Path] | None = None
    ) -> None:
        self.root = root
        self._base = base
        self._cache = cache
        self._renames: dict[str, dict[str, str]] = {}

    @cached_property
    def committed(self) -> Removals:
        head = (ask_git(self.root, "rev-parse", "--verify", "HEAD") or b"").decode().strip()
        if not head:
            return {}
        seen, known = self._remembered(head)
        if seen == head:
            return known
        commits = ask_git(
            self.root, "rev-list", f"-{MAX_COMMITS}", head, *([f"^{seen}"] if seen else []), "--"
        )
        fields = git_fields(
            self.root, "diff-tree", "--stdin", "-r", "-z", "--diff-filter=DM", stdin=commits or b""
        )
        removals = merged(known, self._removals(list(_changes(fields)), lambda _: None))
        if self._cache:
            with suppress(MohError, OSError):
                write_state(self._cache(), _CACHE_VERSION, {"head": head, "removals": removals})
        return removals

    def uncommitted(self, read: Callable[[str], str | None], *, staged: bool) -> Removals:
        where = ["--cached"] if staged else []
        fields = git_fields(self.root, "diff-index", *where, "-z", "--diff-filter=DM", "HEAD", "--")
        return self._removals(list(_changes(fields)), read)

    def renames(self, commit: str) -> dict[str, str]:
        """From old path to new, for the files that git takes a commit to have renamed."""
        if commit not in self._renames:
            command, rev = (
                (("diff-tree", "-r", "--no-commit-id"), commit) if commit else (("diff-index",), "HEAD")
            )
            fields = git_fields(
                self.root, *command, "-z", "-M", "--name-status", "--diff-filter=R", rev, "--"
            )
            self._renames[commit] = dict(zip(fields[1::3], fields[2::3], strict=False))
        return self._renames[commit]

    def _remembered(self, head: str) -> tuple[str | None, Removals]:
        """The commit up to which history has been read, and those of its removals that are in HEAD's too."""
        remembered = None
        if self._cache:
            with suppress(OSError):
                remembered = read_state(self._cache(), _CACHE_VERSION, partial(self._leading_to, head))
        return remembered or (self._base, {})

    def _leading_to(self, head: str, stored: dict[str, Any]) -> tuple[str, Removals] | None:
        """The cache without what other branches removed. None if git no longer has the cache's commit."""
        seen = stored["head"]
        elsewhere = b"" if seen == head else ask_git(self.root, "rev-list", f"{head}..{seen}", "--")
        if elsewhere is None:
            return None
        foreign = set(elsewhere.decode().split())
        return seen, {
            kind: {name: Removal(*row) for name, row in rows.items() if row[0] not in foreign}
            for kind, rows in stored["removals"].items()
        }

    def _removals(self, changes: list[_Change], read: Callable[[str], str | None]) -> Removals:
        """Changes come newest first, and the newest removal of a name is the one that counts."""
        found: Removals = {"path": {c.path: Removal(c.commit) for c in reversed(changes) if not c.new_blob}}
        runners = {name: runner_of(name) for name in {c.path.rpartition("/")[2] for c in changes}}
        edits = [(c, runner) for c in changes if (runner := runners[c.path.rpartition("/")[2]])]
        edits = edits[:_MAX_TASK_FILE_CHANGES]
        texts = self._texts({blob for c, _ in edits for blob in (c.old_blob, c.new_blob) if blob})
        for change, runner in reversed(edits):
            new = texts.get(change.new_blob) or read(change.path) if change.new_blob else ""
            before = tasks_in(runner, texts.get(change.old_blob, "")) or {}
            after = tasks_in(runner, new) if new else {}
            for name in () if after is None or new is None else before.keys() - after.keys():
                twins = [n for n, body in (after or {}).items() if body == before[name] and n not in before]
                renamed = twins[0] if len(twins) == 1 and before[name] else None
                found.setdefault(runner, {})[name] = Removal(change.commit, renamed)
        return found

    def _texts(self, blobs: set[str]) -> dict[str, str]:
        texts = {}
        for blob, data in GitRunner(self.root).blobs(blobs).items():
            with suppress(MohError):
                texts[blob] = decode(data).text
        return texts


def merged(older: Removals, newer: Removals) -> Removals:
    return {kind: older.get(kind, {}) | newer.get(kind, {}) for kind in older | newer}


def _changes(fields: list[str]) -> Iterator[_Change]:
    """Git's raw diff: a commit, then for each file `:mode mode blob blob status` and its path."""
    commit, stream = UNCOMMITTED, iter(fields)
    for field in stream:
        if field.startswith(":"):
            _, _, old, new, status = field.split()
            yield _Change(commit, next(stream), old, None if status == "D" else new)
        else:
            commit = field
