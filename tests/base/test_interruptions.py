"""Writes that meet another writer, a reader, a signal or a kill."""

import errno
import json
import os
import signal
import subprocess
import sys
import time
from itertools import count

import pytest

from moh.agents.faults import read_faults
from moh.base.edits import Edit, apply_edits
from moh.base.errors import MohError
from moh.base.lock import locked
from tests.base.test_commit import hook
from tests.support import MOH

FACT = "Deploys happen on Tuesdays"
TOPIC = ".agents/memory/ops.md"
REMEMBER = ("remember", FACT, "--topic", "ops", "--commit")
CHECKS = {"package.json": '{"scripts": {"lint": "eslint .", "test": "vitest"}}\n'}

pytestmark = [
    pytest.mark.skipif(sys.platform == "win32", reason="needs signals and fork"),
    pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning"),
]


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def forked(repo, *args, prepare=lambda: None):
    """Run moh in a process group of its own, and give its ID."""
    if (child := os.fork()) == 0:
        os.setsid()
        signal.signal(signal.SIGINT, signal.default_int_handler)
        prepare()
        os._exit(repo.moh(*args).code)
    return child


def held_in(repo, name, *args):
    hook(repo, "touch .git/started; while [ ! -e .git/go ]; do sleep 0.05; done", name)
    child = forked(repo, *args)
    wait_for((repo.path / ".git/started").exists)
    (repo.path / ".git/hooks" / name).unlink()
    return child


def assert_committed_for_good(repo, text):
    assert repo.status() == ""
    assert repo.git("log", "--format=%s").count("\n") == 2
    assert text in repo.git("show", "HEAD")


def test_a_line_saved_meanwhile_is_kept(repo):
    file, typed = repo.path / "list.md", ["b\n", "c\n"]
    file.write_text("a\n")

    def change(text):
        if typed:
            file.write_text(file.read_text() + typed.pop(0))
        return text + "moh\n"

    apply_edits([Edit(file, change)])
    assert file.read_text() == "a\nb\nc\nmoh\n"


def test_a_file_that_never_rests_is_left_to_its_writer(repo):
    file = repo.path / "list.md"

    def change(text):
        file.write_text(text + "x")
        return "moh"

    with pytest.raises(MohError, match="keeps writing"):
        apply_edits([Edit(file, change)])
    assert set(file.read_text()) == {"x"}


@pytest.mark.parametrize(("code", "winerror"), [(errno.EACCES, 5), (errno.EACCES, 32), (errno.EXDEV, 0)])
def test_a_rename_outlasts_a_windows_reader_and_a_second_mount(repo, monkeypatch, code, winerror):
    replace, error = os.replace, OSError(code, "refused")
    error.winerror = winerror
    failures = [error]

    def fail_once(old, new):
        if failures:
            raise failures.pop()
        replace(old, new)

    monkeypatch.setattr(os, "replace", fail_once)
    apply_edits([Edit(repo.path / "a.md", lambda _: "new")])
    assert (repo.read("a.md"), repo.status()) == ("new", "?? a.md\n")


@pytest.mark.parametrize("command", [("note", "A note"), ("init", "--agent", "claude", "--no-git-hook")])
def test_a_kill_before_the_rename_leaves_no_draft_in_the_tree(repo, command):
    def die(event, details):
        if event == "os.rename" and str(details[1]).startswith(str(repo.path)):
            os.kill(os.getpid(), signal.SIGKILL)

    repo.moh("remember", FACT, "--private")
    assert os.WIFSIGNALED(os.waitpid(forked(repo, *command, prepare=lambda: sys.addaudithook(die)), 0)[1])
    assert repo.status() == ""
    drafts = list((repo.path / ".git/moh-drafts").iterdir())
    for draft in drafts:
        os.utime(draft, (0, 0))
    repo.moh(*command)
    assert drafts
    assert not any(draft.exists() for draft in drafts)


def test_a_rejected_commit_keeps_what_was_saved_while_its_hook_ran(new_repo):
    repo = new_repo({TOPIC: "# Ops\n\n- Never nap\n"})
    hook(repo, f"echo '- Typed by hand' >> {TOPIC}; exit 1")
    assert repo.moh(*REMEMBER).code == 2
    assert repo.read(TOPIC) == "# Ops\n\n- Never nap\n- Typed by hand\n"
    assert repo.status() == f" M {TOPIC}\n"


