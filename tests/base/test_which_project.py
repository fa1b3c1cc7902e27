"""Whose private data a folder gets, and which project a conversation belongs to."""

import json
import os
import shutil
from pathlib import Path

import pytest

from moh.base.project import Project
from tests.support import Repo

FACT = "Kiln invoices go out on Fridays"


@pytest.fixture
def kiln(tmp_path):
    repo = Repo.create(tmp_path / "workspace", {"kiln.txt": "1"})
    repo.git("remote", "add", "origin", "https://example.com/kiln.git")
    return repo


def keep(repo):
    assert repo.moh("remember", FACT, "--private").code == 0


def as_the_first_release_left_it(repo):
    """Its folder was named after the path alone, and had no owner."""
    project = Project(repo.path)
    project.home.rename(project.home_by_path)
    (project.home_by_path / "owner.json").unlink()
    repo.write({".git/moh-project": f"{project.home_by_path.name}\n"})
    return project.home_by_path


@pytest.mark.parametrize("is_old", [False, True])
def test_facts_follow_their_repository_and_not_its_path(kiln, tmp_path, is_old):
    keep(kiln)
    if is_old:
        as_the_first_release_left_it(kiln)
    moved = Repo(kiln.path.rename(tmp_path / "moved"))
    loom = Repo.create(kiln.path, {"loom.txt": "2"})
    assert ("an earlier checkout at this path" in loom.moh("doctor").out) == is_old
    assert (loom.facts(), moved.facts()) == ([], [FACT])


def test_a_copy_a_worktree_and_a_new_remote_keep_the_facts(kiln, tmp_path):
    keep(kiln)
    shutil.copytree(kiln.path, tmp_path / "copy")
    kiln.git("worktree", "add", "-q", "--detach", tmp_path / "side")
    kiln.git("remote", "set-url", "origin", "https://example.com/renamed.git")
    assert [Repo(tmp_path / name).facts() for name in ("workspace", "copy", "side")] == [[FACT]] * 3


@pytest.mark.parametrize("is_old", [False, True])
def test_a_fresh_clone_at_the_same_path_keeps_the_facts(kiln, is_old):
    keep(kiln)
    if is_old:
        as_the_first_release_left_it(kiln)
        assert kiln.facts() == [FACT]
    shutil.rmtree(kiln.path)
    again = Repo.create(kiln.path)
    again.git("remote", "add", "origin", "https://example.com/kiln.git")
    assert again.facts() == [FACT]


def test_git_init_keeps_a_folders_facts(tmp_path):
    keep(Repo(tmp_path))
    assert Repo.create(tmp_path).facts() == [FACT]


def test_a_read_only_git_folder_keeps_old_facts_from_the_next_repository(kiln, tmp_path, monkeypatch):
    keep(kiln)
    as_the_first_release_left_it(kiln)
    (kiln.path / ".git/moh-project").unlink()
    replace = os.replace

    def refuse(old, new):
        if ".git" in Path(new).parts:
            raise PermissionError(30, "Read-only file system")
        replace(old, new)

    monkeypatch.setattr(os, "replace", refuse)
    monkeypatch.setattr(os, "access", lambda path, mode: Path(path).name != ".git")
    assert kiln.facts() == kiln.facts() == [FACT]
    kiln.path.rename(tmp_path / "away")
    assert Repo.create(kiln.path).facts() == []


def test_an_owner_file_of_version_1_is_read(kiln):
    project = Project(kiln.path)
    Repo(project.home_by_path).write({"owner.json": '{"version": 1, "repository": "none"}\n'})
    assert project.home == project.home_by_path


@pytest.mark.parametrize("has_dotfiles", [False, True])
def test_home_is_a_project_only_when_it_is_named(home, has_dotfiles):
    at_home = Repo.create(home) if has_dotfiles else Repo(home)
    at_home.write({".agents/skills/pdf/SKILL.md": "x", "work/kiln/a": "", "work/loom/a": ""})
    kiln, loom = Repo(home / "work/kiln"), Repo(home / "work/loom")
    kiln.moh("remember", FACT)
    assert (kiln.facts(), loom.facts(), at_home.facts()) == ([FACT], [], [])
    assert "not in a git repository" in loom.moh("remember", "Looms are oiled weekly", "--commit").err
    assert "the home folder holds" not in loom.moh("doctor").out
    loom.moh("-C", home, "remember", "Backups run at night")
    assert (loom.facts(), Repo(home / ".agents/skills").facts()) == ([], ["Backups run at night"])
    assert "the home folder holds 1 fact" in loom.moh("doctor").out


@pytest.mark.parametrize("client", ["claude", "codex", "gemini", "opencode"])
def test_a_conversation_stays_with_the_project_where_it_began(new_repo, client):
    mine, other = new_repo(), new_repo()
    mine.moh("remember", "Kilns cool overnight")
    other.moh("remember", "Zeppelin hangars are locked by the porter")

    def say(repo, conversation, event, **more):
        payload = {"session_id": conversation, "cwd": str(repo.path), "hook_event_name": event, **more}
        return repo.moh("hook", client, stdin=json.dumps(payload)).out

    prompt = "BeforeAgent" if client == "gemini" else "UserPromptSubmit"
    say(mine, "one", "SessionStart", source="startup")
    assert "porter" not in say(other, "one", prompt, prompt="who locks the zeppelin hangars?")
    assert not (Project(other.path).home / "sessions").exists()
    assert "porter" in say(other, "two", prompt, prompt="who locks the zeppelin hangars?")
