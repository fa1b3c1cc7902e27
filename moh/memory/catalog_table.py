"""The catalog's table: its columns and indexes, and the way from a fact to a row and back."""

import zlib
from collections.abc import Iterable
from functools import lru_cache

from moh import __version__
from moh.base.hints import Any
from moh.base.quick_json import dump_json, parse_json
from moh.memory.fact import INSTRUCTION, Fact, FactMeta, Replaces
from moh.memory.identity import dedupe_key, earlier_id, match_prefix
from moh.search import documents

_LAYOUT = 13
VERSION = zlib.crc32(f"{__version__} {_LAYOUT} {documents.VERSION}".encode()) % 2**30 + 1

FIELDS = ", ".join(Fact._fields)
INSTRUCTED = f"origin = '{INSTRUCTION}'"
MEMORY = f"origin != '{INSTRUCTION}'"
LISTED = f"text != '' AND shadow IS NULL AND origin != 'notes' AND {MEMORY}"
ACTIVE = f"{LISTED} AND status = 'active'"
LIVE = "text != '' AND shadow IS NOT 'echo' AND status = 'active'"
RECALLED = f"{ACTIVE} AND (author IS NULL OR author = ?)"
FOREMOST = "scoped, rule DESC, is_global, date DESC, line, file"
SCHEMA = (
    # `involved` marks the lines that retire others, or that are not simply active. Only they need resolving.
    f"CREATE TABLE IF NOT EXISTS lines (number INTEGER PRIMARY KEY, {FIELDS},"
    " date, author, scoped, rule, copy_key, match_prefix, involved)",
    "CREATE INDEX IF NOT EXISTS lines_by_file ON lines (file)",
    "CREATE TABLE IF NOT EXISTS scopes (file TEXT PRIMARY KEY, paths TEXT)",
)
# Made after the first fill, which is quicker than keeping them up during it.
INDEXES = (
    "CREATE INDEX IF NOT EXISTS lines_by_id ON lines (id)",
    "CREATE INDEX IF NOT EXISTS lines_by_copy_key ON lines (copy_key)",
    "CREATE INDEX IF NOT EXISTS lines_by_match_prefix ON lines (match_prefix)",
    "CREATE INDEX IF NOT EXISTS lines_involved ON lines (involved) WHERE involved",
    "CREATE INDEX IF NOT EXISTS lines_scoped ON lines (scoped, date) WHERE scoped",
    "CREATE INDEX IF NOT EXISTS lines_signed ON lines (author) WHERE author IS NOT NULL",
    f"CREATE INDEX IF NOT EXISTS lines_instructed ON lines (file, line) WHERE {INSTRUCTED}",
    f"CREATE INDEX IF NOT EXISTS lines_uncounted ON lines (origin) WHERE NOT ({ACTIVE})",
)
RULE_INDEXES = (
    f"CREATE INDEX IF NOT EXISTS lines_foremost ON lines ({FOREMOST}, author) WHERE {ACTIVE}",
    "CREATE INDEX IF NOT EXISTS lines_unjudged ON lines (rule) WHERE rule IS NULL",
)
# sqlite3 binds None and booleans slowly, so rows have "" and numbers for them.
INSERT = (
    "INSERT INTO lines (status, outvoted, number, id, text, context, type, topic, private, file, line,"
    " end_line, origin, movable, shape, is_global, scoped, note, date, author, copy_key, match_prefix,"
    f" involved) VALUES ('active', 0, {'?, ' * 16}nullif(?, ''), nullif(?, ''), ?, ?, ?)"
)
_META = Fact._fields.index("note")
_FLAGS = [Fact._fields.index(name) for name in ("private", "movable", "outvoted", "is_global")]
_AFTER_THE_DATE = FactMeta()[1:]


def is_involved(line: Fact) -> bool:
    is_plain = line.status == "active" and not (line.shadow or line.note.replaces or line.is_global)
    return not is_plain or line.origin in ("archive", "index") or earlier_id(line) is not None


def copy_key(key: str) -> int:
    """A `dedupe_key` as a number, which copies of a fact share, and few other lines."""
    return zlib.crc32(key.encode())


def row_of(number: int, line: Fact) -> tuple[object, ...]:
    """The values for `INSERT`, of a line as it was parsed."""
    text, meta = line.text, line.note
    fields = (
        number, line.id, text, line.context, line.type, line.topic, int(line.private), line.file, line.line,
        line.end_line, line.origin, int(line.movable), line.shape, int(line.is_global), int(bool(meta.paths)),
        _packed(meta),
    )  # fmt: skip
    if line.origin == INSTRUCTION:  # Nothing retires or repeats one, so it needs no keys.
        return (*fields, "", "", None, None, 0)
    keys = copy_key(dedupe_key(text, meta)), match_prefix(text)
    return (*fields, meta.date or "", meta.by or "", *keys, int(is_involved(line)))


def fact_of(row: Iterable[Any]) -> Fact:
    fields = list(row)
    fields[_META] = _unpacked(fields[_META])
    for flag in _FLAGS:
        fields[flag] = bool(fields[flag])
    return Fact._make(fields)


def _packed(meta: FactMeta) -> str:
    """A fact's metadata as one column. Most have only a date."""
    return (meta.date or "") if meta[1:] == _AFTER_THE_DATE else dump_json(meta)


@lru_cache(maxsize=1024)  # Facts of one day have the same.
def _unpacked(stored: str) -> FactMeta:
    if not stored.startswith("["):
        return FactMeta(stored or None)
    meta = FactMeta(*parse_json(stored))
    return meta._replace(paths=tuple(meta.paths), replaces=tuple(map(Replaces._make, meta.replaces)))
