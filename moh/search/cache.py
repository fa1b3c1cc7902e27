"""A SQLite cache of what some files say. It is never stale, and losing it costs only time."""

import os
from collections.abc import Callable, Collection, Iterator
from contextlib import closing, suppress
from pathlib import Path

from moh.base.digest import sha256
from moh.base.errors import MohError, explain, warn
from moh.base.files import decode, read_bytes
from moh.base.hints import NamedTuple, TypeVar
from moh.base.lock import allowed_wait
from moh.base.stamps import stamp_of
from moh.search import sqlite

Result = TypeVar("Result")

_PATIENCE_SECONDS = 1.5
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR", "SQLITE_CONSTRAINT")


def with_cache(path: Path | None, version: int, work: Callable[[sqlite.Connection], Result]) -> Result:
    """Run `work` on the cache, which it finds empty when that is new or had another version.

    A damaged cache is made again, and memory stands in for one that is locked, full or read-only,
    so `work` may run more than once.
    """
    for _ in range(2 if path else 0):
        assert path is not None
        try:
            with closing(_connect(path, version)) as db:
                return work(db)
        except sqlite.Error as error:
            is_damaged = getattr(error, "sqlite_errorname", "SQLITE_ERROR").startswith(_DAMAGE)
            if not is_damaged or not discard(path):
                break
    with closing(_connect(":memory:", version)) as db:
        return work(db)


def copy_cache(source: Path, target: Path, forgetting: str) -> None:
    """Start a new cache from another, if that can be done at once. Only files that differ are then read.

    So are those whose names end in `forgetting`.
    """
    draft = target.with_name(f"{os.urandom(6).hex()}.{target.name}")
    with suppress(OSError, sqlite.Error):
        with closing(_open(source)) as old, closing(_open(draft)) as new:
            old.execute("BEGIN")
            names = [name for name in _known(old) if name.lower().endswith(forgetting.lower())]
            old.backup(new)  # It would wait for a writer without end, had the read above not kept them out.
            forget_files(new, names)
        os.link(draft, target)  # Unlike a rename, this leaves alone a cache that was made meanwhile.
    discard(draft)


def discard(path: Path) -> bool:
    """Deletes a cache, and says whether that worked."""
    with suppress(OSError):
        for file in (path, path.with_name(f"{path.name}-journal")):
            file.unlink(missing_ok=True)
        return True
    return False


def _open(path: Path | str) -> sqlite.Connection:
    return sqlite.connect(path, timeout=allowed_wait(_PATIENCE_SECONDS), isolation_level=None)


def _connect(path: Path | str, version: int) -> sqlite.Connection:
    db = _open(path)
    try:
        db.execute("PRAGMA synchronous = OFF")
        db.execute("PRAGMA cache_size = -16000")  # KB: a first fill then writes each page once.
        found = db.execute("PRAGMA user_version").fetchone()[0]
        if found == 0:
            db.execute("CREATE TABLE IF NOT EXISTS files (name TEXT PRIMARY KEY, stamp TEXT, digest BLOB)")
            db.execute(f"PRAGMA user_version = {version:d}")
        elif found != version:
            raise sqlite.DatabaseError("written by another version")
    except sqlite.Error:
        db.close()
        raise
    return db


class ChangedFile(NamedTuple):
    name: str
    text: str | None
    """None for a file that is gone, or can no longer be read."""


def is_fresh(db: sqlite.Connection, root: Path, names: Collection[str]) -> bool:
    """Whether there is nothing to write. A file too young to be trusted by its stamp is read to see."""
    known = _known(db)
    if known.keys() != set(names):
        return False
    folder = str(root)
    for name, (stamp, digest) in known.items():
        if stamp != stamp_of(folder, name):
            return False
        if stamp is None and _digest(root, name) != digest:
            return False
    return True


def changes(db: sqlite.Connection, root: Path, names: Collection[str]) -> Iterator[ChangedFile]:
    """The files whose bytes differ from last time, which are noted as seen. Call it in a transaction."""
    known = _known(db)
    for name in names:
        old_stamp, old_digest = known.get(name, (None, None))
        stamp = stamp_of(root, name)
        if stamp is not None and stamp == old_stamp:
            del known[name]
        elif (content := _read(root, name)) is not None:
            known.pop(name, None)
            db.execute("INSERT OR REPLACE INTO files VALUES (?, ?, ?)", (name, stamp, content[1]))
            if content[1] != old_digest:
                yield ChangedFile(name, content[0])
    for name in known:
        db.execute("DELETE FROM files WHERE name = ?", (name,))
        yield ChangedFile(name, None)


def forget_files(db: sqlite.Connection, names: Collection[str]) -> None:
    """Make `changes` give these files again, though their bytes are the same."""
    db.executemany("UPDATE files SET stamp = NULL, digest = NULL WHERE name = ?", [(name,) for name in names])


def _known(db: sqlite.Connection) -> dict[str, tuple[str | None, bytes]]:
    return {name: (stamp, digest) for name, stamp, digest in db.execute("SELECT * FROM files")}


def _digest(root: Path, name: str) -> bytes | None:
    content = _read(root, name)
    return content[1] if content else None


def _read(root: Path, name: str) -> tuple[str, bytes] | None:
    try:
        data = read_bytes(root / name)
        return None if data is None else (decode(data, name).text, sha256(data).digest())
    except (MohError, OSError) as error:
        warn(f"skipped: {explain(error)}")
        return None