@pytest.mark.parametrize("name", ["pre-commit", "post-commit"])
@pytest.mark.parametrize("number", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_a_signal_in_a_git_hook_leaves_nothing_to_revert_and_a_retry_commits(repo, name, number):
    child = held_in(repo, name, *REMEMBER)
    os.killpg(child, getattr(signal, number))
    os.waitpid(child, 0)
    assert not repo.git("diff", "--cached", "--diff-filter=D")
    assert repo.moh(*REMEMBER).code == 0
    assert_committed_for_good(repo, FACT)


@pytest.mark.parametrize("number", ["SIGTERM", "SIGKILL"])
def test_a_signal_to_moh_alone_lets_no_stray_git_spoil_the_commit(new_repo, number):
    repo = new_repo({"code.py": "a\n"})
    child = held_in(repo, "pre-commit", *REMEMBER)
    os.kill(child, getattr(signal, number))
    os.waitpid(child, 0)
    repo.write({".git/go": ""})
    assert repo.moh(*REMEMBER).code == 0
    assert_committed_for_good(repo, FACT)
    assert "code.py" in repo.git("ls-tree", "HEAD")


@pytest.mark.parametrize("step", range(0, 8, 2))
def test_a_kill_between_the_steps_of_a_commit_is_made_good_by_a_retry(repo, step):
    steps = count()

    def die(event, details):
        is_rename = event == "os.rename" and ".agents" in str(details[1])
        is_git = event == "subprocess.Popen" and {"update-index", "commit"} & set(details[1])
        if (is_rename or is_git) and next(steps) == step:
            os.kill(os.getpid(), signal.SIGKILL)

    assert os.WIFSIGNALED(os.waitpid(forked(repo, *REMEMBER, prepare=lambda: sys.addaudithook(die)), 0)[1])
    assert repo.moh(*REMEMBER).code == 0
    assert_committed_for_good(repo, FACT)


@pytest.mark.parametrize("decision", [("apply", "--yes"), ("dismiss",)])
def test_a_killed_decision_is_committed_when_it_is_made_again(new_repo, decision):
    repo = new_repo(CHECKS)
    id = repo.json("retro")["findings"][0]["id"]
    child = held_in(repo, "pre-commit", "retro", *decision, id)
    os.killpg(child, signal.SIGKILL)
    os.waitpid(child, 0)
    assert repo.json("retro", *decision, id)["commit"]
    assert_committed_for_good(repo, id)


def test_a_killed_commit_that_the_user_discarded_stays_discarded(repo):
    child = held_in(repo, "pre-commit", *REMEMBER)
    os.killpg(child, signal.SIGKILL)
    os.waitpid(child, 0)
    repo.git("reset", "-q", "--hard")
    assert repo.moh("remember", "Prices are in cents", "--commit").code == 0
    assert repo.facts() == ["Prices are in cents"]


def test_check_fix_as_a_git_hook_shares_the_lock_of_the_commit(repo):
    hook(repo, f"'{MOH}' check --fix")
    assert repo.moh(*REMEMBER).code == 0
    assert_committed_for_good(repo, FACT)


def test_the_end_of_a_turn_leaves_its_capture_for_when_the_lock_is_free(repo, tmp_path):
    log = tmp_path / "talk.jsonl"
    log.write_text(json.dumps({"role": "user", "content": "Always use pnpm instead of npm"}) + "\n")
    payload = {"session_id": "talk", "transcript_path": str(log), "hook_event_name": "Stop"}
    with locked(repo.path / ".git"):
        assert repo.moh("hook", "claude", stdin=json.dumps(payload)).code == 0
        assert (repo.facts(), read_faults()) == ([], [])
    wait_for(repo.facts)
    assert repo.facts() == ["Always use pnpm instead of npm"]


def test_a_reftable_repository_is_not_committed_to_during_a_cherry_pick(new_repo, tmp_path):
    if subprocess.run(["git", "init", "--ref-format=reftable", tmp_path], capture_output=True).returncode:
        pytest.skip("needs git 2.45")
    repo = new_repo({"a": "1\n"}, "--ref-format=reftable")
    assert repo.moh("remember", "Prices are in cents", "--commit").code == 0
    repo.commit({"a": "2\n"})
    repo.commit({"a": "3\n"})
    repo.run("git", "cherry-pick", "HEAD~1")
    repo.git("add", "a")
    assert "cherry-pick is under way" in repo.moh(*REMEMBER).err
