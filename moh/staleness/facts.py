"""Stale facts, found cheaply enough for recall: git is asked only once the file system raises a doubt.

What takes `git blame` or a search of the code comes from the marks that the last check left.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

from moh.base.errors import MohError
from moh.base.files import read_text
from moh.base.hints import TYPE_CHECKING
from moh.base.project import Project
from moh.memory.fact import Fact
from moh.staleness.marks import mark_key, read_marks
from moh.staleness.mentions import DATED_KINDS, Reference, references

if TYPE_CHECKING:
    from moh.staleness.gone import StaleFinder, StaleReference
    from moh.staleness.removals import History

IsFalseAlarm = Callable[[Fact, "StaleReference"], bool]


def staleness(
    project: Project, is_false_alarm: IsFalseAlarm = lambda fact, gone: False
) -> Callable[[Fact], str | None]:
    """A function from a fact or an instruction to why it is stale, or None."""
    marks = cache(partial(read_marks, project))

    @cache
    def finder() -> "StaleFinder":
        from moh.git.view import DiskView
        from moh.staleness.gone import StaleFinder  # Most facts name no file or task.

        return StaleFinder(DiskView(project.root), history_of(project))

    def gone_from(fact: Fact) -> Iterator["StaleReference | None"]:
        is_an_instruction = fact.type == "instruction"
        if not is_an_instruction:
            removed = references(fact.text, unless=lambda reference: not finder().removed(reference))
            for reference in (*removed, *(Reference("glob", glob) for glob in fact.paths)):
                yield finder().removed(reference)
        for gone in marks().get(mark_key(fact), ()):
            if gone.kind in DATED_KINDS:
                yield gone if _says(fact, gone) and not _is_true_again(project, gone) else None
            elif (is_an_instruction or gone.holders) and _says(fact, gone):
                yield None if finder().is_there(Reference(gone.kind, gone.name), fact.file) else gone

    def reason(fact: Fact) -> str | None:
        found = filter(None, gone_from(fact)) if project.in_git and not fact.is_global else ()
        reasons = [gone.reason for gone in found if not is_false_alarm(fact, gone)]
        return "; ".join(dict.fromkeys(reasons)) or None

    return reason


def history_of(project: Project) -> "History":
    from moh.git.clone import depth_of
    from moh.staleness.removals import History

    def cache_file() -> Path:
        return project.private_folder("cache") / "removals.json"

    return History(project.root, cache=cache_file, depth=depth_of(project))


def _says(fact: Fact, gone: "StaleReference") -> bool:
    from moh.staleness.readings import has_word

    return has_word(fact.text, gone.name) and gone.value in fact.text.lower().replace(",", "") + fact.text


def _is_true_again(project: Project, gone: "StaleReference") -> bool:
    """Whether a file that once bore a line out does so now, as after a switch of branch."""
    from moh.staleness.readings import Assertion

    assertion = Assertion(gone.kind, gone.name, gone.value)
    for path in gone.holders:
        with suppress(MohError, OSError):
            if assertion.may_hold_in(path, read_text(project.path(path))):
                return True
    return False
