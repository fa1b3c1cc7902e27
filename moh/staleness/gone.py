"""Which of the things that a text names are gone.

A false alarm is worse than a miss. `named_in` calls a thing gone only if history shows it being removed
and nothing answers to its name now. `missing_in` needs no history, so it asks more of the wording.
"""

from collections.abc import Sequence
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING, NamedTuple, Protocol

from moh.git.view import View
from moh.staleness.mentions import TASK_KINDS, Reference, references

if TYPE_CHECKING:
    from moh.staleness.removals import History, Removal

_MAX_RENAMES = 8


class Judge(Protocol):
    """What is known of one kind of thing that a text can name. The cheapest question is first."""

    def is_plainly_there(self, reference: Reference) -> bool:
        """Whether it can be found without running git, as is enough for most facts."""

    def once_had(self, reference: Reference) -> bool:
        """Whether history shows it being removed."""

    def may_be_there(self, reference: Reference, folder: str) -> bool:
        """Whether anything answers to its name now. Doubt counts as yes."""

    def removal(self, reference: Reference) -> "Removal | None":
        """The commit that removed it, and its new name."""

    def is_surely_missing(self, reference: Reference, text: str, folder: str) -> bool:
        """Whether the text and the files alone show that it ought to be there, and is not."""


class StaleReference(NamedTuple):
    kind: str
    name: str
    commit: str | None = None
    """None where the change is not committed yet, or not known."""
    new_name: str | None = None
    is_in_history: bool = True

    @property
    def reason(self) -> str:
        what = f"`{self.name}`"
        if self.kind in TASK_KINDS:
            from moh.tasks.runners import RUNNERS

            what = f"{RUNNERS[self.kind].noun} {what}"
        if not self.is_in_history:
            return f"there is no {what}"
        how = f"renamed to `{self.new_name}`" if self.new_name else "removed"
        return f"{what} was {how} in {self.commit[:7] if self.commit else 'an uncommitted change'}"


class StaleFinder:
    """Judges texts against `files`, which is the working tree, the index if `staged`, or HEAD."""

    def __init__(self, files: View, history: "History", *, staged: bool = False) -> None:
        self._files = files
        self._history = history
        self._removals = cache(partial(history.up_to, files, staged=staged))
        self._verdicts: dict[tuple[Reference, str], StaleReference | None] = {}

    def named_in(self, text: str, globs: Sequence[str] = (), *, folder: str = "") -> list[StaleReference]:
        """What history shows to be gone of a text and a fact's globs. Paths may start at `folder`."""
        found = {}
        for reference in (*references(text), *(Reference("glob", glob) for glob in globs)):
            if (reference, folder) not in self._verdicts:
                self._verdicts[reference, folder] = self._verdict(reference, folder)
            if gone := self._verdicts[reference, folder]:
                found[gone.name] = gone
        return list(found.values())

    def missing_in(self, text: str, *, folder: str = "") -> list[StaleReference]:
        """What a text plainly relies on and the files lack, whether or not they ever had it."""
        return [
            StaleReference(reference.kind, reference.name, is_in_history=False)
            for reference in references(text)
            if self._judge(reference.kind).is_surely_missing(reference, text, folder)
        ]

    def _verdict(self, reference: Reference, folder: str) -> StaleReference | None:
        judge = self._judge(reference.kind)
        if judge.is_plainly_there(reference) or not judge.once_had(reference):
            return None
        if judge.may_be_there(reference, folder) or (removal := judge.removal(reference)) is None:
            return None
        new_name = self._latest_name(reference.kind, removal.new_name)
        return StaleReference(reference.kind, reference.name, removal.commit or None, new_name)

    def _latest_name(self, kind: str, name: str | None) -> str | None:
        """Follow renames to a name that is still there."""
        judge = self._judge(kind)
        for _ in range(_MAX_RENAMES):
            if name is None or judge.may_be_there(Reference(kind, name), ""):
                return name
            later = judge.removal(Reference(kind, name))
            name = later.new_name if later else None
        return None

    def _judge(self, kind: str) -> Judge:
        """The judge of a kind of reference. A hook loads only those that its facts need."""
        return self._task_judge if kind in TASK_KINDS else self._path_judge

    @cached_property
    def _path_judge(self) -> Judge:
        from moh.staleness.paths import PathJudge

        return PathJudge(self._files, self._history, self._removals)

    @cached_property
    def _task_judge(self) -> Judge:
        from moh.staleness.tasks import TaskJudge

        return TaskJudge(self._files, self._removals)
