import json
from pathlib import Path

from moh.agents.sessions import Session, all_sessions, update
from moh.base.project import Project
from tests.support import Repo

TOKEN = "ghp_" + "aB3dE" * 8


def test_a_session_keeps_no_secret_of_its_id_or_path_and_is_found_again(repo: Repo) -> None:
    project = Project(repo.path)
    session = Session("claude", TOKEN, f"/logs/{TOKEN}.jsonl")
    update(project, session, lambda now: now)
    update(project, session, lambda now: now._replace(log=session.log, briefed=True))

    [kept] = all_sessions(project)
    assert TOKEN not in repr(kept)
    assert (kept.key, kept.briefed) == (session.key, True)


def test_no_file_keeps_a_secret_that_names_a_conversation_or_its_records(repo: Repo, home: Path) -> None:
    log = repo.path / ".git" / f"{TOKEN}.jsonl"
    record = {"type": "user", "sessionId": TOKEN, "cwd": str(repo.path), "uuid": f"{TOKEN}-1"}
    log.write_text(json.dumps(record | {"message": {"role": "user", "content": "Mind the herons"}}) + "\n")
    for event in ("SessionStart", "UserPromptSubmit", "Stop"):
        payload = {"hook_event_name": event, "session_id": TOKEN, "transcript_path": str(log)}
        repo.moh("hook", "claude", stdin=json.dumps(payload | {"cwd": str(repo.path)}))

    stored = b"".join(file.read_bytes() for file in (home / ".moh").rglob("*") if file.is_file())
    assert b"herons" in stored
    assert TOKEN.encode() not in stored
