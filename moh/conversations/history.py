"""Ranked search of the archived conversations, through a cache that reads only what they have gained."""

import os
import sqlite3
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from moh.base.project import Project
from moh.base.text import one_line
from moh.search.cache import with_cache
from moh.search.documents import VERSION, Document
from moh.search.groups import GROUP_BITS
from moh.search.highlight import highlights
from moh.search.index import TextIndex

IndexingProgress = Callable[[Collection[str]], Iterable[str]]

_LAYOUT = 1
_SCHEMA = (
    # `turn` is the last that was indexed, and `turn_at` its offset: it may have grown since.
    "CREATE TABLE IF NOT EXISTS archives"
    " (number INTEGER PRIMARY KEY, id TEXT UNIQUE, stamp TEXT, size, seal, turn, turn_at, passages)",
    "CREATE TABLE IF NOT EXISTS passages (number INTEGER PRIMARY KEY, turn INTEGER, text TEXT)",
)
_EXCERPT = 400
_BATCH = 2000


class HistoryHit(NamedTuple):
    """A passage of an archived conversation that a search found."""

    conversation: str
    turn: int
    text: str
    score: float

    def to_json(self) -> dict[str, object]:
        return {**self._asdict(), "command": read_on(self.conversation, self.turn)}


def read_on(conversation: str, turn: int) -> str:
    """The command that shows a conversation from a turn on."""
    return f"moh log {conversation} --turn {max(turn, 1)}"


def search_history(
    project: Project, query: str, limit: int, track: IndexingProgress = iter
) -> list[HistoryHit]:
    """The best passage of each of the best turns. `track` may wrap the conversations that need indexing."""
    stamps = _stamps(project)
    cache = None
    if (project.home / "conversations").is_dir():
        with suppress(OSError):
            cache = project.private_folder("cache") / "history.sqlite"

    def answer(db: sqlite3.Connection) -> list[HistoryHit]:
        history = _HistoryIndex(db, project)
        history.catch_up(stamps, track)
        return list(islice(history.search(query), limit))

    return with_cache(cache, VERSION * 100 + _LAYOUT, answer)


class _IndexedArchive(NamedTuple):
    """How far an archive has been indexed."""

    number: int
    id: str
    stamp: str = ""
    size: int = 0
    seal: str = ""
    turn: int = 0
    turn_at: int = 0
    passages: int = 0


class _HistoryIndex:
    """The index of every archive's passages, on one connection to the cache."""

    def __init__(self, db: sqlite3.Connection, project: Project) -> None:
        self._db, self._project, self._index = db, project, TextIndex(db)
        db.execute("PRAGMA secure_delete = ON")
        self._index.create()
        for statement in _SCHEMA:
            db.execute(statement)

    def catch_up(self, stamps: dict[str, str], track: IndexingProgress) -> None:
        if {each.id: each.stamp for each in self._indexed().values()} == stamps:
            return
        self._db.execute("BEGIN IMMEDIATE")
        known = self._indexed()
        number = max((each.number for each in known.values()), default=0)
        for gone in known.keys() - stamps.keys():
            self._drop(known[gone], from_turn=0)
            self._db.execute("DELETE FROM archives WHERE id = ?", (gone,))
        for id in track([id for id in stamps if id not in known or known[id].stamp != stamps[id]]):
            number += id not in known
            indexed = self._read(known.get(id) or _IndexedArchive(number, id))._replace(stamp=stamps[id])
            self._db.execute("INSERT OR REPLACE INTO archives VALUES (?, ?, ?, ?, ?, ?, ?, ?)", indexed)
        self._db.execute("COMMIT")

    def search(self, query: str) -> Iterator[HistoryHit]:
        self._db.execute("BEGIN")  # One view, though another search may be catching up.
        archives = {each.number: each for each in self._indexed().values()}
        sizes = {number: each.passages for number, each in archives.items()}
        given = set()
        for number, score, _ in self._index.search_in_groups(query, sizes):
            turn, text = self._db.execute(
                "SELECT turn, text FROM passages WHERE number = ?", (number,)
            ).fetchone()
            place = archives[number >> GROUP_BITS].id, turn
            if place not in given:
                given.add(place)
                yield HistoryHit(*place, _excerpt(query, text), round(score, 3))

    def _indexed(self) -> dict[str, _IndexedArchive]:
        return {row[1]: _IndexedArchive(*row) for row in self._db.execute("SELECT * FROM archives")}

    def _read(self, before: _IndexedArchive) -> _IndexedArchive:
        """Index what an archive has gained, or all of it where it has changed in any other way."""
        # A search of archives that have not changed is spared these imports.
        from moh.conversations.archive import Archive
        from moh.conversations.passages import passages_in

        archive = Archive(self._project, before.id)
        size = archive.size()
        has_only_grown = before.size < size and archive.seal(before.size) == before.seal
        if not has_only_grown or archive.rewinds(before.size):
            before = before._replace(turn=0, turn_at=0)
        now = before._replace(size=size, seal=archive.seal(size), passages=self._drop(before, before.turn))
        passages = passages_in(archive, before.turn_at)
        while batch := list(islice(passages, _BATCH)):
            numbered = list(enumerate(batch, (now.number << GROUP_BITS) + now.passages))
            rows = [(number, passage.turn, passage.text) for number, passage in numbered]
            self._db.executemany("INSERT INTO passages VALUES (?, ?, ?)", rows)
            self._index.add(Document(number, passage.text) for number, passage in numbered)
            last = batch[-1]
            now = now._replace(turn=last.turn, turn_at=last.turn_at, passages=now.passages + len(batch))
        return now

    def _drop(self, archive: _IndexedArchive, from_turn: int) -> int:
        """Take an archive's later passages out, and say how many are left."""
        first = archive.number << GROUP_BITS
        where = "FROM passages WHERE number >= ? AND number < ? AND turn >= ?"
        bounds = first, first + archive.passages, from_turn
        self._index.remove(Document(*row) for row in self._db.execute(f"SELECT number, text {where}", bounds))
        return archive.passages - self._db.execute(f"DELETE {where}", bounds).rowcount


def _stamps(project: Project) -> dict[str, str]:
    """For each archive, oldest first, a text that changes when it does. An archive changes by growing."""
    found = []
    with suppress(FileNotFoundError):
        for entry in os.scandir(project.home / "conversations"):
            with suppress(FileNotFoundError):
                if entry.name.endswith(".jsonl"):
                    status = entry.stat()
                    stamp = f"{status.st_size} {status.st_ctime_ns} {status.st_ino}"
                    found.append((status.st_mtime_ns, entry.name.removesuffix(".jsonl"), stamp))
    return {id: stamp for _, id, stamp in sorted(found)}


def _excerpt(query: str, passage: str) -> str:
    """The stretch of a passage in which most of the query's words show."""
    text = one_line(passage)
    spans = highlights(query, text) if len(text) > _EXCERPT else []

    def words_from(start: int) -> int:
        return len({text[at:end].lower() for at, end in spans if start <= at and end <= start + _EXCERPT})

    start = max([0, *(max(at - _EXCERPT // 5, 0) for at, _ in spans)], key=words_from)
    start = min(start, max(len(text) - _EXCERPT, 0))
    return "…" * (start > 0) + text[start : start + _EXCERPT].strip() + "…" * (start + _EXCERPT < len(text))
