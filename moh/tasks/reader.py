"""Whether a repository has a task: yes, no, or cannot tell. Nothing is run."""

import posixpath
from collections.abc import Iterator
from fnmatch import filter as filter_names
from functools import cached_property

from moh.base.errors import MohError
from moh.base.hints import Literal
from moh.git.view import View
from moh.tasks.definitions import Definitions
from moh.tasks.runners import RUNNERS, read_definitions

TaskAnswer = Literal["yes", "no", "cannot tell"]


class TaskReader:
    """The tasks of a whole tree. Each file is read once, and only when a question needs it."""

    def __init__(self, files: View) -> None:
        self._files = files
        self._indexed = _Indexed(files)
        self._read: dict[str, dict[str, Definitions | None]] = {}
        self._at_the_root: dict[str, set[str]] = {}

    def has(self, runner: str, name: str, *, folder: str | None = None) -> TaskAnswer:
        """Whether any file of the tree defines the task.

        Given the `folder` where the task belongs, a file elsewhere that may have more tasks than it
        shows, such as the catch-all Makefile of a manual, raises no doubt.
        """
        answer: TaskAnswer = "no"
        for path, found in self._with_fallback(runner):
            if found and name in found.bodies:
                return "yes"
            is_in_reach = folder is None or _reaches(path, folder)
            if found is None or found.may_have(name) or (is_in_reach and not found.is_complete):
                answer = "cannot tell"
        return answer

    def uses(self, runner: str) -> bool:
        """Whether the tree has any file of the runner's."""
        return bool(self._definitions(runner))

    def plainly_has(self, runner: str, name: str) -> bool:
        """Whether a file at the root defines the task itself, which is told without listing the tree."""
        if runner not in self._at_the_root:
            names = self._at_the_root[runner] = set()
            for path in RUNNERS[runner].files:
                try:
                    text = self._files.read(path) if path in self._files else None
                except MohError:
                    continue
                if text:
                    names.update(tasks_in(runner, path, text) or ())
        return name in self._at_the_root[runner]

    def _with_fallback(self, runner: str) -> Iterator[tuple[str, Definitions | None]]:
        yield from self._definitions(runner).items()
        if fallback := RUNNERS[runner].fallback:
            yield from self._definitions(fallback).items()

    def _definitions(self, runner: str) -> dict[str, Definitions | None]:
        if runner not in self._read:
            source = RUNNERS[runner]
            by_path = self._read[runner] = {}
            included: set[str] = set()
            # A part that a main file includes makes sense only from there, so it is not read again.
            for path in (*self._indexed.find(*source.files), *self._indexed.find(*source.parts)):
                is_main = posixpath.basename(path) in source.files
                if path not in by_path and (is_main or path not in included):
                    found = by_path[path] = read_definitions(runner, self._indexed, path)
                    included.update(found.included if found else ())
        return self._read[runner]


def tasks_in(runner: str, path: str, text: str) -> dict[str, str] | None:
    """The tasks that one text defines by itself, with their bodies. None where it cannot be understood."""
    found = read_definitions(runner, _OneFile(path, text), path)
    return found.bodies if found else None


def _reaches(file: str, folder: str) -> bool:
    """Whether a task file lies in the folder or above it."""
    home = posixpath.dirname(file)
    return not home or f"{folder}/".startswith(f"{home}/")


class _Indexed:
    def __init__(self, files: View) -> None:
        self._files = files

    def __contains__(self, path: str) -> bool:
        return path in self._listed

    def text(self, path: str) -> str:
        return (self._files.read(path) or "").replace("\r\n", "\n")

    def find(self, *patterns: str) -> list[str]:
        names = {name for pattern in patterns for name in self._names_like(pattern)}
        paths = [path for name in names for path in self._by_name.get(name, ())]
        return sorted(paths, key=lambda path: (path.count("/"), path))

    def _names_like(self, pattern: str) -> list[str]:
        return filter_names(self._by_name, pattern) if "*" in pattern else [pattern]

    @cached_property
    def _listed(self) -> set[str]:
        return set(self._files.paths)

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        by_name: dict[str, list[str]] = {}
        for path in self._files.paths:
            by_name.setdefault(path.rpartition("/")[2], []).append(path)
        return by_name


class _OneFile:
    """A tree in which no include can be found."""

    def __init__(self, path: str, text: str) -> None:
        self._path = path
        self._text = text.replace("\r\n", "\n")

    def __contains__(self, path: str) -> bool:
        return path == self._path

    def text(self, path: str) -> str:
        return self._text if path == self._path else ""

    def find(self, *patterns: str) -> list[str]:
        return []
