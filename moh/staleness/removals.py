"""The files and tasks that a repository once had, from git's history.

Recall comes through here, so git is run directly, and only the commits since the last time are read.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, cached_property, partial
from itertools import islice
from pathlib import Path

from moh.base.errors import MohError
from moh.base.files import decode
from moh.base.hints import Any, NamedTuple
from moh.base.locate import loose_head
from moh.base.state import read_state, write_state
from moh.git.runner import GitRunner, ask_git, git_fields
from moh.git.view import View
from moh.staleness.mentions import TASK_KINDS

UNCOMMITTED = ""
MAX_COMMITS = 5000
_MAX_TASK_FILE_CHANGES = 1000
_CACHE_VERSION = 1


class Removal(NamedTuple):
    commit: str
    new_name: str | None = None
    """For a task. Renamed files cost more to find, so `History.renames` does that on demand."""
    folder: str = ""
    """For a task, where its file was."""


Removals = dict[str, dict[str, Removal]]
"""By kind, which is `path` or a runner, and then by name."""


class BlobChange(NamedTuple):
    commit: str
    path: str
    old_blob: str
    new_blob: str | None
    """None for a deletion."""


class History:
    """What was removed on the way to HEAD, since the commit `base` if one is given.

    `depth` is what `depth_of` gives. A cache of another depth is not used.
    """

    def __init__(
        self, root: Path, *, base: str | None = None, cache: Callable[[], Path] | None = None, depth: str = ""
    ) -> None:
        self.root = root
        self._base = base
        self._cache = cache
        self._depth = depth
        self._renames: dict[str, dict[str, str]] = {}

    @cached_property
    def _committed(self) -> Removals:
        head = loose_head(str(self.root))
        head = head or (ask_git(self.root, "rev-parse", "--verify", "HEAD") or b"").decode().strip()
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
        removals = _merged(known, self._removals(list(file_changes(fields)), None))
        if self._cache:
            with suppress(MohError, OSError):
                write_state(
                    self._cache(), _CACHE_VERSION, {"head": head, "depth": self._depth, "removals": removals}
                )
        return removals

    def up_to(self, files: View, *, staged: bool) -> Removals:
        """The removals that are committed, and those made since in the working tree or the index."""
        where = ["--cached"] if staged else []
        fields = git_fields(self.root, "diff-index", *where, "-z", "--diff-filter=DM", "HEAD", "--")
        return _merged(self._committed, self._removals(list(file_changes(fields)), files))

    def renames(self, commit: str) -> dict[str, str]:
        """From old path to new, for the files that git takes a commit to have renamed."""
        if commit not in self._renames:
            command = ("diff-tree", "-r", "--no-commit-id") if commit else ("diff-index",)
            options = ("-z", "-M", "--name-status", "--diff-filter=R")
            fields = git_fields(self.root, *command, *options, commit or "HEAD", "--")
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
        if elsewhere is None or stored.get("depth", "") != self._depth:
            return None
        foreign = set(elsewhere.decode().split())
        return seen, {
            kind: {name: Removal(*row) for name, row in rows.items() if row[0] not in foreign}
            for kind, rows in stored["removals"].items()
        }

    def _removals(self, changes: list[BlobChange], files: View | None) -> Removals:
        """The newest removal of each name, from changes that come newest first."""
        found: Removals = {"path": {c.path: Removal(c.commit) for c in reversed(changes) if not c.new_blob}}
        edits = list(islice(_task_file_changes(changes), _MAX_TASK_FILE_CHANGES)) if changes else []
        if not edits:
            return found
        from moh.tasks.reader import tasks_in  # Few hooks get here.

        texts = self._texts({blob for c, _ in edits for blob in (c.old_blob, c.new_blob) if blob})
        tasks = cache(tasks_in)  # One change's new text is the next one's old.
        for change, runner in reversed(edits):
            new_text = _new_text(change, texts, files)
            before = tasks(runner, change.path, texts.get(change.old_blob, ""))
            after = None if new_text is None else tasks(runner, change.path, new_text)
            if before is None or after is None:
                continue
            folder = change.path.rpartition("/")[0]
            for name in before.keys() - after.keys():
                removal = Removal(change.commit, _renamed_to(name, before, after), folder)
                found.setdefault(runner, {})[name] = removal
        return found

    def _texts(self, blobs: set[str]) -> dict[str, str]:
        texts = {}
        for blob, data in GitRunner(self.root).blobs(blobs).items():
            with suppress(MohError):
                texts[blob] = decode(data).text
        return texts


def _task_file_changes(changes: list[BlobChange]) -> Iterator[tuple[BlobChange, str]]:
    """The changes to task files, each with the file's runner."""
    from moh.tasks.runners import is_task_file

    runners: dict[str, list[str]] = {}
    for change in changes:
        name = change.path.rpartition("/")[2]
        if name not in runners:
            runners[name] = [runner for runner in TASK_KINDS if is_task_file(runner, name)]
        for runner in runners[name]:
            yield change, runner


def _new_text(change: BlobChange, texts: dict[str, str], files: View | None) -> str | None:
    """A file's text after a change. None where it cannot be read."""
    if change.new_blob is None:
        return ""
    if change.new_blob in texts or files is None:
        return texts.get(change.new_blob)
    try:
        return files.read(change.path)  # Git has no blob for an edit that is not staged.
    except MohError:
        return None


def _renamed_to(name: str, before: dict[str, str], after: dict[str, str]) -> str | None:
    """The one new task that does just what the removed one did."""
    twins = [other for other, body in after.items() if body == before[name] and other not in before]
    return twins[0] if len(twins) == 1 and before[name] else None


def _merged(older: Removals, newer: Removals) -> Removals:
    return {kind: older.get(kind, {}) | newer.get(kind, {}) for kind in older | newer}


def file_changes(fields: list[str]) -> Iterator[BlobChange]:
    """Git's raw diff: a commit, then for each file `:mode mode blob blob status` and its path."""
    commit, stream = UNCOMMITTED, iter(fields)
    for field in stream:
        if field.startswith(":"):
            _, _, old, new, status = field.split()
            yield BlobChange(commit, next(stream), old, None if status == "D" else new)
        else:
            commit = field
