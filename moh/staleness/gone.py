"""Which of the paths and tasks that a text names are gone.

A false alarm is worse than a miss. `removed` calls a thing gone only if history shows it being removed
and nothing answers to its name now. `missing` needs no history, so it asks more of the wording.
"""

from functools import cache, cached_property, partial

from moh.base.hints import TYPE_CHECKING, NamedTuple, Protocol
from moh.git.view import View
from moh.staleness.mentions import TASK_KINDS, Reference
from moh.staleness.wording import Reliance

if TYPE_CHECKING:
    from moh.staleness.paths import PathJudge
    from moh.staleness.removals import History, Removal
    from moh.staleness.statements import Statement

_MAX_RENAMES = 8
_PUBLIC = ("kind", "name", "commit", "new_name", "value", "new_value", "reason")
_NOUNS = {"extra": "extra ", "group": "dependency group ", "dependency": "dependency ", "test": "test "}


class Judge(Protocol):
    """What is known of one kind of thing that a text can name. The cheapest question is first.

    `file` is the instruction file that names it. It is empty for a fact, whose paths start at the root.
    """

    def is_plainly_there(self, reference: Reference, file: str) -> bool:
        """Whether it can be found without running git, as is enough for most facts."""

    def once_had(self, reference: Reference, file: str) -> bool:
        """Whether history shows it being removed."""

    def may_be_there(self, reference: Reference, file: str) -> bool:
        """Whether anything answers to its name now. Doubt counts as yes."""

    def removal(self, reference: Reference, file: str) -> "Removal | None":
        """The commit that removed it, and its new name."""

    def is_missing(self, reference: Reference, statement: "Statement") -> Reliance | None:
        """How surely the text and the files alone show that it ought to be there, and is not."""


class StaleReference(NamedTuple):
    """Something that a line names, and what became of it."""

    kind: str
    name: str
    commit: str | None = None
    """None where the change is not committed yet, or not known."""
    new_name: str | None = None
    is_in_history: bool = True
    value: str = ""
    """What the line says that a setting or a version is."""
    new_value: str = ""
    holders: tuple[str, ...] = ()
    """For what is dated, the files that bore the line out when it was written."""

    @property
    def reason(self) -> str:
        what = f"{_NOUNS.get(self.kind, '')}`{self.name}`"
        if self.kind in TASK_KINDS:
            from moh.tasks.runners import RUNNERS

            what = f"{RUNNERS[self.kind].noun} {what}"
        if not self.is_in_history:
            return f"nothing matches {what}" if self.kind == "glob" else f"there is no {what}"
        when = self.commit[:7] if self.commit else "an uncommitted change"
        if self.kind == "version":
            successor = f" to `{self.name} {self.new_value}`" if self.new_value else ""
            return f"`{self.name} {self.value}` was changed{successor} in {when}"
        if self.value:
            successor = f" to `{self.new_value}`" if self.new_value else ""
            return f"{what} was changed from `{self.value}`{successor} in {when}"
        how = f"renamed to `{self.new_name}`" if self.new_name else "removed"
        return f"{what} was {how} in {when}"

    def to_json(self) -> dict[str, object]:
        return {key: getattr(self, key) or None for key in _PUBLIC}


class StaleFinder:
    """Judges references against `files`, which is the working tree, the index if `staged`, or HEAD."""

    def __init__(self, files: View, history: "History", *, staged: bool = False) -> None:
        self._files = files
        self._history = history
        self._removals = cache(partial(history.up_to, files, staged=staged))
        self._verdicts: dict[tuple[Reference, str], StaleReference | None] = {}

    def is_there(self, reference: Reference, file: str = "") -> bool:
        """Whether it can be found without running git."""
        return self._judge(reference.kind).is_plainly_there(reference, file)

    def may_be_there(self, reference: Reference, file: str = "") -> bool:
        return self.is_there(reference, file) or self._judge(reference.kind).may_be_there(reference, file)

    def removed(self, reference: Reference, file: str = "") -> StaleReference | None:
        """What history shows to have become of it, if it is gone."""
        if (reference, file) not in self._verdicts:
            self._verdicts[reference, file] = self._verdict(reference, file)
        return self._verdicts[reference, file]

    def outlived(self, reference: Reference, file: str = "") -> StaleReference | None:
        """The removal of a path, such as `src/cart`, while another ends like it, such as `shop/src/cart`.

        The name may be short for the other, so this alone does not make a line stale.
        """
        name = reference.name.strip("/")
        if reference.kind not in ("path", "entry") or "/" not in name or self.is_there(reference, file):
            return None
        removal = self._path_judge.removal(reference, file)
        if not removal or self.removed(reference, file) or self._path_judge.is_in_place(reference, file):
            return None
        new_name = self._latest_name(reference.kind, removal.new_name, file)
        return StaleReference(*reference, removal.commit or None, new_name, holders=(name,))

    def missing(self, reference: Reference, statement: "Statement") -> Reliance | None:
        """How surely a statement relies on something that the files lack, whether or not they ever had it."""
        if self.is_there(reference, statement.file):
            return None
        return self._judge(reference.kind).is_missing(reference, statement)

    def _verdict(self, reference: Reference, file: str) -> StaleReference | None:
        judge = self._judge(reference.kind)
        if judge.is_plainly_there(reference, file) or not judge.once_had(reference, file):
            return None
        if judge.may_be_there(reference, file) or (removal := judge.removal(reference, file)) is None:
            return None
        new_name = self._latest_name(reference.kind, removal.new_name, file)
        return StaleReference(reference.kind, reference.name, removal.commit or None, new_name)

    def _latest_name(self, kind: str, name: str | None, file: str) -> str | None:
        """Follow renames to a name that is still there."""
        judge = self._judge(kind)
        for _ in range(_MAX_RENAMES):
            if name is None or judge.may_be_there(Reference(kind, name), file):
                return name
            later = judge.removal(Reference(kind, name), file)
            name = later.new_name if later else None
        return None

    def _judge(self, kind: str) -> Judge:
        """The judge of a kind of reference. A hook loads only those that its facts need."""
        return self._task_judge if kind in TASK_KINDS else self._path_judge

    @cached_property
    def _path_judge(self) -> "PathJudge":
        from moh.staleness.paths import PathJudge

        return PathJudge(self._files, self._history, self._removals)

    @cached_property
    def _task_judge(self) -> Judge:
        from moh.staleness.tasks import TaskJudge

        return TaskJudge(self._files, self._removals)
