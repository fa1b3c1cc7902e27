"""Staleness as agents and commands are told it: without what the team has accepted as a false alarm.

Hooks load this, so the records are read only once a line looks stale.
"""

from collections.abc import Callable
from functools import cache

from moh.base.project import Project
from moh.memory.fact import Fact
from moh.staleness.facts import IsFalseAlarm, staleness

ACCEPTED = ".agents/accepted"


def unaccepted_staleness(project: Project) -> Callable[[Fact], str | None]:
    """A function from a fact or an instruction to why it is stale, or None."""
    return staleness(project, false_alarms(project))


def false_alarms(project: Project) -> IsFalseAlarm:
    """A test of whether the team has accepted that a line names something which looks gone."""

    @cache
    def test() -> IsFalseAlarm:
        if not (project.root / ACCEPTED).is_dir():
            return lambda fact, gone: False
        from moh.git.view import DiskView
        from moh.lint.stale import accepted_in

        return accepted_in(DiskView(project.root))

    return lambda fact, gone: test()(fact, gone)
