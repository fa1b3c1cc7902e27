"""Logs to read, and models to ask."""

import json
import os
import sqlite3
import sys
from collections.abc import Iterable
from pathlib import Path

from moh.base.project import Project
from moh.conversations.archive import Archive
from moh.conversations.recording import record

SAMPLES = Path(__file__).parent / "samples"
RULE = "Never edit the files in db/migrations by hand, not even for a typo."
SECRET = "ghp_" + "a1B2c3D4e5F6" * 3


def user(content: str, **more: object) -> dict:
    return {"role": "user", "content": content, **more}


def reply(content: str, **more: object) -> dict:
    return {"role": "assistant", "content": content, **more}


def tool(content: str = "", **more: object) -> dict:
    return {"role": "tool", "content": content, **more}


def error(content: str) -> dict:
    return {"role": "error", "content": content}


def chat(first: int, last: int) -> list[dict]:
    """Exchanges of about 60 tokens, numbered `first` to `last`."""
    pairs = ((user(f"Question {n}"), reply(f"Answer {n}. " + "word " * 45)) for n in range(first, last + 1))
    return [message for pair in pairs for message in pair]


def append(path: Path, records: Iterable[object]) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("ab") as file:
        file.writelines(json.dumps(each).encode() + b"\n" for each in records)
    return path


def feed(project: Project, records: Iterable[object]) -> Archive:
    """Add to the project's one log, and archive it."""
    return record(project, append(project.root / "log.jsonl", records), "talk").archive


def texts(archive: Archive, kind: str) -> list[str]:
    return [event.text for event in archive.events() if event.kind == kind]


def python(code: str) -> tuple[str, ...]:
    return (sys.executable, "-SI", "-c", f"import os, sys, time\n{code}")


def configure(**sections: object) -> None:
    """The user's own config.json."""
    home = Path(os.environ["MOH_HOME"])
    home.mkdir(exist_ok=True)
    (home / "config.json").write_text(json.dumps(sections))


def database(path: Path, export: dict, count: int | None = None) -> Path:
    """opencode's database, holding the first `count` messages of an export."""
    session = {**export["info"], "permission": json.dumps(export["info"].get("permission"))}
    with sqlite3.connect(path) as db:
        db.executescript("""
            DROP TABLE IF EXISTS session;
            CREATE TABLE session (id, parent_id, directory, time_created, permission);
            DROP TABLE IF EXISTS message; CREATE TABLE message (id, session_id, time_created, data);
            DROP TABLE IF EXISTS part; CREATE TABLE part (id, message_id, data);
        """)
        db.execute("INSERT INTO session VALUES (:id, NULL, :directory, 0, :permission)", session)
        for message in export["messages"][:count]:
            info = message["info"]
            row = info["id"], info["sessionID"], info["time"]["created"], json.dumps(info)
            db.execute("INSERT INTO message VALUES (?, ?, ?, ?)", row)
            parts = [(part["id"], info["id"], json.dumps(part)) for part in message["parts"]]
            db.executemany("INSERT INTO part VALUES (?, ?, ?)", parts)
    db.close()
    return path
