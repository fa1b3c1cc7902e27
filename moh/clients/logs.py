"""Opening a log: whose it is, and its records from any point on."""

import json
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from io import BufferedIOBase
from itertools import islice, tee
from pathlib import Path

from moh.base.digest import digest_of_ends, sha256
from moh.base.errors import MohError, explain, warn
from moh.base.files import decode
from moh.base.hints import NamedTuple
from moh.clients import registry
from moh.clients.checkouts import Checkouts
from moh.clients.plain import PlainReader
from moh.clients.reader import LogHeader, Reader, Record, mapping
from moh.secrets.detect import redact

MAX_LINE_BYTES = 64 * 1024 * 1024
_SQLITE = b"SQLite format 3\0"
_ZSTANDARD = b"\x28\xb5\x2f\xfd"
_RECORDS_TO_RECOGNISE = 1000
_BLANK_LINE = object()
_UUID = r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}"


class DamagedLog(MohError):
    """A compressed log cannot be unpacked to its end."""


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

    def ends_at(self, position: Position) -> bool:
        """Whether nothing is left after `position`, such as a line that is only half written."""
        if not position.offset:
            return True
        with _opened(self.path) as file:
            file.seek(position.offset)
            return not file.read(4096).strip()

    def signature(self, position: Position) -> str:
        """Changes when what lies before `position` is no longer what was read."""
        with _opened(self.path) as file:
            return digest_of_ends(file, position.offset)


class LogSource(NamedTuple):
    """How to read one client's logs, and where it keeps them."""

    reader: type[Reader]
    find: Callable[[Checkouts], Iterable[Log]]
    """The logs that may be of these checkouts. The caller drops those that name another folder."""
    in_database: Callable[[Path, str], list[Log]] | None = None
    """For a client that uses SQLite: a file's conversations, or the one with the given ID."""


class _RewrittenLog(Log):
    """A log that is rewritten whole, so every change means reading it all again."""

    def __init__(self, path: Path, reader: type[Reader], origin: LogHeader) -> None:
        super().__init__(path, reader, origin)
        status = path.stat()
        self._stamp = f"{status.st_size} {status.st_mtime_ns}"

    def records(self, start: Position) -> Iterator[tuple[Record, int, Position]]:
        messages = _messages_in(_load(self.path))
        for number, message in enumerate(messages[start.lines :], start.lines + 1):
            if message is not _BLANK_LINE:
                yield mapping(message), number, Position(0, number)

    def signature(self, position: Position) -> str:
        return self._stamp


class _MarkdownLog(_RewrittenLog):
    """A history that SpecStory wrote."""

    def records(self, start: Position) -> Iterator[tuple[Record, int, Position]]:
        from moh.clients.specstory import records_in

        with self.path.open(encoding="utf-8-sig", errors="replace") as file:
            records = records_in(line.removesuffix("\n") for line in file)
            for number, (record, line) in enumerate(islice(records, start.lines, None), start.lines + 1):
                yield record, line, Position(0, number)


def open_log(path: Path, conversation: str = "", client: str = "") -> Log | None:
    """Open a log with the reader that knows it. None where none does, as before the first message.

    `conversation` names a log that does not name itself, or picks one from a database.
    `client` is whose log it is likely to be. If it is, no other client's code is loaded.
    """
    if is_database(path):
        return next(iter(database_logs(path, conversation, client)), None) if conversation else None
    if path.suffix == ".md" and (history := _open_history(path)):
        return history
    if found := _recognise(_first_records(path), client):
        reader, origin, is_one_document = found
    elif found := _recognise(_outline(_load(path)), client):
        reader, origin, _ = found
        is_one_document = True
    else:
        return None
    log = _RewrittenLog(path, reader, origin) if is_one_document else Log(path, reader, origin)
    name = _identify(log, conversation)
    if reader.file_name_is_id and name == path.stem and origin.id not in ("", name):
        origin = origin._replace(parent=origin.parent or origin.id)
    log.origin = origin._replace(id=name)
    return log


def _open_history(path: Path) -> Log | None:
    from moh.clients import specstory

    with path.open("rb") as file:
        if not specstory.is_history(file.read(200)):
            return None
    log = _MarkdownLog(path, specstory.SpecStoryReader, specstory.HEADER)
    log.origin = log.origin._replace(id=_identify(log, ""))
    return log


