"""Opening a log: whose it is, and its records from any point on."""

import json
import os
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import BinaryIO, NamedTuple

from moh.base.digest import sha256
from moh.base.errors import MohError, warn
from moh.base.files import decode
from moh.clients.claude.log import ClaudeReader
from moh.clients.codex.log import CodexReader
from moh.clients.gemini.log import GeminiReader
from moh.clients.opencode.log import OpencodeReader
from moh.clients.plain import PlainReader
from moh.clients.reader import LogHeader, Reader, Record, mapping
from moh.secrets.detect import redact

READERS: tuple[type[Reader], ...] = (ClaudeReader, CodexReader, GeminiReader, OpencodeReader, PlainReader)
MAX_LINE_BYTES = 64 * 1024 * 1024
_SQLITE = b"SQLite format 3\0"
_RECORDS_TO_RECOGNISE = 1000
_UUID = r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}"


class Position(NamedTuple):
    """A place between two records."""

    offset: int = 0
    lines: int = 0


class Log:
    """One conversation as its client keeps it."""

    def __init__(self, path: Path, reader: type[Reader], origin: LogHeader) -> None:
        self.path, self.reader, self.origin = path, reader, origin

    def records(self, start: Position) -> Iterator[tuple[Record, int, Position]]:
        """Each record after `start`, with its line and the position that follows it."""
        return _json_lines(self.path, start)

    def signature(self, position: Position) -> str:
        """Changes when what lies before `position` is no longer what was read."""
        with self.path.open("rb") as file:
            head = file.read(min(position.offset, 4096))
            file.seek(position.offset - len(head))
            return sha256(head + file.read(len(head))).hexdigest()[:16]


class _RewrittenLog(Log):
    """A log that is rewritten whole, so every change means reading it all again."""

    def __init__(self, path: Path, reader: type[Reader], origin: LogHeader) -> None:
        super().__init__(path, reader, origin)
        status = path.stat()
        self._stamp = f"{status.st_size} {status.st_mtime_ns}"

    def records(self, start: Position) -> Iterator[tuple[Record, int, Position]]:
        messages = _messages_in(_load(self.path))
        for number, message in enumerate(messages[start.lines :], start.lines + 1):
            yield mapping(message), number, Position(0, number)

    def signature(self, position: Position) -> str:
        return self._stamp


def open_log(path: Path, conversation: str = "") -> Log | None:
    """None where no reader knows the file, as with a log that has no message yet.

    `conversation` names a log that does not name itself, or picks a session from opencode's database.
    """
    if is_database(path):
        from moh.clients.opencode.database import sessions

        return next(iter(sessions(path, conversation)), None) if conversation else None
    if found := _recognise(_first_records(path)):
        reader, origin, whole = found
        log = (_RewrittenLog if whole else Log)(path, reader, origin)
    elif found := _recognise(_outline(_load(path))):
        log = _RewrittenLog(path, *found[:2])
    else:
        return None
    log.origin = log.origin._replace(id=_identify(log, conversation))
    return log


def is_database(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(_SQLITE)) == _SQLITE


def _identify(log: Log, conversation: str) -> str:
    # A forked Claude Code log starts with records that bear its parent's ID.
    if log.reader is ClaudeReader and re.fullmatch(_UUID, log.path.stem):
        return log.path.stem
    place = sha256(os.fsencode(log.path.resolve())).hexdigest()[:8]
    name = log.origin.id or conversation or f"{place}-{log.path.stem}"
    return name if re.fullmatch(_UUID, name) or redact(name) == name else place


def _recognise(records: Iterable[Record]) -> tuple[type[Reader], LogHeader, bool] | None:
    for record in islice(records, _RECORDS_TO_RECOGNISE):
        for reader in READERS:
            if origin := reader.origin(record):
                return reader, origin, bool(record.get("messages"))
    return None


def _first_records(path: Path) -> Iterator[Record]:
    with path.open("rb") as file:
        start = file.readline(16)
    if b"\0" in start or start.strip(b"\xef\xbb\xbf \r\n") in (b"{", b"["):
        return  # UTF-16 or indented JSON, in which a line that happens to parse is no record.
    yield from (record for record, _, _ in _json_lines(path, Position()))


def _json_lines(path: Path, start: Position) -> Iterator[tuple[Record, int, Position]]:
    offset, lines = start
    with path.open("rb") as file:
        file.seek(offset)
        while data := file.readline(MAX_LINE_BYTES):
            number, ended = lines + 1, data.endswith(b"\n")
            if len(data) == MAX_LINE_BYTES and not ended:
                warn(f"{path}:{number} is over the limit of 64 MB a line, and was passed over")
                data, ended = b"", _skip_line(file)
            record = _parse(data)
            if record is None and not ended:
                return  # The client is still writing this line.
            offset, lines = file.tell(), lines + ended
            yield mapping(record), number, Position(offset, lines)


def _skip_line(file: BinaryIO) -> bool:
    while data := file.readline(1 << 20):
        if data.endswith(b"\n"):
            return True
    return False


def _parse(data: bytes | str) -> object:
    try:
        return json.loads(data if isinstance(data, str) else _decoded(data))
    except (MohError, RecursionError, ValueError):
        return None


def _decoded(line: bytes) -> str:
    try:
        return line.decode("utf-8-sig")
    except UnicodeDecodeError:
        return decode(line).text


def _load(path: Path) -> object:
    """A JSON document, or the records of JSON Lines that are not in UTF-8."""
    if path.stat().st_size > MAX_LINE_BYTES:
        raise MohError(f"{path} is not JSON Lines, and is over the limit of 64 MB for one JSON document")
    text = decode(path.read_bytes(), path).text
    return _parse(text) or [_parse(line) for line in text.split("\n")]


def _messages_in(document: object) -> list[object]:
    messages = document.get("messages") if isinstance(document, dict) else document
    return messages if isinstance(messages, list) else []


def _outline(document: object) -> Iterator[Record]:
    return map(mapping, [document, *_messages_in(document)])
