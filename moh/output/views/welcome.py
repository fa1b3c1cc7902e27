"""What `moh` alone prints in a project: the status, and the one thing to do next."""

from collections.abc import Iterator

from moh.output.formats.plain import Row
from moh.output.views.found import Discovered, next_rows, next_step
from moh.output.views.status import ProjectStatus, status_rows


def welcome_rows(status: ProjectStatus, found: Discovered, *, is_set_up: bool) -> Iterator[Row]:
    yield from status_rows(status, found)
    yield ""
    yield from next_rows(*_most_pressing(status, found, is_set_up=is_set_up))
    yield [("\n`moh status` also looks for stale lines. `moh --help` lists the commands.", "dim")]


def _most_pressing(status: ProjectStatus, found: Discovered, *, is_set_up: bool) -> tuple[str, str]:
    """The next command, and its purpose."""
    if status.obstacles:
        return "moh doctor", "see what keeps memory from the team"
    if not is_set_up:
        return "moh init", "connect moh to git and your coding agent"
    if status.captured or status.suggested:
        return "moh share", "decide on what moh has picked up"
    if status.findings_to_read:
        return "moh retro", "read the findings"
    if status.uncommitted and status.facts:
        return "git add .agents", "stage the changes to memory, so that you can commit them"
    if status.facts:
        return "moh retro", "look for what costs your agents time"
    return next_step(found)