def readable(paths: Iterable[Path], client: str = "") -> Iterator[Log]:
    """Open each path that is a log, with a warning for one that cannot be read."""
    for path in sorted(set(paths)):
        try:
            if path.is_file() and (log := open_log(path, client=client)):
                yield log
        except (MohError, OSError) as error:
            warn(explain(error))


def database_logs(path: Path, conversation: str = "", client: str = "") -> list[Log]:
    """List a database's conversations, or the one named, through the first client that can read it."""
    refusals = []
    for name in dict.fromkeys([client, *registry.NAMES]):
        source = registry.log_source_of(name)
        if source and source.in_database:
            try:
                return source.in_database(path, conversation)
            except MohError as error:
                refusals.append(str(error))
    raise MohError("; ".join(refusals))


def is_database(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(_SQLITE)) == _SQLITE


def _identify(log: Log, conversation: str) -> str:
    if log.reader.file_name_is_id and re.fullmatch(_UUID, log.path.stem):
        return log.path.stem
    place = sha256(os.fsencode(log.path.resolve())).hexdigest()[:8]
    name = log.origin.id or conversation or f"{place}-{log.path.stem}"
    return name if re.fullmatch(_UUID, name) or redact(name) == name else place


def _recognise(records: Iterable[Record], client: str) -> tuple[type[Reader], LogHeader, bool] | None:
    """Find the reader for a log's first records, asking the likely client's before the others."""
    records = islice(records, _RECORDS_TO_RECOGNISE)
    if likely := registry.log_source_of(client):
        first_pass, records = tee(records)
        if found := _first_claim(first_pass, [likely.reader]):
            return found
    readers = [source.reader for source in registry.log_sources().values()]
    return _first_claim(records, [*readers, PlainReader])


def _first_claim(
    records: Iterable[Record], readers: Sequence[type[Reader]]
) -> tuple[type[Reader], LogHeader, bool] | None:
    """The first reader that knows a record, the log's header, and whether that record is the whole log."""
    for record in records:
        for reader in readers:
            if origin := reader.origin(record):
                return reader, origin, bool(record.get("messages"))
    return None


@contextmanager
def _opened(path: Path) -> Iterator[BufferedIOBase]:
    """Open a log, through Zstandard if it is compressed. Offsets are then those of the log as it was."""
    with path.open("rb") as file:
        if not file.peek().startswith(_ZSTANDARD):
            yield file
            return
        if sys.version_info >= (3, 14):
            from compression import zstd
        else:
            from backports import zstd
        try:
            with zstd.open(file) as unpacked:
                yield unpacked
        except (EOFError, zstd.ZstdError) as error:
            raise DamagedLog(f"cannot unpack {path}: {error}") from None


def _first_records(path: Path) -> Iterator[Record]:
    with _opened(path) as file:
        start = file.readline(16)
    if b"\0" in start or start.strip(b"\xef\xbb\xbf \r\n") in (b"{", b"["):
        return  # UTF-16 or indented JSON, in which a line that happens to parse is no record.
    yield from (record for record, _, _ in _json_lines(path, Position()))


def _json_lines(path: Path, start: Position) -> Iterator[tuple[Record, int, Position]]:
    offset, lines = start
    with _opened(path) as file:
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
            if not data.isspace():
                yield mapping(record), number, Position(offset, lines)


def _skip_line(file: BufferedIOBase) -> bool:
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
        return line.decode().removeprefix("\ufeff")
    except UnicodeDecodeError:
        return decode(line).text


def _load(path: Path) -> object:
    """A JSON document, or the records of JSON Lines that are not in UTF-8."""
    with _opened(path) as file:
        data = file.read(MAX_LINE_BYTES + 1)
    if len(data) > MAX_LINE_BYTES:
        raise MohError(f"{path} is not JSON Lines, and is over the limit of 64 MB for one JSON document")
    text = decode(data, path).text
    return _parse(text) or [_parse(line) if line.strip() else _BLANK_LINE for line in text.split("\n")]


def _messages_in(document: object) -> list[object]:
    messages = document.get("messages") if isinstance(document, dict) else document
    return messages if isinstance(messages, list) else []


def _outline(document: object) -> Iterator[Record]:
    return map(mapping, [document, *_messages_in(document)])
