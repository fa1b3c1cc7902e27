import json

import pytest

from tests.support import Repo

SOURCE = "moh-memory==1.0"


def test_a_dry_run_lists_what_a_real_run_touches_and_uninstall_undoes_it(repo):
    flags = ("--agent", "claude", "--ci", "github", "--source", SOURCE)
    dry = repo.json("init", *flags, "--dry-run")
    assert repo.status() == ""
    assert not (repo.path / ".git/hooks/pre-commit").exists()
    real = repo.json("init", *flags)
    assert real["files"] == dry["files"]
    assert sorted(line[3:] for line in repo.status().splitlines()) == real["to_commit"]
    assert "Everything was in place already." in repo.moh("init", *flags).out
    repo.moh("uninstall")
    assert [path.name for path in repo.path.iterdir()] == [".git"]
    assert "not wired in" in repo.moh("uninstall").out


def test_uninstall_keeps_the_data(repo):
    repo.moh("init")
    repo.moh("remember", "Deploys wait for Monday")
    repo.moh("uninstall")
    assert repo.facts() == ["Deploys wait for Monday"]


def test_team_sets_one_key_and_leaves_the_rest_as_written(new_repo):
    before = '{\r\n\t"retro": {"failOn": 0.50},\r\n\t"memory": {\r\n\t\t"save": "auto"\r\n\t}\r\n}'
    repo = new_repo({"moh.json": before})
    repo.moh("init", "--team")
    assert repo.read("moh.json") == before.replace("auto", "file")


def test_team_is_suggested_where_several_people_commit(repo):
    def commit_as(author):
        repo.git("commit", "-q", "--allow-empty", "-m", "Work", "--author", author)
        return "--team" in repo.moh("init", "--dry-run").out

    assert not commit_as("Dev <laptop@example.com>")
    assert not commit_as("dependabot[bot] <bot@example.com>")
    assert commit_as("Ada <ada@example.com>")
    assert "`moh init --team`" not in repo.moh("init", "--team").out
    assert json.loads(repo.read("moh.json")) == {"memory": {"save": "file"}}


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (("--pre-commit", "--no-git-hook"), "drop either"),
        (("--source", SOURCE), "add --ci"),
        (("--ci", "jenkins"), "gitlab"),
        (("--ci", "github", "--source", "${{ secrets.X }}"), "one line"),
        (("--ci", "github", "--source", "git+https://me:" + "h7Kq2" * 3 + "@example.com/moh"), "secret"),
    ],
)
def test_a_bad_call_changes_nothing(repo, flags, cause):
    done = repo.moh("init", *flags)
    assert (done.code, repo.status()) == (2, "")
    assert cause in done.err


def test_outside_git_there_is_memory_and_no_hook(tmp_path):
    assert "no git hook" in Repo(tmp_path).moh("init").out
    assert (tmp_path / ".agents/memory").is_dir()


def test_init_and_uninstall_list_only_what_they_change(repo):
    repo.commit({"AGENTS.md": "- Be kind.\n"})
    repo.moh("init", "--agent", "claude")
    (repo.path / ".claude/commands/retro.md").unlink()
    created, kept = repo.moh("init").out.splitlines()[:2]
    assert created.startswith("created   .claude/commands/retro.md")
    assert kept.endswith("files were in place already.")
    repo.write({".github/workflows/moh.yml": "name: theirs\n"})
    assert repo.moh("init", "--ci", "github", "--source", "moh==1")[:2] == (2, "")
    lines = [" ".join(line.split()) for line in repo.moh("uninstall").out.splitlines()]
    assert {"updated AGENTS.md moh's part is taken out", "removed .git/hooks/pre-commit"} <= set(lines)


def test_a_broken_file_fails_once_and_hooks_that_were_written_get_their_advice(repo):
    repo.write({".codex/config.toml": "a = [", ".claude/skills": "a file, where a folder is needed"})
    result = repo.json("init", "--agent", "claude,codex")
    assert sum("config.toml" in failure for failure in result["failures"]) == 1
    assert "Claude Code: trust this folder when it asks." in result["notes"]


def test_no_import_is_written_through_a_link_into_a_guide_for_people(repo):
    repo.write({"CONTRIBUTING.md": "# Contributing\n", "docs/rules.md": "- Be kind.\n"})
    (repo.path / "CLAUDE.md").symlink_to("CONTRIBUTING.md")
    (repo.path / "AGENTS.md").symlink_to("docs/rules.md")
    said = repo.moh("init", "--agent", "claude").out
    assert repo.read("CONTRIBUTING.md") == "# Contributing\n"
    assert "CLAUDE.md is a link to CONTRIBUTING.md" in said
    assert "tells agents about memory (AGENTS.md links here)" in said
    assert "in .claude/CLAUDE.md" in repo.moh("doctor").out
    repo.write({".claude/CLAUDE.md": "@../AGENTS.md\n"})
    assert "in place of AGENTS.md" not in repo.moh("doctor").out
