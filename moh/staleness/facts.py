"""Stale facts, found cheaply enough for recall: git is asked only once the file system raises a doubt."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from moh.base.project import Project
from moh.memory.fact import Fact
from moh.staleness.mentions import references

if TYPE_CHECKING:
    from moh.staleness.gone import StaleFinder
    from moh.staleness.removals import History


def staleness(project: Project) -> Callable[[Fact], str | None]:
    """A function from a fact to why it is stale, or None."""

    @cache
    def finder() -> "StaleFinder":
        from moh.git.view import DiskView
        from moh.staleness.gone import StaleFinder  # Most facts name no file or task.

        return StaleFinder(DiskView(project.root), history_of(project))

    def reason(fact: Fact) -> str | None:
        if not (project.in_git and (fact.paths or references(fact.text))):
            return None
        return "; ".join(gone.reason for gone in finder().named_in(fact.text, fact.paths)) or None

    return reason


def history_of(project: Project) -> "History":
    from moh.staleness.removals import History

    return History(project.root, cache=lambda: project.private_folder("cache") / "removals.json")
