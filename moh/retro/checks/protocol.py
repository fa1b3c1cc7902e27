"""What a retro check is given, and what it is asked."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol, TypeVar

from moh.base.config import Config
from moh.base.project import Project
from moh.clients.events import Event
from moh.enforce.bans import bans_in
from moh.enforce.rule import EnforcedRule
from moh.git.tree import Tree
from moh.retro.enforcement import rule_against
from moh.retro.evidence.observation import Observation, Reading
from moh.retro.findings.finding import Finding
from moh.retro.findings.instructions import has_rule, prose_lines

T = TypeVar("T")

Stage = Literal["files", "conversations", "second pass"]


@dataclass(frozen=True)
class CheckInput:
    """What the checks of one run may look at."""

    project: Project
    config: Config
    tree: Tree
    records: Sequence[Finding]
    """The findings that have a file in the repository."""
    tracked_only: bool = False
    """True under `--check`, where no installed hook, history or personal setting may decide what fails."""
    readings: Sequence[Reading] = ()
    """The recent conversations, oldest first."""
    earlier: Sequence[Finding] = ()
    """What the last second pass found."""
    _computed: dict[object, Any] = field(default_factory=dict)

    def once(self, compute: Callable[["CheckInput"], T]) -> T:
        """Give `compute(self)`, which is worked out only once in a run."""
        if compute not in self._computed:
            self._computed[compute] = compute(self)
        result: T = self._computed[compute]
        return result


class Check(Protocol):
    """One kind of finding. A subclass sets the three attributes and writes `find`; the rest is optional."""

    category: str
    """Lower-case words joined by hyphens. It is part of each finding's ID, so it never changes."""
    description: str
    """What it finds, in a sentence."""
    stage: Stage
    """When it runs.

    A check of "files" runs under `--check` too, and only a change to the repository resolves its findings.
    One of "conversations" runs once there are some. The "second pass" may ask a model, so it runs seldom.
    """

    @abstractmethod
    def find(self, given: CheckInput) -> Iterable[Finding]:
        """Give all that the check finds now, decided already or not."""

    def observe(self, given: CheckInput, events: Iterable[Event], day: str) -> Iterable[Observation]:
        """Note what matters in a conversation that began on `day`. `find` gets the notes as readings."""
        return ()

    def is_said(self, finding: Finding, rule: str, text: str) -> bool:
        """Whether an instruction file's text says the proposed rule already."""
        banned = set(bans_in(rule))
        return has_rule(text, rule) or any(banned.intersection(bans_in(line)) for line in prose_lines(text))

    def can_fail(self, finding: Finding) -> bool:
        """Whether `--check` may fail on a finding. Otherwise it is only listed, however sure it is."""
        return True

    def is_outdated(self, finding: Finding, tree: Tree) -> bool:
        """Whether the repository has changed so that a finding from conversations is of no use."""
        return False

    def is_occurrence(self, finding: Finding, seen: Observation) -> bool:
        """Whether one of the check's observations counts against this finding's rule in the report."""
        return seen.subject == finding.subject

    def enforcement(self, finding: Finding) -> str | None:
        """Give what would enforce a rule that is still broken: a command for files, else an agent hook."""
        return None

    def enforced_rule(self, finding: Finding) -> EnforcedRule | None:
        """Give the rule for `moh enforce` that would make the proposed line hold."""
        line = finding.proposal.line if finding.proposal else ""
        return rule_against(line, bans_in(line))

    def patch(self, given: CheckInput, finding: Finding) -> str | None:
        """Give a patch for `git apply` that resolves the finding, if the check writes patches."""
        return None
