"""Parallel writers, kills, full disks, broken caches and input past the limits."""

import os
import signal
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

from moh.base import stamps
from moh.memory.markdown import layout
from moh.search import cache
from tests.memory.helpers import CONVENTIONS, INDEX, MEMORY, save, snapshot
from tests.support import MOH, Repo

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs fork, signals or resource limits")


def cache_of(home: Path) -> Path:
    return next(home.rglob("*.sqlite"))


def test_parallel_writers_lose_nothing(repo):
    texts = [f"Zebra{n} crossing{n}" for n in range(8)]
    with ThreadPoolExecutor(len(texts)) as pool:
        assert [done.code for done in pool.map(lambda text: repo.run(MOH, "remember", text), texts)] == [
            0
        ] * 8
    assert sorted(repo.facts()) == texts
    assert all(text in repo.read(INDEX) for text in texts)


def killed_at(repo: Repo, step: int, *args: str) -> bool:
    """Run moh and SIGKILL it just before it opens, renames or removes a file of memory for the nth time."""
    if (child := os.fork()) == 0:
        steps = count()

        def watch(event: str, details: tuple[object, ...]) -> None:
            writes = event in ("os.rename", "os.remove") or (event == "open" and "x" in str(details[1]))
            is_memory = MEMORY in str(details) or "moh-drafts" in str(details)
            if writes and is_memory and next(steps) == step:
                os.kill(os.getpid(), signal.SIGKILL)

        sys.addaudithook(watch)
        os._exit(repo.moh(*args).code)
    return os.WIFSIGNALED(os.waitpid(child, 0)[1])


@posix_only
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("command", ["remember", "forget", "tidy"])
def test_a_kill_at_any_step_loses_nothing_and_leaves_no_lock(repo, command):
    id = save(repo, "Never nap")
    repo.commit({f"{MEMORY}/new/a.md": "---\ntopic: habits\n---\n- Always knock (2026-03-01)\n"})
    args = {"remember": ["Rest after lunch", "--replaces", id], "forget": [id], "tidy": []}[command]
    for step in count():
        if not killed_at(repo, step, command, *args):
            break
        assert sorted(set(repo.facts("--all")) - {"Rest after lunch"}) == ["Always knock", "Never nap"]
        assert repo.moh("tidy").code == 0
        assert not [name for name in snapshot(repo) if name.endswith("tmp")]
        repo.git("checkout", "-q", ".")
        repo.git("clean", "-fdq")
    assert step >= 4


@posix_only
def test_a_full_disk_changes_no_file(repo):
    import resource

    padding = "<!--\n" + "." * 500_000 + "\n-->\n"
    repo.commit({CONVENTIONS: "- Never nap\n", INDEX: padding})
    done = subprocess.run(
        [MOH, "remember", "Always knock"], cwd=repo.path, capture_output=True, text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (len(padding) + 9,) * 2),
    )  # fmt: skip
    assert (done.returncode, done.stderr.count("\n"), "MEMORY.md" in done.stderr) == (2, 1, True)
    assert repo.status() == ""


@pytest.mark.parametrize("settling", [0, stamps._SETTLING_NS])
def test_an_edit_of_the_same_size_and_time_is_seen_at_once(repo, monkeypatch, settling):
    monkeypatch.setattr(stamps, "_SETTLING_NS", settling)
    for text in ("Otters swim", "Walrus swim", "Beaver swim"):
        repo.write({CONVENTIONS: f"- {text}\n"})
        os.utime(repo.path / CONVENTIONS, (1, 1))
        assert [hit["text"] for hit in repo.json("search", "swim")["hits"]] == [text]
    (repo.path / CONVENTIONS).unlink()
    assert repo.facts() == []


def test_a_fact_stands_again_when_the_line_that_retired_it_goes(repo):
    save(repo, "Rest after lunch", "--topic", "habits", "--replaces", save(repo, "Never nap"))
    assert repo.facts() == ["Rest after lunch"]
    (repo.path / MEMORY / "habits.md").unlink()
    (repo.path / INDEX).unlink()
    assert repo.facts() == ["Never nap"]


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"junk" * 999, lambda data: data[:5000], lambda data: data[:4096] + b"\xff" * len(data)],
)
def test_a_corrupt_cache_is_made_again(repo, home, damage):
    save(repo, "Never nap")
    repo.facts()
    cache_of(home).write_bytes(damage(cache_of(home).read_bytes()))
    assert repo.moh("search", "nap")[::2] == (0, "")


def test_a_locked_cache_is_done_without(repo, home, monkeypatch):
    monkeypatch.setattr(cache, "_PATIENCE_SECONDS", 0.01)
    save(repo, "Never nap")
    repo.facts()
    with closing(sqlite3.connect(cache_of(home))) as other:
        other.execute("BEGIN EXCLUSIVE")
        save(repo, "Always knock")
        assert repo.facts() == ["Never nap", "Always knock"]


@pytest.mark.parametrize("is_locked", [False, True])
def test_rules_lead_recall_though_a_search_filled_the_cache(repo, home, monkeypatch, is_locked):
    monkeypatch.setattr(cache, "_PATIENCE_SECONDS", 0.01)
    filler = "".join(f"- Service {n} listens on port {8000 + n} (2026-02-01)\n" for n in range(300))
    for rule in ("Never nap", "Always knock"):
        repo.write({".agents/memory/all.md": f"{filler}- {rule} (2026-01-01)\n"})
        assert repo.moh("search", "port").code == 0
        with closing(sqlite3.connect(cache_of(home))) as other:
            other.execute("BEGIN IMMEDIATE" if is_locked else "BEGIN")
            assert rule in repo.moh("recall", "--budget", "200").out


def test_a_home_that_cannot_be_written_still_allows_shared_memory(repo, monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("MOH_HOME", str(tmp_path / "file/moh"))
    save(repo, "Never nap")
    assert repo.moh("search", "nap").code == 0
    done = repo.moh("remember", "Always knock", "--private")
    assert (done.code, done.err.count("\n")) == (2, 1)


def test_a_file_over_10_mb_is_skipped_by_name(repo):
    repo.write({CONVENTIONS: "- Never nap\n", f"{MEMORY}/huge.md": b"- x\n" * 2_700_000})
    done = repo.moh("recall")
    assert ("Never nap" in done.out, "huge.md is over the limit of 10 MB" in done.err) == (True, True)
    assert "10 MB" in repo.moh("remember", "Always knock", "--topic", "huge").err


def test_too_many_files_are_refused_by_name(repo, monkeypatch):
    monkeypatch.setattr(layout, "MAX_FILES", 3)
    repo.write({f"{MEMORY}/{n}.md": "" for n in range(4)})
    done = repo.moh("list")
    assert (done.code, "limit of 3 files" in done.err) == (2, True)


def test_a_loop_of_links_ends(repo):
    repo.write({CONVENTIONS: "- Never nap\n"})
    (repo.path / MEMORY / "loop").symlink_to(".")
    assert repo.facts() == ["Never nap"]
