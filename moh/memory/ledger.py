"""What hooks gave and denied in one conversation.

A ledger is a file of JSON lines that is only appended to, so hooks that run side by side need no lock: a
fact belongs to the first entry that names it. Tool hooks read it before `pathlib` is worth loading.
"""

import os
import time
from collections.abc import Collection, Sequence
from contextlib import suppress

from moh.base.digest import conversation_key
from moh.base.hints import TYPE_CHECKING, Any, NamedTuple
from moh.base.state import parse_state, state_line

if TYPE_CHECKING:
    from moh.base.project import Project

VERSION = 1
RECENT_CONVERSATIONS = 50
_FOLDER = "given"
_KEPT_SECONDS = 30 * 24 * 3600


class Given(NamedTuple):
    id: str
    text: str
    reason: str


class LedgerEntry(NamedTuple):
    """What one hook did."""

    client: str
    conversation: str
    agent: str
    """The sub-agent, or empty for the conversation itself. Each has a window of its own."""
    moment: str
    """start, prompt, tool or subagent."""
    given: Sequence[Given] = ()
    passed: Sequence[str] = ()
    """The IDs of facts that matched and are not for this agent, so that they are not looked up again."""
    denied: Sequence[str] = ()
    """The ID of a rule, and the call that it stopped."""
    empties_window: bool = False
    acting: str | None = None
    """Whose the next calls are, where the client does not say: a sub-agent's, or if empty its own."""
    time: float = 0
    token: str = ""


class Ledger:
    """One conversation's entries. `home` is its project's private folder."""

    def __init__(self, home: str | os.PathLike[str], client: str, conversation: str) -> None:
        self._client, self._conversation = client, conversation
        self._file = os.path.join(home, _FOLDER, f"{conversation_key(client, conversation)}.jsonl")

    def entries(self) -> list[LedgerEntry]:
        return _read(self._file)

    def settled(self, agent: str = "") -> set[str]:
        """The IDs of the facts that are in an agent's window, or were found to be none of its business."""
        ids: set[str] = set()
        for entry in self.entries():
            if entry.agent == agent:
                if entry.empties_window:
                    ids.clear()
                ids.update(entry.passed, (given.id for given in entry.given))
        return ids

    def acting(self) -> str:
        """The sub-agent to which the conversation has handed over, if any."""
        return next((entry.acting for entry in reversed(self.entries()) if entry.acting is not None), "")

    def add(self, moment: str, agent: str = "", **fields: Any) -> str:
        """Append an entry in a single write, and return its token."""
        if not self._conversation:
            return ""
        token = os.urandom(6).hex()
        entry = LedgerEntry(self._client, _without_secret(self._conversation), agent, moment, **fields)
        line = state_line(VERSION, entry._replace(time=time.time(), token=token)._asdict())
        if not os.path.isdir(folder := os.path.dirname(self._file)):
            from pathlib import Path

            from moh.base.files import make_private_folder

            make_private_folder(Path(folder))
        with open(
            self._file, "ab", buffering=0, opener=lambda name, flags: os.open(name, flags, 0o600)
        ) as file:
            file.write(line)
        return token

    def claim(self, agent: str, given: Sequence[Given], passed: Sequence[str]) -> Sequence[Given]:
        """Record facts as given at a tool call, and return those that no other hook was quicker to."""
        token = self.add("tool", agent, given=given, passed=passed)
        return next((entry.given for entry in self.entries() if entry.token == token), given)


def recorded_conversations(project: "Project", limit: int | None = None) -> list[list[LedgerEntry]]:
    """Each conversation's entries, the one that was last added to first."""
    return [entries for file in _files(project)[:limit] if (entries := _read(file))]


def drop_old_ledgers(project: "Project") -> None:
    for file in _files(project)[RECENT_CONVERSATIONS:]:
        with suppress(FileNotFoundError):
            if time.time() - os.path.getmtime(file) > _KEPT_SECONDS:
                os.remove(file)


def purge_from_ledgers(project: "Project", ids: Collection[str], text: str) -> None:
    """Take every trace of a fact out of the ledgers."""
    from pathlib import Path

    from moh.base.files import write_atomically

    def without(entry: LedgerEntry) -> LedgerEntry:
        return entry._replace(
            given=[each for each in entry.given if each.id not in ids and each.text != text]
        )

    for file in _files(project):
        entries = _read(file)
        if (kept := list(map(without, entries))) != entries:
            before = os.stat(file)
            write_atomically(Path(file), b"".join(state_line(VERSION, entry._asdict()) for entry in kept))
            os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))  # Its time orders the conversations.


def _without_secret(conversation: str) -> str:
    from moh.secrets.glance import may_hold_token

    if not may_hold_token(conversation):
        return conversation
    from moh.secrets.detect import redact

    return redact(conversation)


def _files(project: "Project") -> list[str]:
    times = {}
    for file in (project.home / _FOLDER).glob("*.jsonl"):
        with suppress(FileNotFoundError):
            times[str(file)] = file.stat().st_mtime_ns
    return sorted(times, key=times.__getitem__, reverse=True)


def _read(file: str) -> list[LedgerEntry]:
    """A ledger's entries, less the claims that came second and so were never sent."""
    try:
        with open(file, "rb") as lines:
            entries = [entry for line in lines if (entry := parse_state(line, VERSION, _entry_from))]
    except OSError:
        return []
    windows: dict[str, set[str]] = {}
    for number, entry in enumerate(entries):
        window = windows.setdefault(entry.agent, set())
        if entry.empties_window:
            window.clear()
        if entry.moment == "tool":
            entries[number] = entry._replace(given=[each for each in entry.given if each.id not in window])
        window.update(each.id for each in entry.given)
    return entries


def _entry_from(fields: dict[str, Any]) -> LedgerEntry:
    given = [Given(*each) for each in fields.pop("given")]
    return LedgerEntry(**fields, given=given)
