from datetime import timedelta

from moh.base.project import Project
from moh.memory.ledger import Ledger
from moh.retro.findings.apply import applying, carry_out
from moh.retro.run import run_checks
from tests.retro.stories import START, archive, edit, shell

STASH = "Never run `git stash`"


def waiting(repo):
    return [each for each in repo.json("retro")["findings"] if each["category"] == "ignored-memory"]


def test_an_instruction_that_keeps_being_broken_is_enforced_in_one_commit(new_repo):
    repo = new_repo({"CLAUDE.md": "- Never edit `gen/` by hand\n", "gen/a.ts": ""})
    archive(repo, 0, edit("gen/a.ts"))
    assert waiting(repo) == []
    archive(repo, 1, shell("sed -i s/a/b/ gen/a.ts"))
    [finding] = waiting(repo)
    assert finding["advice"].endswith("--edit 'gen/**'")
    assert finding["evidence"][0].startswith("CLAUDE.md:1")

    assert "no terminal" in repo.moh("retro", "apply", finding["id"]).err
    assert "cannot be enforced" in repo.moh("retro", "apply", finding["id"], "-y", "--line", "a " * 300).err
    assert (
        "enforced from now on" in repo.moh("retro", "apply", finding["id"], "-y", "--line", "Run codegen").out
    )
    [rule] = repo.json("enforce")["rules"]
    assert (rule["text"], rule["edit"]) == ("Run codegen", ["gen/**"])
    record = f".agents/retro/ignored-memory-{finding['id']}.md"
    assert repo.git("show", "--name-only", "--format=").split() == [rule["file"], record]
    assert waiting(repo) == []
    assert repo.json("retro", "report")["rules"] == []


def test_a_fact_goes_to_agents_md_first_and_is_enforced_if_that_fails(new_repo):
    repo = new_repo({".agents/memory/project-conventions.md": f"- {STASH} (2026-03-01)\n"})
    for day in (0, 1):
        archive(repo, day, shell("git stash"))
    project = Project(repo.path)
    [finding] = run_checks(project).waiting
    assert finding.proposal.file == "AGENTS.md"
    assert finding.advice.endswith("--run 'git stash'")
    carry_out(project, applying(project, finding, START + timedelta(days=1.5)))
    archive(repo, 2, shell("git stash"))
    archive(repo, 3, shell("git stash", output="moh stopped this call, as it runs `git stash`", code=1))
    assert waiting(repo) == []
    archive(repo, 4, shell("timeout 5 git -C web stash"))
    assert [each["subject"] for each in waiting(repo)] == ["enforce run git stash"]
    [effect] = repo.json("retro", "report")["rules"]
    assert effect["hook"]
    assert effect["enforce"] in repo.moh("retro", "report").out

    repo.moh("enforce", "No stash", "--run", "git stash", "--yes")
    assert waiting(repo) == []
    assert "It is enforced now" in repo.moh("retro", "report").out


def test_the_report_counts_the_calls_that_each_rule_stopped(new_repo):
    repo = new_repo({"README.md": ""})
    busy, idle = (
        repo.json("enforce", name, "--run", name, "--yes")["rule"]["id"] for name in ("yarn", "bun")
    )
    for conversation in ("a", "a", "b"):
        Ledger(Project(repo.path).home, "claude", conversation).add("tool", denied=(busy, "yarn"))
    counts = [(each["id"], each["stopped"]) for each in repo.json("retro", "report")["enforced"]]
    assert counts == [(busy, 3), (idle, 0)]
    assert "stopped 3 calls in 2 conversations" in repo.moh("retro", "report").out
