"""Real commits under each real hook manager."""

import os
import shutil
from pathlib import Path

import pytest

from moh.base.project import Project
from moh.setup.git_hook import inspect_git_hook, prove_git_hook
from tests.review.planted import SECRET, TOPIC
from tests.support import MOH, Repo

HOOK = ".git/hooks/pre-commit"
OWN_HOOK = "#!/bin/bash\n# Ours.\nexec touch .git/own-hook-ran"
PRE_COMMIT = """# Our hooks.
repos:
-   repo: local  # Kept as it is.
    hooks:
    -   {id: own, name: own, entry: touch .git/own-hook-ran, language: system, pass_filenames: false}

# For the bot.
ci: {autofix_prs: false}
"""
PREK = """[[repos]]
repo = "local"
hooks = [{ id = "own", name = "own", entry = "touch .git/own-hook-ran", language = "system" }]
"""
LEFTHOOK = "pre-commit:\n    jobs:\n        - run: touch .git/own-hook-ran\n"


def write_script(repo, name, text):
    repo.write({name: text})
    (repo.path / name).chmod(0o755)


def try_commit(repo, files):
    repo.write(files)
    repo.git("add", "-A")
    return repo.run("git", "commit", "-m", "Work")


def hide_moh(monkeypatch):
    folders = os.environ["PATH"].split(os.pathsep)
    monkeypatch.setenv("PATH", os.pathsep.join(f for f in folders if not Path(f, "moh").exists()))


@pytest.mark.parametrize(
    ("file", "text", "activate", "manager"),
    [
        (HOOK, OWN_HOOK, "true", "shell"),
        (".githooks/pre-commit", OWN_HOOK, "git config core.hooksPath .githooks", "shell"),
        (".pre-commit-config.yaml", PRE_COMMIT, "pre-commit install", "pre-commit"),
        ("prek.toml", PREK, "prek install", "pre-commit"),
        (".husky/pre-commit", "touch .git/own-hook-ran\n", "husky", "husky"),
        ("lefthook.yml", LEFTHOOK, "lefthook install", "lefthook"),
    ],
    ids=["shell", "hooksPath", "pre-commit", "prek", "husky", "lefthook"],
)
def test_the_hook_stops_a_secret_and_nothing_else(repo, monkeypatch, file, text, activate, manager):
    if not shutil.which(activate.split()[0]):
        pytest.skip(f"{manager} is not installed")
    write_script(repo, file, text)
    repo.commit()
    assert repo.run(*activate.split()).code == 0
    settings = repo.read(".git/config")

    assert repo.moh("init").code == 0
    assert {file["action"] for file in repo.json("init")["files"]} == {"unchanged"}
    assert inspect_git_hook(Project(repo.path)) == (manager, file, None)
    clean = try_commit(repo, {TOPIC: "- Keep it small (2026-01-01; paths `*.py`)\n", "a.py": ""})
    assert clean.code == 0, clean
    assert "Keep it small" in clean.out + clean.err
    assert (repo.path / ".git/own-hook-ran").exists()
    stopped = try_commit(repo, {TOPIC: f"- CI uses {SECRET}\n"})
    assert stopped.code != 0
    assert "[secret]" in stopped.out + stopped.err
    assert SECRET not in stopped.out + stopped.err
    with monkeypatch.context() as patch:
        hide_moh(patch)
        assert try_commit(repo, {}).code == 0

    assert repo.moh("uninstall").code == 0
    assert (repo.read(file), repo.read(".git/config")) == (text, settings)
    assert os.access(repo.path / file, os.X_OK)


@pytest.mark.parametrize("flags", [(), ("--pre-commit",)])
def test_a_hook_made_from_nothing_works_in_a_worktree_and_leaves_nothing(repo, tmp_path, flags):
    repo.git("worktree", "add", "-q", tmp_path / "side")
    side = Repo(tmp_path / "side")
    assert side.moh("init", *flags).code == 0
    assert (side.path / ".pre-commit-config.yaml").exists() == bool(flags)
    assert "[secret]" in try_commit(side, {TOPIC: f"- CI uses {SECRET}\n"}).err
    side.moh("uninstall")
    assert not (repo.path / HOOK).exists()
    assert not (side.path / ".pre-commit-config.yaml").exists()


@pytest.mark.parametrize("flags", [(), ("--pre-commit",)])
def test_a_commit_from_an_app_whose_path_lacks_moh_is_checked(repo, home, monkeypatch, flags):
    repo.moh("init", *flags)
    hide_moh(monkeypatch)
    (home / ".local/bin").mkdir(parents=True)
    (home / ".local/bin/moh").symlink_to(MOH)
    assert try_commit(repo, {TOPIC: f"- The token is {SECRET}\n"}).code != 0
    assert prove_git_hook(Project(repo.path)) is None
    (home / ".local/bin/moh").unlink()
    assert try_commit(repo, {}).code == 0


@pytest.mark.parametrize(
    ("file", "text"), [(".pre-commit-config.yaml", PRE_COMMIT), ("lefthook.yml", LEFTHOOK)]
)
def test_a_block_from_the_first_release_is_brought_up_to_date(new_repo, file, text):
    repo = new_repo({file: text})
    write_script(repo, HOOK, OWN_HOOK)
    repo.moh("init")
    current = repo.read(file)
    repo.write({file: current.replace("PATH=$PATH:~/.local/bin; ", "")})
    assert repo.read(file) != current
    for _ in range(2):
        repo.moh("init")
        assert repo.read(file) == current


