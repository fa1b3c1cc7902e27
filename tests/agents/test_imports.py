"""What each fast path must not load. Imports are most of its cost, and a count of them is not noisy."""

import json
import sys
from importlib.util import find_spec

import pytest

import moh.base
from moh.base.quick_imports import OwnModuleFinder

# Files count as settled at once, as they are two seconds after a save.
SCRIPT = """
import sys
before = set(sys.modules)
import moh.__main__, moh.base.stamps
moh.base.stamps._SETTLING_NS = 0
moh.__main__.run(sys.argv[1:])
print(*set(sys.modules) - before, file=sys.stderr)
"""
LIBRARIES = {"typer", "rich", "git", "ruamel", "dataclasses", "subprocess", "urllib.parse", "ipaddress"}
OF_A_WRITE = LIBRARIES | {"typing", "json", "sqlite3", "hashlib", "moh.conversations"}
OF_A_READ = OF_A_WRITE | {"datetime", "moh.memory.markdown.parse", "moh.secrets.detect"}
OF_A_MISS = OF_A_READ | {"re", "enum", "pathlib", "_sqlite3", "moh.base.project", "moh.base.text"}

HOOKS = {
    "before a command": ("PreToolUse", {"tool_name": "Bash", "tool_input": {"command": "ls | head"}}),
    "after a command": ("PostToolUse", {"tool_name": "Bash", "tool_input": {"command": 'cat "a.py"'}}),
    "a read": ("PostToolUse", {"tool_name": "Read", "tool_input": {"file_path": "a.py"}}),
    "a read with a fact": ("PostToolUse", {"tool_name": "Read", "tool_input": {"file_path": "db/b.py"}}),
    "a start": ("SessionStart", {"source": "startup"}),
    "a prompt": ("UserPromptSubmit", {"prompt": "are prices in cents?"}),
    "a prompt with a cue": ("UserPromptSubmit", {"prompt": "we always keep prices in cents"}),
}


@pytest.fixture
def shop(repo):
    facts = "- Prices are kept in whole cents\n- Seeds are in db/old.sql (2026-01-01; paths `db/**`)\n"
    repo.commit({".agents/memory/shop.md": facts, "a.py": "", "db/b.py": ""})
    repo.moh("enforce", "Use pnpm", "--run", "npm install", "--yes")
    return repo


def warm_run(repo, *args, payload=None):
    """The output and the modules of a call that finds the caches made."""
    for session in ("first", "second"):
        stdin = json.dumps({"session_id": session, "cwd": str(repo.path), **payload}) if payload else ""
        done = repo.run(sys.executable, "-c", SCRIPT, *args, stdin=stdin)
    assert "moh.__main__" in done.err
    return done.out, set(done.err.split())


@pytest.mark.parametrize(
    ("name", "said", "unwanted"),
    [
        ("before a command", "", OF_A_MISS),
        ("after a command", "", OF_A_MISS),
        ("a read", "", OF_A_MISS),
        ("a read with a fact", "Seeds", OF_A_READ | {"Stemmer"}),
        ("a start", "whole cents", {"typer", "rich", "typing", "urllib.parse"}),
        ("a prompt", "whole cents", OF_A_READ | {"moh.staleness"}),
        ("a prompt with a cue", "--suggest", OF_A_READ),
    ],
)
def test_a_hook(shop, name, said, unwanted):
    event, fields = HOOKS[name]
    answer, loaded = warm_run(shop, "hook", "claude", payload={"hook_event_name": event, **fields})
    assert said in answer if said else not answer
    assert not loaded & unwanted


@pytest.mark.parametrize(
    ("args", "said", "unwanted"),
    [
        (["search", "prices"], "whole cents", OF_A_READ),
        (["search", "prices", "--json"], '"hits"', OF_A_READ - {"json"}),
        (["recall", "prices"], "Seeds", OF_A_READ),
        (["remember", "Tabs are for makefiles"], "makefiles", OF_A_WRITE),
        (["status", "--line"], "2 facts", LIBRARIES | {"moh.memory.actions.recall", "moh.staleness"}),
    ],
)
def test_a_quick_call(shop, args, said, unwanted):
    output, loaded = warm_run(shop, *args)
    assert said in output
    assert not loaded & unwanted


def test_a_path_still_gives_its_uri_after_the_quick_load(repo):
    script = (
        "from moh.base.quick_imports import load_pathlib; load_pathlib();"
        "import pathlib; print(pathlib.Path.cwd().joinpath('a b').as_uri())"
    )
    assert repo.run(sys.executable, "-c", script).out.endswith("/a%20b\n")


def test_the_quick_finder_finds_what_python_does_and_leaves_the_rest_to_it():
    for name in ("moh.base.text", "moh.base.targets"):
        assert OwnModuleFinder.find_spec(name, moh.base.__path__) == find_spec(name)
    for name in ("moh.base.absent", "other.text"):
        assert OwnModuleFinder.find_spec(name, moh.base.__path__) is None
