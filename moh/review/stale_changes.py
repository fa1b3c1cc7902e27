"""The facts and the instructions that a branch makes false."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from moh.base.project import Project
from moh.git.tree import Tree
from moh.lint.stale import unaccepted
from moh.memory.fact import Fact
from moh.staleness.change import Change
from moh.staleness.engine import StaleLine, made_stale


class Stale(NamedTuple):
    fact: Fact
    reason: str
    line: int
    """The first of its lines that names something which is gone."""
    is_plain: bool

    def to_json(self) -> dict[str, object]:
        return {**self.fact.to_json(), "reason": self.reason}


def stale_changes(
    project: Project, tree: Tree, facts: Sequence[Fact], base: str
) -> tuple[list[Stale], list[StaleLine]]:
    """Judge HEAD's `tree` by the commits since `base`. What the team has accepted is left out."""
    found = made_stale(project, tree, facts, Change(tree.git, base))
    by_fact: dict[Fact | None, list[StaleLine]] = defaultdict(list)
    for stale in unaccepted(found, tree):
        by_fact[stale.fact].append(stale)
    return [_about(fact, lines) for fact, lines in by_fact.items() if fact], by_fact[None]


def _about(fact: Fact, lines: Sequence[StaleLine]) -> Stale:
    reason = "; ".join(stale.gone.reason for stale in lines)
    return Stale(fact, reason, lines[0].line, any(stale.is_plain for stale in lines))
