"""A hook patch is applied and installed, and then judges real commits with a real linter and formatter."""

import json
import shutil

import pytest

from tests.guardrails.rig import workflow

MAKE = {"Makefile": "lint:\n\truff check -q --no-cache\nformat:\n\truff format --no-cache\n"}
PROJECT = MAKE | {"pyproject.toml": ""} | workflow("make lint format", "git diff --exit-code")
OWN_HOOK = "repos:\n- repo: local\n  hooks:\n  - {id: ours, name: ours, entry: 'true', language: system}\n"
HOOKS_PATH = "git config core.hooksPath .githooks"
MANAGERS = {
    "no manager": ({}, "pre-commit install"),
    "pre-commit for some files": (
        {".pre-commit-config.yaml": f"files: ^docs/\n{OWN_HOOK}"},
        "pre-commit install",
    ),
    "prek for some files": ({"prek.toml": 'files = "^docs/"\n'}, "prek install"),
    "lefthook": ({"lefthook.yml": "pre-commit:\n  jobs:\n    - run: echo\n"}, "lefthook install"),
    "a script": ({".githooks/pre-commit": "#!/bin/sh\nexport A=$(\n  echo 1\n)\n"}, HOOKS_PATH),
    "husky": ({".husky/pre-commit": "echo\n", "package.json": "{}"}, "husky"),
    "simple-git-hooks": (
        {"package.json": json.dumps({"simple-git-hooks": {"pre-commit": "echo 1\necho 2"}})},
        "simple-git-hooks",
    ),
}


def add_hook(repo, install):
    [finding] = repo.json("retro")["findings"]
    (repo.path / ".git/hook.patch").write_text(repo.moh("retro", "show", finding["id"], "--patch").out)
    repo.git("apply", ".git/hook.patch")
    for script in repo.path.glob(".githooks/*"):
        script.chmod(0o755)
    assert repo.run(*install.split()).code == 0
    assert commits(repo, "a = 0\n")


def commits(repo, text):
    """Whether git takes a commit of this text, which the hook must leave as it is."""
    repo.write({"a.py": text})
    repo.git("add", "-A")
    outcome = repo.run("git", "commit", "-m", "Change a")
    assert repo.read("a.py") == text
    return outcome.code == 0


@pytest.mark.parametrize("manager", MANAGERS)
def test_the_hook_stops_bad_commits_passes_a_good_one_and_changes_nothing(new_repo, manager):
    files, install = MANAGERS[manager]
    if missing := [program for program in ("make", "ruff", install.split()[0]) if not shutil.which(program)]:
        pytest.skip(f"{missing[0]} is not installed")
    repo = new_repo(PROJECT | files)
    add_hook(repo, install)
    assert [commits(repo, text) for text in ("import os\n", "a  = 1\n", "a = 1\n")] == [False, False, True]


def test_a_new_hooks_folder_keeps_the_hook_that_the_clone_has(new_repo):
    repo = new_repo({"go.mod": "", "lint.sh": "ruff check --no-cache\n"} | workflow("bash lint.sh"))
    repo.write({".git/hooks/pre-commit": "#!/bin/sh\n! grep -q secret a.py\n"})
    (repo.path / ".git/hooks/pre-commit").chmod(0o755)
    add_hook(repo, HOOKS_PATH)
    assert [commits(repo, text) for text in ("secret = 1\n", "import os\n", "a = 1\n")] == [
        False,
        False,
        True,
    ]
