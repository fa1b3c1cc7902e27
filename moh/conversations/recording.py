"""Moving what is new in a client's log into the archive: never twice, and never losing any.

A bookmark says how far the log was read and how long the archive was then. Whatever the archive holds beyond
that (after a kill), or all of it (where the log is no longer the one that was read), is not added again.
"""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from moh.base.errors import MohError
from moh.base.hints import Any, NamedTuple
from moh.base.project import Project
from moh.clients.events import Event
from moh.clients.logs import Log, Position, open_log
from moh.clients.reader import Reader, Unreadable
from moh.conversations.archive import ERASED, Archive, Header, bookmarks
from moh.conversations.forks import ForkFilter
from moh.conversations.redacting import all_storable, storable
from moh.secrets.detect import find_secrets, redact

# A hook that is cut short on a long log keeps all but its last batch.
_BATCH_EVENTS = 2000
_BATCH_BYTES = 4 * 1024 * 1024


class Recorded(NamedTuple):
    archive: Archive
    grew: bool


class Skipped(NamedTuple):
    """Something in a log that moh passed over."""

    log: str
    what: str
    number: int


def record(
    project: Project, log: Path, conversation: str = "", *, client: str = "", window: int | None = None
) -> Recorded | None:
    """Archive what is new in a log. None where it does not exist yet, holds no message or is a sub-agent's.

    `conversation` and `client` are as for `open_log`. `window` is the size that a hook's payload gave.
    """
    opened = open_log(log, conversation, client) if log.is_file() else None
    return record_log(project, opened, window=window) if opened else None


def record_log(project: Project, log: Log, *, window: int | None = None) -> Recorded | None:
    if log.origin.subagent:
        return None
    archive = Archive(project, log.origin.id)
    with archive.writing():
        before = progress = archive.progress()
        reader, start, archived = _pick_up(log, before.bookmark if archive.exists() else {})
        known = Counter(map(_identity, archive.events(archived, rewound=True)))
        forks = ForkFilter(archive, reader, log.origin.parent, from_start=start == Position())
        may_lack_turns = reader.deletes_undone_turns and start == Position()
        in_log: set[int] = set()
        for read, position, is_last in _batches(log, reader, start):
            events = forks.own(read)
            if not archive.exists():
                if events:
                    archive.create(_header(project, log, events))
                elif not (reader.unreadable.records or reader.notes.get("skipped")):
                    continue  # Any other log of which nothing is archived keeps its counts.
            new = _unknown(events, known)
            if may_lack_turns:
                in_log.update(tell(event) for event in events for tell in (_identity, _place))
                new = _after_deleted_turns(archive, new, in_log)
                may_lack_turns = not any(event.kind == "user" for event in new)
            progress = archive.append(new, progress)
            forks.note(new)
            if is_last or not known:
                archived = progress.size
            progress = progress._replace(
                tokens=reader.tokens,
                window=window or reader.window or progress.window,
                bookmark=_bookmark(log, reader, position, archived),
            )
            if progress != before:
                archive.save(progress)
    return Recorded(archive, progress.size > before.size) if archive.exists() else None


def catch_up(archive: Archive) -> None:
    """Archive what no hook did, as when a turn broke off at a rate limit."""
    with suppress(MohError, OSError):  # A sandbox may forbid the write.
        path = Path(archive.header.log)
        log = open_log(path, archive.id, archive.header.agent) if path.is_file() else None
        if log and log.origin.id == archive.id:
            record_log(archive.project, log)


def unreadable_logs(project: Project) -> list[tuple[str, Unreadable]]:
    """List each log that has records which were not understood, with their count."""
    found = []
    for bookmark in bookmarks(project):
        unreadable = Unreadable(*bookmark.get("unreadable", ()))
        if unreadable.records:
            found.append((bookmark["log"], unreadable))
    return found


def skipped_in(project: Project, log: Log) -> list[Skipped]:
    """Count what was left out of a log that has been recorded, by the reason."""
    if log.origin.subagent:
        return [Skipped(redact(str(log.path)), "conversations of a sub-agent, in which no person speaks", 1)]
    bookmark = Archive(project, log.origin.id).progress().bookmark
    counts = dict(bookmark.get("notes", {}).get("skipped", {}))
    unreadable = Unreadable(*bookmark.get("unreadable", ()))
    if unreadable.records:
        counts["lines that moh does not understand, which `moh doctor` locates"] = unreadable.records
    if not log.ends_at(Position(*bookmark.get("position", ()))):
        counts["unfinished lines at the end, to be read once they are whole"] = 1
    return [Skipped(redact(str(log.path)), what, count) for what, count in counts.items()]


