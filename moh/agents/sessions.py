"""What the hooks of one conversation tell each other. Losing it costs no more than a repeated fact."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path

from moh.base.digest import conversation_key
from moh.base.hints import Literal, NamedTuple
from moh.base.lock import locked
from moh.base.project import Project
from moh.base.state import read_state, write_state
from moh.memory.ledger import drop_old_ledgers
from moh.secrets.glance import may_hold_token

VERSION = 1
_KEPT_SECONDS = 30 * 24 * 3600
_PATIENCE_SECONDS = 2
_REDACTED_ID = "redacted-"


class Session(NamedTuple):
    client: str
    id: str
    log: str = ""
    window: int | None = None
    seen: float = 0
    """When a hook last ran."""
    state: Literal["open", "closing", "closed"] = "open"
    briefed: bool = False
    given: Sequence[str] = ()
    """The IDs of facts in the model's window that the ledger lacks, such as those that the user said."""
    compactions: int = 0
    """How many of the client's own have been made up for."""
    news: Sequence[str] = ()
    """Lines that wait for the next hook that can show them to the user."""

    @property
    def key(self) -> str:
        if self.id.startswith(_REDACTED_ID) and (key := self.id.removeprefix(_REDACTED_ID)).isalnum():
            return key
        return conversation_key(self.client, self.id)


def stored(project: Project, key: str) -> Session | None:
    return read_state(_file(project, key), VERSION, lambda fields: Session(**fields))


def all_sessions(project: Project) -> list[Session]:
    """List the project's sessions, oldest first."""
    found = (stored(project, path.stem) for path in (project.home / "sessions").glob("*.json"))
    return sorted(filter(None, found), key=lambda session: session.seen)


def update(project: Project, session: Session, change: Callable[[Session], Session]) -> None:
    """Change a session as it is now: a detached worker and a hook can overlap."""
    with locked(project.private_folder("sessions"), _PATIENCE_SECONDS):
        before = stored(project, session.key)
        changed = change(before or session)
        if before is None or before.log != changed.log:
            changed = _without_secrets(changed)
        write_state(_file(project, session.key), VERSION, changed._asdict(), durable=False)


def _without_secrets(session: Session) -> Session:
    """Take a secret out of a session's ID and log path. Only a hook can then find that log."""
    if not may_hold_token(f"{session.id} {session.log}"):
        return session
    from moh.secrets.detect import find_secrets, redact

    identifier = _REDACTED_ID + session.key if find_secrets(session.id) else session.id
    return session._replace(id=identifier, log=redact(session.log))


def drop_old(project: Project) -> None:
    for session in all_sessions(project):
        if session.state == "closed" and time.time() - session.seen > _KEPT_SECONDS:
            _file(project, session.key).unlink(missing_ok=True)
    drop_old_ledgers(project)


def _file(project: Project, key: str) -> Path:
    return project.home / "sessions" / f"{key}.json"
