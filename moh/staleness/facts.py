"""Stale facts, found cheaply enough for recall: git is asked only once the file system raises a doubt."""

import os
from collections.abc import Callable
from functools import cache, cached_property
from typing import TYPE_CHECKING

from moh.base.files import read_text
from moh.base.project import Project, git_fields
from moh.memory.fact import Fact
from moh.staleness.mentions import references

if TYPE_CHECKING:
    from moh.staleness.gone import StaleFinder
    from moh.staleness.removals import History


def staleness(project: Project) -> Callable[[Fact], str | None]:
    """A function from a fact to why it is stale, or None."""

    @cache
    def absences() -> "StaleFinder":
        from moh.staleness.gone import StaleFinder  # Most facts name no file or task.

        return StaleFinder(_Disk(project), history_of(project))

    def reason(fact: Fact) -> str | None:
        if not (project.in_git and (fact.paths or references(fact.text))):
            return None
        return "; ".join(gone.reason for gone in absences().named_in(fact.text, fact.paths)) or None

    return reason


def history_of(project: Project) -> "History":
    from moh.staleness.removals import History

    return History(project.root, cache=lambda: project.private_folder("cache") / "removals.json")


class _Disk:
    """The working tree without GitPython, and without listing it unless that is needed."""

    def __init__(self, project: Project) -> None:
        self._project = project

    @cached_property
    def paths(self) -> list[str]:
        root = self._project.root
        deleted = set(git_fields(root, "ls-files", "-z", "--deleted"))
        listed = git_fields(root, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
        return [path for path in listed if path not in deleted]

    def __contains__(self, path: str) -> bool:
        return os.path.lexists(self._project.root / path)

    def read(self, path: str) -> str | None:
        return read_text(self._project.path(path))