def unread_bytes(project: Project, log: Path, conversation: str) -> int:
    """About how much `record` has to read, for a caller that must be quick. A database counts as nothing."""
    if not log.is_file() or log.suffix == ".db":
        return 0
    size = log.stat().st_size
    offset: int = Archive(project, conversation).progress().bookmark.get("position", Position())[0]
    return size - offset if offset <= size else size


def _pick_up(log: Log, bookmark: Mapping[str, Any]) -> tuple[Reader, Position, int]:
    """The reader as it was put down, where it stopped, and how long the archive was then."""
    with suppress(AttributeError, LookupError, TypeError):
        position = Position(*bookmark["position"])
        if bookmark["signature"] == log.signature(position):
            reader = log.reader(log.origin.speaker)
            reader.open_calls = {key: Event(**call) for key, call in bookmark["open_calls"].items()}
            reader.notes = json.loads(json.dumps(bookmark["notes"]))  # A deep copy.
            reader.tokens = bookmark["tokens"]
            reader.unreadable = Unreadable(*bookmark.get("unreadable", ()))
            return reader, position, bookmark["archived"]
    return log.reader(log.origin.speaker), Position(), 0


def _bookmark(log: Log, reader: Reader, position: Position, archived: int) -> dict[str, Any]:
    return {
        "position": list(position),
        "signature": log.signature(position),
        "archived": archived,
        "open_calls": {key: storable(call).to_json() for key, call in reader.open_calls.items()},
        "notes": _redacted(reader.notes) if find_secrets(json.dumps(reader.notes)) else reader.notes,
        "tokens": reader.tokens,
        "unreadable": list(reader.unreadable),
        "log": redact(str(log.path.absolute())),
    }


def _redacted(notes: Any) -> Any:
    """Redact every text in a reader's notes, which hold IDs as the log gave them."""
    if isinstance(notes, dict):
        return {_redacted(key): _redacted(value) for key, value in notes.items()}
    if isinstance(notes, list):
        return [_redacted(item) for item in notes]
    return redact(notes) if isinstance(notes, str) else notes


def _batches(log: Log, reader: Reader, position: Position) -> Iterator[tuple[list[Event], Position, bool]]:
    """Events ready to store, the position after them, and whether they are the last."""
    events: list[Event] = []
    since = position.offset
    for record, line, position in log.records(position):  # noqa: B020
        events += reader.read(record, line)
        if len(events) >= _BATCH_EVENTS or position.offset - since > _BATCH_BYTES:
            yield all_storable(events, reader), position, False
            events, since = [], position.offset
    yield all_storable(events, reader), position, True


def _identity(event: Event) -> int:
    """What tells an event from others. Lines move when a log is rewritten, so the time is preferred."""
    if ERASED in event.text or ERASED in event.output:
        return _place(event)
    return hash((event.kind, event.text, event.time or (event.line, event.output)))


def _place(event: Event) -> int:
    """What is left to know an event by once a purge has erased words in its archived copy."""
    return hash((event.kind, event.time or event.line))


def _unknown(events: Iterable[Event], known: Counter[int]) -> list[Event]:
    """Leave out the events that are archived. Each is ticked off once, as a thing can happen twice."""
    new: list[Event] = []
    passed = 0
    for event in events:
        if known and (known[identity := _identity(event)] or known[identity := _place(event)]):
            known[identity] -= 1
            passed = len(new)
        else:
            new.append(event)
    # An older moh archived no rewinds. One from the middle, added at the end, would undo the wrong turns.
    return [event for at, event in enumerate(new) if at >= passed or event.kind != "rewound"]


def _after_deleted_turns(archive: Archive, new: list[Event], in_log: set[int]) -> list[Event]:
    """Put a rewind before the first new prompt, if the log no longer has the archive's last turns."""
    at = next((at for at, event in enumerate(new) if event.kind == "user"), None)
    if at is None:
        return new
    undone = 0
    for event in archive.events():
        if event.kind == "user":
            undone = 0 if _identity(event) in in_log else undone + 1
    rewind = [Event("rewound", time=new[at].time, line=new[at].line, undone=undone)] if undone else []
    return [*new[:at], *rewind, *new[at:]]


def _header(project: Project, log: Log, events: Iterable[Event]) -> Header:
    started = next((event.time for event in events if event.time), 0) or round(log.path.stat().st_mtime, 3)
    cwd = redact(log.origin.cwd) or str(project.root)
    return Header(log.reader.agent, started, cwd, redact(str(log.path.absolute())))
