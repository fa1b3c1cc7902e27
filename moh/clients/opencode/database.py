"""opencode keeps all its conversations in one SQLite file. It is only ever opened for reading."""

import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path

from moh.base.errors import MohError
from moh.clients.logs import Log, Position
from moh.clients.reader import LogHeader, Record, mapping

_NO_QUESTIONS = {"permission": "question", "pattern": "*", "action": "deny"}
_MESSAGES = "SELECT id FROM message WHERE session_id = ? ORDER BY time_created, id LIMIT ? OFFSET ?"


def database_paths() -> list[Path]:
    """The database that OPENCODE_DB names, and that of each release channel."""
    folder = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share", "opencode")
    paths = [folder / os.environ.get("OPENCODE_DB", ""), *sorted(folder.glob("opencode*.db"))]
    return [path for path in dict.fromkeys(paths) if path.is_file()]


def sessions(path: Path, only: str = "") -> list[LogHeader]:
    """Every conversation in the database, oldest first, or the one whose ID is `only`."""
    query = "SELECT * FROM session WHERE ? IN ('', id) ORDER BY time_created"
    with _connect(path) as db:
        found = db.execute(query, (only,))
        columns = [column[0] for column in found.description]  # Older versions have no `permission`.
        rows = [dict(zip(columns, row, strict=True)) for row in found]
        return [
            header_of(
                row["id"], row["directory"], row["parent_id"], json.loads(row.get("permission") or "[]")
            )
            for row in rows
        ]


def header_of(conversation: str, cwd: str, parent: object, permissions: object) -> LogHeader:
    """`opencode run` is known by the rule with which it forbids questions, as nobody would answer."""
    is_script = isinstance(permissions, list) and _NO_QUESTIONS in permissions
    return LogHeader(conversation, cwd, bool(parent), "script" if is_script else "person")


class DatabaseLog(Log):
    """One conversation in the database."""

    def records(self, start: Position) -> Iterator[tuple[Record, int, Position]]:
        with _connect(self.path) as db:
            ids = [row[0] for row in db.execute(_MESSAGES, (self.origin.id, -1, start.lines))]
            for at, message_id in enumerate(ids):
                info = _info(db, message_id)
                parts = _data(db, "SELECT data FROM part WHERE message_id = ? ORDER BY id", message_id)
                # A message that is being written will be read next time. One that a crash left is followed
                # by another reply; the person, though, can type ahead.
                later_roles = (_info(db, later).get("role") for later in islice(ids, at + 1, None))
                if not _is_complete(info, parts) and "assistant" not in later_roles:
                    return
                number = start.lines + at + 1
                yield {"info": info, "parts": parts}, number, Position(0, number)

    def signature(self, position: Position) -> str:
        """The last message that was read. Undoing a turn deletes messages."""
        with _connect(self.path) as db:
            return str(db.execute(_MESSAGES, (self.origin.id, 1, position.lines - 1)).fetchone())


def _is_complete(info: Record, parts: list[Record]) -> bool:
    if info.get("role") == "user":
        return bool(parts)
    return "completed" in mapping(info.get("time")) or "error" in info


def _info(db: sqlite3.Connection, message_id: str) -> Record:
    return _data(db, "SELECT data FROM message WHERE id = ?", message_id)[0]


def _data(db: sqlite3.Connection, query: str, key: str) -> list[Record]:
    return [mapping(json.loads(data)) for (data,) in db.execute(query, (key,))]


@contextmanager
def _connect(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)) as db:
            db.execute("BEGIN")  # One view of the database, while opencode goes on writing.
            yield db
    except (KeyError, sqlite3.Error, ValueError) as error:
        raise MohError(
            f"cannot read {path} as opencode's database ({error}); use `opencode export`"
        ) from None
