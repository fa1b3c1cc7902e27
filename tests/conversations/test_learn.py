import hashlib
import json
import re
import shutil

import pytest

from moh.base.project import Project
from moh.conversations.recording import record
from tests.conversations.support import SAMPLES, SECRET, append, chat, database, error, user
from tests.terminal import Terminal

CLAUDE = SAMPLES / "claude.jsonl"


def files_in(*folders):
    return {path: path.read_bytes() for folder in folders for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("sample", ["claude.jsonl", "codex.jsonl", "gemini.jsonl", "opencode.json"])
def test_learn_archives_captures_and_notes_findings(repo, sample):
    learned = repo.json("learn", SAMPLES / sample)
    assert [(each["agent"], each["new"]) for each in learned["conversations"]] == [
        (sample.split(".")[0], True)
    ]
    assert (learned["facts"][0]["text"], learned["facts"][0]["private"]) == (
        "Never edit migrations by hand",
        True,
    )
    assert "the same bash command was issued 4 times: npm test" in [
        each["summary"] for each in learned["findings"]
    ]
    assert repo.status() == ""


def test_a_dry_run_writes_nothing_and_reports_the_same(repo, home, tmp_path):
    log = append(tmp_path / "log.jsonl", [user("Hello"), user("Always use bun instead of npm")])
    for logs in (
        [log],
        [append(tmp_path / "other.jsonl", [user("Always use bun instead of npm")]), CLAUDE, log],
    ):
        before = files_in(home, repo.path)
        dry = repo.json("learn", "--dry-run", *logs)
        assert files_in(home, repo.path) == before
        real = repo.json("learn", *logs)
        assert real["facts"]
        assert (dry["facts"], dry["findings"]) == (real["facts"], real["findings"])
        append(log, [user("Never force-push to main")])
    assert [fact["log_line"] for fact in real["facts"] if "force-push" in fact["text"]] == [3]


def test_learning_again_brings_back_no_forgotten_fact(repo):
    record(Project(repo.path), CLAUDE)
    fact = repo.json("learn", CLAUDE)["facts"][0]
    assert repo.moh("forget", fact["id"]).code == 0
    again = repo.json("learn", CLAUDE)
    assert (again["facts"], again["conversations"][0]["new"]) == ([], False)


def test_learn_compacts_tells_of_a_lower_limit_once_and_keeps_no_secret(repo, home, tmp_path):
    too_long = error("prompt is too long: 1100 tokens > 1000 maximum")
    log = append(tmp_path / "log.jsonl", [user(f"Always use the token {SECRET}"), *chat(2, 18), too_long])
    assert "window is 1,000 tokens" in repo.moh("learn", log).err
    assert repo.moh("learn", log).err == ""
    assert repo.json("log")["conversations"][0]["summarised"] == 8
    assert not any(SECRET.encode() in content for content in files_in(home).values())


def test_learn_finds_this_projects_logs_and_no_others(repo, home, tmp_path):
    worktree, inner = tmp_path / "worktree", repo.path / "inner"
    repo.git("worktree", "add", "-q", worktree)
    repo.git("init", "-q", inner)
    folders = {"root": repo.path, "gone": repo.path / "web", "worktree": worktree, "inner": inner}
    for name, cwd in {**folders, "sibling": f"{repo.path}-2"}.items():
        prompt = {"type": "user", "sessionId": name, "cwd": str(cwd), "message": user("Hello")}
        append(home / ".claude/projects" / re.sub(r"[\W_]", "-", str(cwd)) / "log.jsonl", [prompt])
        meta = {"type": "session_meta", "payload": {"id": f"codex-{name}", "cwd": str(cwd)}}
        said = {"type": "event_msg", "payload": {"type": "user_message", "message": "Hello"}}
        append(home / f".codex/sessions/2026/01/01/rollout-{name}.jsonl", [meta, said])
    for name in ("shop", "other", hashlib.sha256(bytes(repo.path)).hexdigest()):
        records = [
            {"sessionId": f"gemini-{len(name)}", "projectHash": "0"},
            {"id": "1", "type": "user", "content": "Hi"},
        ]
        append(home / ".gemini/tmp" / name / "chats/session-1.jsonl", records)
    append(home / ".gemini/projects.json", [{"projects": {str(repo.path): "shop", str(tmp_path): "other"}}])
    export = json.loads((SAMPLES / "opencode.json").read_bytes())
    export["info"]["directory"] = str(repo.path)
    (home / ".local/share/opencode").mkdir(parents=True)
    database(home / ".local/share/opencode/opencode.db", export)
    assert {each["id"] for each in repo.json("learn")["conversations"]} == {
        "root", "gone", "worktree", "codex-root", "codex-gone", "codex-worktree", "gemini-4", "gemini-64",
        export["info"]["id"],
    }  # fmt: skip


def test_finding_nothing_is_no_error(repo):
    assert repo.moh("learn")[:2] == (
        0,
        "Found no conversation of this project. `moh learn LOG` reads any log.\n",
    )


@pytest.mark.parametrize("content", [None, b"", b"# Notes\n", b'{"name": "shop"}', bytes(range(256))])
def test_a_file_that_is_no_log_is_named_before_anything_is_written(repo, home, content):
    if content is not None:
        repo.write({"notes.txt": content})
    code, out, err = repo.moh("learn", CLAUDE, "notes.txt")
    assert (code, out, err.count("\n"), err.startswith("moh: notes.txt ")) == (2, "", 1, True)
    assert not (home / ".moh").exists()


def test_progress_leaves_no_trace_in_a_terminal(repo, tmp_path):
    shutil.copy(CLAUDE, tmp_path)
    terminal = Terminal(repo, "learn", str(tmp_path))
    assert terminal.finish() == 0
    assert "Read 1 conversation (claude; 5 turns)" in terminal.text
    assert "Reading" not in terminal.text
