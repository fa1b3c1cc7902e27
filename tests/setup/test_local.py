"""`moh init --local`: git sees nothing, before or after."""

import pytest

from moh.clients.registry import NAMES
from tests.support import Repo

EVERY = [word for name in NAMES for word in ("--agent", name)]
OWNERS = {
    "AGENTS.md": "# Ours\n",
    "CLAUDE.md": "Be brief.\n",
    ".claude/settings.json": "{}\n",
    ".gemini/settings.json": "{}\n",
    ".mcp.json": "{}\n",
    ".pre-commit-config.yaml": "repos: []\n",
    ".agents/memory/MEMORY.md": "- Herons nest by the river\n",
    ".gitignore": "!.codex/hooks.json\n",
}


@pytest.mark.parametrize("files", [{}, OWNERS], ids=["bare", "with the owners' files"])
def test_status_stays_clean_through_set_up_use_and_removal(new_repo, files):
    repo = new_repo(files)
    outcome = repo.json("init", "--local", "--mcp", *EVERY)
    assert (outcome["to_commit"], outcome["failures"]) == ([], [])
    assert "moh hook" in repo.read(".claude/settings.local.json")
    assert "moh check" in repo.read(".git/hooks/pre-commit")
    assert repo.json("remember", "Deploys wait for Monday")["fact"]["private"]
    assert "stays out of git" in repo.moh("note", "Keep functions short").err
    assert {file["action"] for file in repo.json("init", *EVERY)["files"]} == {"unchanged"}
    assert repo.json("status")["obstacles"] == []
    assert repo.status() == ""
    assert "where you have data" in repo.moh("uninstall").out
    assert repo.status() == ""
    assert not (repo.path / ".claude/settings.local.json").exists()
    assert "Deploys wait for Monday" in repo.facts()


def test_what_cannot_be_wired_is_named(new_repo):
    said = " ".join(new_repo(OWNERS).json("init", "--local", "--mcp", *EVERY)["notes"])
    assert ".gemini/settings.json stays as it is, since git tracks it" in said
    assert ".codex/hooks.json stays as it is, since a .gitignore makes git show it" in said


def test_a_tracked_git_hook_is_left_alone(new_repo):
    repo = new_repo({".githooks/pre-commit": "#!/bin/sh\n"})
    repo.git("config", "core.hooksPath", ".githooks")
    assert "Not wired (checks memory" in repo.moh("init", "--local").out
    assert repo.status() == ""


def test_the_owners_wiring_outlasts_a_local_uninstall(repo, tmp_path):
    repo.moh("init", "--agent", "claude", "--no-git-hook")
    repo.commit()
    repo.git("clone", "-q", ".", tmp_path / "mine")
    mine = Repo(tmp_path / "mine")
    exclude = mine.read(".git/info/exclude")
    mine.moh("init", "--local")
    mine.moh("uninstall")
    assert (mine.status(), mine.read(".git/info/exclude")) == ("", exclude)
    assert not mine.json("remember", "Deploys wait for Monday")["fact"]["private"]


def test_worktrees_share_the_facts_and_stay_clean_until_the_last_is_unwired(repo, tmp_path):
    repo.moh("init", "--local", "--agent", "claude")
    repo.moh("remember", "Deploys wait for Monday")
    repo.git("worktree", "add", "-q", tmp_path / "side")
    side = Repo(tmp_path / "side")
    side.moh("init", "--agent", "claude")
    assert side.facts() == ["Deploys wait for Monday"]
    assert "until you also uninstall" in repo.moh("uninstall").out
    assert side.status() == ""
    side.moh("uninstall")
    assert "moh" not in repo.read(".git/info/exclude")


def test_options_that_change_shared_files_are_refused(repo):
    assert "or --local" in repo.moh("init", "--local", "--team").err
    repo.moh("init", "--local")
    assert "`moh uninstall` first" in repo.moh("init", "--ci", "github").err
    assert repo.status() == ""


def test_a_finding_is_decided_without_a_commit(new_repo):
    def stale():
        found = repo.json("retro")["findings"]
        return [finding for finding in found if finding["category"] == "stale-instruction"]

    repo = new_repo({"AGENTS.md": "- Read `src/a.py`\n- Read `src/b.py`\n", "src/a.py": "", "src/b.py": "1"})
    repo.commit({"src/c.py": "2", "package.json": '{"scripts": {"lint": "eslint ."}}'})
    repo.moh("init", "--local")
    repo.git("rm", "-q", "src/a.py")
    assert repo.json("retro", "dismiss", stale()[0]["id"])["commit"] is None
    repo.git("rm", "-q", "src/b.py")
    assert len(stale()[0]["evidence"]) == 1
    (record,) = (repo.path / ".agents/retro").iterdir()
    record.unlink()  # Git does not see this.
    assert len(stale()[0]["evidence"]) == 2
    (gap,) = (finding for finding in repo.json("retro")["findings"] if finding["proposal"])
    assert repo.json("retro", "apply", gap["id"], "--yes")["commit"] is None
    assert "npm run lint" in repo.read("AGENTS.md")
