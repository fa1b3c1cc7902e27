"""The work that follows a turn or a conversation. Run as a program, this is the detached worker."""

import os
import sys
import warnings
from collections.abc import Sequence
from pathlib import Path

from moh.agents.faults import faults_logged, log_fault
from moh.agents.sessions import Session, drop_old, stored, update
from moh.base.errors import ModelWarning
from moh.base.hints import TYPE_CHECKING, Literal
from moh.base.project import Project
from moh.base.text import counted, one_line, shorten
from moh.memory.fact import Fact

if TYPE_CHECKING:
    from moh.conversations.archive import Archive


def detach(project: Project, job: Literal["keep-up", "close"], sessions: Sequence[Session]) -> None:
    """Start a worker that outlives the hook and its client, and holds none of their pipes."""
    import subprocess

    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    # With -P, a folder named moh in the repository is not what gets imported.
    subprocess.Popen(
        [sys.executable, "-P", "-m", "moh.agents.worker", job, *(session.key for session in sessions)],
        cwd=project.root, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
        start_new_session=True, creationflags=flags,
    )  # fmt: skip


def archived(project: Project, session: Session) -> "Archive | None":
    """Archive what is new in the log. None while there is no log."""
    from moh.conversations.recording import record

    recorded = record(project, Path(session.log), session.id, client=session.client, window=session.window)
    return recorded.archive if recorded else None


def keep_up(
    project: Project, session: Session, *, use_model: bool = True, only: str | None = None
) -> "Archive | None":
    """Archive what is new in the log, then capture from it and compact."""
    if archive := archived(project, session):
        follow_up(archive, session, use_model=use_model, only=only)
    return archive


def follow_up(
    archive: "Archive", session: Session, *, use_model: bool = True, only: str | None = None
) -> None:
    """Capture, and compact if that is due. With `only`, no other message counts as the user's."""
    from moh.conversations.compaction import compact_if_due
    from moh.conversations.messages import capture_new
    from moh.conversations.window import window_notice

    project = archive.project
    taught = capture_new(archive, use_model=use_model, only=only, is_live=True)
    facts = [captured.fact for captured in taught.captured]
    lines = (_remembered(facts), _waiting(project) if taught.suggested else None, window_notice(archive))
    if news := [line for line in lines if line]:
        said = [fact.id for fact in facts]  # The model has just heard these from the user.
        update(project, session, lambda now: now._replace(news=[*now.news, *news], given=[*now.given, *said]))
    compact_if_due(archive, use_model=use_model)


def close(project: Project, sessions: Sequence[Session]) -> None:
    """Read what the last hook missed, then look for lessons and run retro's checks."""
    from moh.conversations.replies import suggest_from_replies
    from moh.retro.lessons.learning import suggest_lessons
    from moh.retro.notices import conversation_closed

    ids = []
    for session in sessions:
        with faults_logged(f"{session.client} closing", project.root):
            if archive := keep_up(project, session):
                ids.append(archive.id)
                suggest_from_replies(archive)
    with faults_logged("lessons", project.root):
        suggest_lessons(project)
    with faults_logged("retro checks", project.root):
        if ids:
            conversation_closed(project, *ids)
    for session in sessions:
        _mark_closed(project, session)
    drop_old(project)
    with faults_logged("stale lines", project.root):
        _mark_stale(project)


def _mark_stale(project: Project) -> None:
    """Find what is stale, which the hooks of the next conversation have no time for."""
    from moh.memory.store import Store
    from moh.staleness.lookup import survey

    survey(project, Store(project).facts(), instructions=project.config.instructions)


def _mark_closed(project: Project, session: Session) -> None:
    """Mark a conversation closed, unless it has gone on meanwhile in another terminal."""

    def closed(now: Session) -> Session:
        went_on = now.seen != session.seen
        return now if went_on else now._replace(state="closed")

    update(project, session, closed)


def _remembered(facts: Sequence[Fact]) -> str | None:
    if not facts:
        return None
    more = f" and {counted(len(facts) - 1, 'more fact')}" if facts[1:] else ""
    return f'remembered "{shorten(one_line(facts[0].text), 70)}"{more} (private until `moh share`)'


def _waiting(project: Project) -> str:
    """A count alone, as a client may let its model see the line."""
    from moh.memory.suggestions import waiting_suggestions

    return f"{counted(len(waiting_suggestions(project)), 'suggestion')} waiting (`moh share`)"


def work(job: str, keys: Sequence[str]) -> None:
    """Do a detached job for the sessions with these keys."""
    with warnings.catch_warnings(record=True, action="always") as warned, faults_logged(job, os.curdir):
        project = Project()
        sessions = [session for key in keys if (session := stored(project, key))]
        if job == "close":
            close(project, sessions)
        else:
            for session in sessions:
                keep_up(project, session)
    # Nobody sees a worker's warnings, and a model that fails would otherwise fail unnoticed.
    for message in {str(warning.message) for warning in warned if warning.category is ModelWarning}:
        log_fault(job, os.curdir, message)


if __name__ == "__main__":
    work(sys.argv[1], sys.argv[2:])
