import re
import sys

import pytest

from moh import __version__
from moh.cli.app import BY_TASK
from tests.support import MOH

COMMANDS = [name for names in BY_TASK.values() for name in names]
HEAVY = {"typer", "rich", "git", "ruamel", "dataclasses", "numpy", "mcp"}


def test_help_is_grouped_by_task(repo):
    assert all(task in repo.moh().out for task in BY_TASK)
    assert repo.moh("--version") == (0, f"moh {__version__}\n", "")


@pytest.mark.parametrize("name", [name for name in COMMANDS if name != "hook"])
def test_every_command_has_examples_and_piped_help_is_plain(repo, name):
    text = repo.moh(name, "--help").out
    assert ("Examples:" in text, "\x1b" in text) == (True, False)
    assert not re.search(r"<(str|list|path)|\{[A-Z]|x>=", text)


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["remembr"], "Did you mean 'remember'"),
        (["remember"], "Missing argument"),
        (["search", "x", "-n", "0"], "moh search --help"),
        (["init", "--ci", "jenkins"], "'--ci': 'jenkins' is not one of"),
        (["remember", "x", "--path"], "See `moh remember --help`"),
        (["uninstall", "--yes"], "--yes. See `moh uninstall --help`"),
        (["-C", "nowhere", "list"], "nowhere: No such file"),
    ],
)
def test_a_bad_call_is_one_line_and_exit_2(repo, args, cause):
    done = repo.moh(*args)
    assert (done.code, done.out, cause in done.err, done.err.count("\n")) == (2, "", True, 1)


def test_dash_c_works_as_in_git(repo, new_repo):
    repo.write({"a/b/c": ""})
    new_repo().moh("-C", repo.path, "-C", "a/b", "remember", "Never nap")
    assert repo.facts() == ["Never nap"]


def test_the_shell_completes_commands(repo, monkeypatch):
    for name, value in {"_MOH_COMPLETE": "complete_bash", "COMP_WORDS": "moh rem", "COMP_CWORD": "1"}.items():
        monkeypatch.setenv(name, value)
    assert repo.run(MOH).out.split() == ["remember"]


@pytest.mark.parametrize(
    "args",
    [
        ["search", "nap"],
        ["recall"],
        ["remember", "Never nap"],
        ["search", "otter"],
        ["search", "nap", "--json"],
        ["search", "--json", "otter"],
    ],
)
def test_the_quick_way_in_prints_what_the_full_one_does_and_loads_nothing_heavy(repo, args):
    repo.moh("remember", "Never nap")
    quick = repo.run(sys.executable, "-X", "importtime", "-m", "moh", *args)
    assert quick[:2] == repo.moh("-C", ".", *args)[:2]
    loaded = {line.rpartition("|")[2].strip().partition(".")[0] for line in quick.err.splitlines()}
    assert "_sqlite3" in loaded
    assert loaded.isdisjoint(HEAVY)
