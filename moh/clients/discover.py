"""Finding the logs of a project's past conversations, in every client."""

from collections.abc import Iterable

from moh.base.errors import MohError, warn
from moh.base.project import Project
from moh.clients.checkouts import Checkouts
from moh.clients.logs import Log
from moh.clients.registry import log_sources


def past_logs(project: Project) -> list[Log]:
    """Find the conversations that were held in any folder of any of the project's worktrees."""
    checkouts = Checkouts(project)
    logs: list[Log] = []
    for source in log_sources().values():
        try:
            logs += source.find(checkouts)
        except MohError as error:
            warn(str(error))
    return of_project(project, logs)


def of_project(project: Project, logs: Iterable[Log]) -> list[Log]:
    """Leave out the logs of other projects and of sub-agents."""
    checkouts = Checkouts(project)
    return [log for log in logs if not log.origin.subagent and checkouts.hold(log.origin.cwd)]