def test_an_own_hook_is_not_moved_aside_for_pre_commit(new_repo):
    repo = new_repo({".pre-commit-config.yaml": PRE_COMMIT})
    write_script(repo, HOOK, OWN_HOOK)
    outcome = repo.json("init", "--pre-commit")
    assert outcome["commands"] == []
    assert ".pre-commit-config.yaml" in outcome["to_commit"]
    assert "moh check" in repo.read(HOOK)
    assert repo.run("pre-commit", "install").code == 0
    repo.moh("uninstall")
    assert repo.read(f"{HOOK}.legacy") == OWN_HOOK


@pytest.mark.parametrize("is_dotfiles_repository", [False, True])
def test_a_global_hooks_folder_is_left_alone(repo, home, is_dotfiles_repository):
    folder = (repo.path if is_dotfiles_repository else home) / "hooks"
    repo.git("config", "--global", "core.hooksPath", folder)
    assert "No git hook was installed" in repo.moh("init").out
    assert "will not install while core.hooksPath" in repo.moh("init", "--pre-commit").out
    assert not folder.exists()


def test_a_config_linked_from_elsewhere_is_left_alone(repo, tmp_path):
    (tmp_path / "generated.yaml").write_text(PRE_COMMIT)
    (repo.path / ".pre-commit-config.yaml").symlink_to(tmp_path / "generated.yaml")
    assert repo.moh("init").code == 0
    assert inspect_git_hook(Project(repo.path)) == ("shell", HOOK, None)
    assert (tmp_path / "generated.yaml").read_text() == PRE_COMMIT


@pytest.mark.parametrize(
    ("folder", "script"), [(".husky", "#!/usr/bin/env node\nrun()\n"), (".git/hooks", "\x7fELF\0\0")]
)
def test_a_hook_in_another_language_is_left_alone(repo, folder, script):
    write_script(repo, f"{folder}/pre-commit", script)
    repo.git("config", "core.hooksPath", folder)
    assert "is not a shell script" in repo.moh("init").out
    assert repo.read(f"{folder}/pre-commit") == script


@pytest.mark.parametrize(
    "files",
    [
        {HOOK: "# Written on Windows.\r\n"},
        {HOOK: '#!/bin/sh\necho "Done; now run moh check"\nexit 0'},
        {HOOK: '#!/bin/sh\n# husky\n. "$(dirname "$0")/husky.sh"\n', ".git/hooks/husky.sh": "exit 0\n"},
        {".pre-commit-config.yaml": "repos: [{repo: meta, hooks: [{id: identity}]}]\n"},
        {"lefthook.json": "{}"},
    ],
    ids=["CRLF", "only a mention", "husky 4", "flow style", "JSON"],
)
def test_an_awkward_hook_or_config_still_gets_moh_run(repo, monkeypatch, files):
    for name, text in {**files, "bin/moh": '#!/bin/sh\necho "ran $*"; exit 1'}.items():
        write_script(repo, name, text)
    monkeypatch.setenv("PATH", str(repo.path / "bin"), prepend=os.pathsep)
    assert repo.moh("init").code == 0
    assert try_commit(repo, {}) == (1, "", "ran check --staged\n")
    repo.moh("uninstall")
    assert {name: repo.read(name) for name in files} == files


def test_a_check_on_push_does_not_pass_for_one_on_commit(repo):
    repo.write({"lefthook.yml": "pre-push:\n  commands:\n    a:\n      run: moh check\n"})
    repo.moh("init")
    assert "moh check --staged" in repo.read("lefthook.yml")


@pytest.mark.parametrize(
    ("files", "cure"),
    [
        ({".husky/pre-push": ""}, "npx husky"),
        ({"lefthook.toml": ""}, "lefthook install"),
        ({HOOK: OWN_HOOK}, "chmod +x"),
    ],
)
def test_a_hook_that_git_will_not_run_is_reported_with_its_cure(new_repo, files, cure):
    repo = new_repo(files)
    assert inspect_git_hook(Project(repo.path)) is None
    assert cure in repo.moh("init").out
    assert cure in inspect_git_hook(Project(repo.path)).fault


def test_wiring_done_by_hand_is_neither_doubled_nor_removed(repo):
    write_script(repo, HOOK, script := "#!/bin/sh\nuv run moh check --staged\n")
    repo.moh("init")
    assert "moh did not write" in repo.moh("uninstall").out
    assert repo.read(HOOK) == script


def test_the_proof_fails_without_a_working_moh(repo, monkeypatch):
    assert prove_git_hook(Project(repo.path)) is None
    hide_moh(monkeypatch)
    assert "not on PATH" in prove_git_hook(Project(repo.path))
    write_script(repo, "bin/moh", "#!/bin/sh\n")
    monkeypatch.setenv("PATH", str(repo.path / "bin"), prepend=os.pathsep)
    assert "did not catch" in prove_git_hook(Project(repo.path))
