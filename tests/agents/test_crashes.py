"""A fault in moh gives one line, a log and exit 3."""

import json
import os

import pytest

from moh.agents.faults import read_faults
from tests.conversations.support import SECRET


def fail(*_, **__):
    raise ValueError(f"cannot take\n{SECRET}")


@pytest.fixture
def bug(monkeypatch):
    monkeypatch.setattr("moh.memory.store.Store.__init__", fail)


@pytest.mark.parametrize("command", [["list"], ["list", "--json"], ["search", "bun"]])
def test_a_bug_gives_one_line_and_a_private_log_without_secrets(repo, home, bug, command):
    done = repo.moh(*command)
    (log,) = (home / ".moh/crashes").iterdir()
    assert (done.code, done.out, done.err.count("\n")) == (3, "", 1)
    assert "ValueError at test_crashes.py" in done.err
    assert done.err.endswith(f"{log}\n")
    assert "Traceback" in log.read_text()
    assert "in fail" in log.read_text()
    assert SECRET not in done.err + log.read_text()
    assert log.stat().st_mode & 0o077 == 0


def test_a_hook_stays_silent_and_its_fault_names_the_one_log(repo, home, bug):
    payload = json.dumps({"hook_event_name": "UserPromptSubmit", "prompt": "bun", "session_id": "s"})
    for _ in range(2):
        assert repo.moh("hook", "claude", stdin=payload) == (0, "", "")
    (log,) = (home / ".moh/crashes").iterdir()
    assert [fault.message.endswith(str(log)) for fault in read_faults()] == [True, True]


def test_a_bug_in_redacting_shows_no_message_and_fails_no_hook(repo, bug, monkeypatch):
    monkeypatch.setattr("moh.secrets.detect.redact", fail)
    for command, code in ((["search", "bun"], 3), (["hook", "nobody"], 0)):
        done = repo.moh(*command)
        assert (done.code, SECRET in done.err) == (code, False)


def test_with_no_home_to_write_in_the_line_says_so(repo, home, bug, monkeypatch):
    monkeypatch.setenv("MOH_HOME", str(home / ".gitconfig/moh"))
    done = repo.moh("list")
    assert (done.code, done.err.count("\n")) == (3, 1)
    assert "could not be saved" in done.err


def test_only_the_newest_logs_are_kept(repo, home, bug):
    folder = home / ".moh/crashes"
    folder.mkdir(parents=True)
    for age in range(25):
        (folder / f"old-{age}.log").touch()
        os.utime(folder / f"old-{age}.log", (1e9 - age, 1e9 - age))
    repo.moh("list")
    assert {log.stem for log in folder.glob("old-*")} == {f"old-{age}" for age in range(19)}
    assert len(list(folder.iterdir())) == 20
