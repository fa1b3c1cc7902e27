"""Which of the things that a text names the repository once had, and has no more.

A false alarm is worse than a miss, so a thing is gone only if history shows it being removed, nothing
answers to its name now, and git does not ignore it.
"""

import posixpath
import re
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from moh.base.errors import MohError
from moh.git.runner import ask_git
from moh.git.view import View
from moh.staleness.mentions import Reference, references
from moh.staleness.removals import History, Removal, merged
from moh.syntax.globs import is_glob, matching
from moh.tasks.names import RUNNERS, may_define, runner_of

_MAX_RENAMES = 8
_NOT_ONLY_A_FILE = r"(?:[A-Z][a-z\d]*|chart|d3|express|next|node|nuxt|react|three|vue)\.js|[^.]*/[^.]*"


class StaleReference(NamedTuple):
    kind: str
    name: str
    commit: str | None
    """None where the change is not committed yet."""
    new_name: str | None

    @property
    def reason(self) -> str:
        what = f"{RUNNERS[self.kind].noun} `{self.name}`" if self.kind in RUNNERS else f"`{self.name}`"
        how = f"renamed to `{self.new_name}`" if self.new_name else "removed"
        return f"{what} was {how} in {self.commit[:7] if self.commit else 'an uncommitted change'}"


class StaleFinder:
    """`files` is the working tree, the index if `staged`, or HEAD."""

    def __init__(self, files: View, history: History, *, staged: bool = False) -> None:
        self._files = files
        self._history = history
        self._staged = staged
        self._verdicts: dict[Reference, StaleReference | None] = {}

    def named_in(self, text: str, globs: Sequence[str] = (), *, folder: str = "") -> list[StaleReference]:
        """What is gone of a text and a fact's globs. A path that is there under `folder` is not."""
        named = [*references(text), *(Reference("glob", glob) for glob in globs)]
        if folder:
            named = [r for r in named if r.kind in RUNNERS or not self._has_path(f"{folder}/{r.name}")]
        for reference in named:
            if reference not in self._verdicts:
                self._verdicts[reference] = self._verdict(reference)
        return list({gone.name: gone for r in named if (gone := self._verdicts[r])}.values())

    def _verdict(self, reference: Reference) -> StaleReference | None:
        kind, name = reference
        if self._is_plainly_there(reference) or not self._once_had(reference) or self._is_there(reference):
            return None
        if (removal := self._removal(reference)) is None:
            return None
        new_name = removal.new_name
        for _ in range(_MAX_RENAMES):
            if new_name is None or self._is_there(Reference(kind, new_name)):
                return StaleReference(kind, name, removal.commit or None, new_name)
            later = self._removal(Reference(kind, new_name))
            new_name = later.new_name if later else None
        return StaleReference(kind, name, removal.commit or None, None)

    def _is_plainly_there(self, reference: Reference) -> bool:
        """What can be told without git, as is enough for most facts."""
        kind, name = reference
        if kind in RUNNERS:
            return self._defines(RUNNERS[kind].files[0], reference)
        return posixpath.normpath(name.removesuffix("/**").lstrip("/")) in self._files

    def _once_had(self, reference: Reference) -> bool:
        kind, name = reference
        return name in self._removals.get(kind, {}) if kind in RUNNERS else bool(self._deleted(reference))

    def _is_there(self, reference: Reference) -> bool:
        kind, name = reference
        if kind in RUNNERS:
            return any(self._defines(path, reference) for path in self._task_files.get(kind, ()))
        return self._has_path(name) or any(matching(_at_any_depth(name), self._files.paths))

    def _has_path(self, name: str) -> bool:
        """Nothing is known of what lies behind a link or in a submodule."""
        parts = posixpath.normpath(name).split("/")
        return any("/".join(parts[:n]) in self._listed for n in range(1, len(parts) + 1))

    def _defines(self, path: str, task: Reference) -> bool:
        try:
            text = self._files.read(path)
        except MohError:
            return True
        return bool(text and may_define(task.kind, text, task.name))

    def _removal(self, reference: Reference) -> Removal | None:
        kind, name = reference
        if kind in RUNNERS:
            return self._removals.get(kind, {}).get(name)
        paths = self._deleted(reference)
        if not paths or ask_git(self._history.root, "check-ignore", "--no-index", "--", paths[-1]):
            return None
        commit = self._removals["path"][paths[-1]].commit
        renames = self._history.renames(commit)
        together = [path for path in paths if self._removals["path"][path].commit == commit]
        return Removal(commit, _new_name(name, {old: renames[old] for old in together if old in renames}))

    def _deleted(self, reference: Reference) -> list[str]:
        """The deleted files that a name stands for, the latest last."""
        deleted = self._removals.get("path", {})
        if reference.kind == "glob":
            return list(matching(reference.name, deleted))
        name = posixpath.normpath(reference.name)
        if name in deleted:
            return [name]
        if "/" in reference.name and name in self._deleted_folders:
            return [path for path in deleted if path.startswith(f"{name}/")]
        # The end of a path stands for it only if nothing else could be meant, as with `Next.js` it could.
        if re.fullmatch(_NOT_ONLY_A_FILE, name):
            return []
        ending = [p for p in self._deleted_by_name.get(name.rpartition("/")[2], ()) if p.endswith(f"/{name}")]
        return ending if len(ending) == 1 else []

    @cached_property
    def _removals(self) -> dict[str, dict[str, Removal]]:
        return merged(self._history.committed, self._history.uncommitted(self._readable, staged=self._staged))

    def _readable(self, path: str) -> str | None:
        try:
            return self._files.read(path)
        except MohError:
            return None

    @cached_property
    def _deleted_folders(self) -> set[str]:
        paths = self._removals.get("path", {})
        return {path[: slash.start()] for path in paths for slash in re.finditer("/", path)}

    @cached_property
    def _deleted_by_name(self) -> dict[str, list[str]]:
        by_name: dict[str, list[str]] = {}
        for path in self._removals.get("path", {}):
            by_name.setdefault(path.rpartition("/")[2], []).append(path)
        return by_name

    @cached_property
    def _listed(self) -> set[str]:
        return set(self._files.paths)

    @cached_property
    def _task_files(self) -> dict[str | None, list[str]]:
        runners = {name: runner_of(name) for name in {path.rpartition("/")[2] for path in self._files.paths}}
        by_runner: dict[str | None, list[str]] = {}
        for path in self._files.paths:
            by_runner.setdefault(runners[path.rpartition("/")[2]], []).append(path)
        return by_runner


def _at_any_depth(name: str) -> str:
    """People leave out the start of a path, unless they write `./`."""
    return name if name.startswith(("./", "/")) else f"**/{name}"


def _new_name(name: str, renames: dict[str, str]) -> str | None:
    """What to write instead of a file, a folder or a glob, if all that it stood for went the same way."""
    plain = name.removeprefix("./")
    if len(renames) == 1 and not is_glob(name) and f"/{next(iter(renames))}".endswith(f"/{plain}"):
        return next(iter(renames.values()))
    folder = re.split(r"/[^/]*[*?{]", plain)[0].rstrip("/")
    moved = {
        new.removesuffix(old[len(folder) :]) if new.endswith(old[len(folder) :]) else None
        for old, new in renames.items()
        if old.startswith(f"{folder}/")
    } - {None}
    return f"{moved.pop()}{plain[len(folder) :]}" if len(moved) == 1 else None
