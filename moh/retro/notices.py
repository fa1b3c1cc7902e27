"""What an agent's hooks ask of retro. All but `conversation_closed` is on the hot path."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta

from moh.base.errors import MohError
from moh.base.files import read_text
from moh.base.project import Project
from moh.base.text import counted
from moh.memory.suggestions import Suggestion, waiting_suggestions
from moh.retro.findings.finding import Finding, stamp
from moh.retro.findings.local_state import read_local_state, read_private, write_private

QUIET_TIME = timedelta(hours=48)


def conversation_closed(project: Project, *conversations: str) -> list[Finding]:
    """Run the checks, and give the open findings that these archived conversations bear on.

    A conversation that comes again, longer, is counted once. Every tenth starts the second pass.
    """
    if not (project.config.retro_enabled and project.in_git):
        return []
    from moh.retro.run import run_checks

    waiting = run_checks(project, "if due").waiting
    return [finding for finding in waiting if set(finding.conversations) & set(conversations)]


def waiting_findings(project: Project) -> list[Finding]:
    """What the last run left open, less what has since been decided here or by a teammate."""
    if not project.config.retro_enabled:
        return []
    return [finding for finding in read_local_state(project).waiting if not _is_decided(project, finding)]


def notice(project: Project, now: datetime) -> str | None:
    """A line for the user, never the model. It holds no text from the repository or a conversation."""
    told = read_private(project, "notice")
    if stamp(now - QUIET_TIME) < told.get("date", "") <= stamp(now):
        return None
    new = [f for f in waiting_findings(project) if not f.is_minor and f.id not in told.get("ids", ())]
    suggested = [each for each in waiting_suggestions(project) if each.id not in told.get("ids", ())]
    if not (new or suggested) or not mark_known(project, [*new, *suggested], now):
        return None
    news = [(len(new), "new retro finding", "retro"), (len(suggested), "new suggestion", "share")]
    said = (f"{counted(n, what)}; run `moh {command}` to review" for n, what, command in news if n)
    return f"moh: {'. '.join(said)}"


def mark_known(project: Project, heard: Iterable[Finding | Suggestion], now: datetime) -> bool:
    """The user has heard of these, so no notice names them again."""
    ids = {*read_private(project, "notice").get("ids", ()), *(each.id for each in heard)}
    return write_private(project, "notice", {"date": stamp(now), "ids": sorted(ids)})


def _is_decided(project: Project, finding: Finding) -> bool:
    with suppress(MohError, OSError):
        text = read_text(project.path(finding.record))
        return bool(re.search(r"^status: *(?:applied|dismissed)\b", text, re.MULTILINE))
    return False
