"""A check that moh has never heard of needs one class and one line, and has a whole life."""

import json
from datetime import timedelta

import pytest

from moh.base.project import Project
from moh.retro.checks.protocol import Check
from moh.retro.checks.registry import CHECKS
from moh.retro.evidence.observation import Observation, conversations_of, occurrences
from moh.retro.findings.finding import AGENTS, Finding, Proposal
from moh.retro.notices import conversation_closed, notice
from tests.retro.stories import START, archive, shell, unknown

RULE = "Delete backup files before you commit."


class BackupFile(Check):
    category = "backup-file"
    description = "A backup file is committed"
    stage = "files"

    def find(self, given):
        for path in given.tree.paths:
            if path.endswith(".bak"):
                first_line = given.tree.read(path).strip()
                rule = Proposal(AGENTS, RULE)
                yield Finding(
                    self.category, path, 0.85, f"{path} is a backup", (first_line,), rule, "Delete it."
                )


class Sleeping(Check):
    category = "sleeping"
    description = "The agent sleeps"
    stage = "conversations"

    def observe(self, given, events, day):
        if turns := [event.turn for event in events if event.text.startswith("sleep ")]:
            yield Observation(self.category, "sleep", turns)

    def find(self, given):
        for subject, group in occurrences(given.readings, self.category).items():
            rule, seen_in = Proposal(AGENTS, "Do not sleep."), conversations_of(group)
            yield Finding(
                self.category, subject, 0.9, "the agent slept", proposal=rule, conversations=seen_in
            )


@pytest.fixture
def add(monkeypatch):
    return lambda check: monkeypatch.setitem(CHECKS, check.category, check)


@pytest.fixture
def repo(new_repo):
    return new_repo({"cart.js.bak": "old cart\n"})


def listed(repo, *flags):
    return repo.json("retro", *flags)["findings"]


def test_a_new_check_of_files_is_listed_applied_reported_and_resolved(repo, add):
    assert listed(repo) == []
    add(BackupFile())
    (finding,) = listed(repo)
    assert "cart.js.bak is a backup" in repo.moh("retro", "show", finding["id"]).out
    assert "has no patch" in repo.moh("retro", "show", finding["id"], "--patch").err
    sarif = repo.moh("retro", "--check", "--format", "sarif")
    rules = json.loads(sarif.out)["runs"][0]["tool"]["driver"]["rules"]
    assert sarif.code == 1
    assert {"id": "backup-file", "shortDescription": {"text": BackupFile.description}} in rules

    assert repo.moh("retro", "apply", finding["id"], "--yes").code == 0
    assert RULE in repo.read(AGENTS)
    assert "has its rule, but cart.js.bak is a backup" in repo.moh("retro").out
    assert "Nothing enforces it yet. Delete it." in repo.moh("retro", "report").out
    assert repo.moh("retro", "--check").code == 1

    repo.git("rm", "-q", "cart.js.bak")
    assert repo.moh("retro", "--check").code == 0
    assert [rule["verdict"] for rule in repo.json("retro", "report")["rules"]] == ["enforced"]


def test_a_new_checks_dismissal_is_read_back(repo, add):
    add(BackupFile())
    repo.git("switch", "-qc", "topic")
    (finding,) = listed(repo)
    assert repo.moh("retro", "dismiss", finding["id"], "--reason", "A fixture").code == 0
    checked = repo.moh("retro", "--check")
    assert (checked.code, checked.err, listed(repo)) == (0, "", [])
    assert [found["reason"] for found in repo.json("review", "HEAD~")["dismissed"]] == ["A fixture"]


def test_a_new_check_of_conversations_reads_those_that_were_cached_before_it(repo, add):
    seen_in = [archive(repo, day, shell("sleep 9"), shell("sleep 5")) for day in range(3)]
    assert listed(repo) == []
    add(Sleeping())
    project = Project(repo.path)
    (finding,) = conversation_closed(project, seen_in[0])
    assert list(finding.conversations) == seen_in
    assert "1 new retro finding" in notice(project, START + timedelta(days=3))
    assert listed(repo, "--check") == []

    assert repo.moh("retro", "apply", finding.id, "--yes").code == 0
    (rule,) = repo.json("retro", "report")["rules"]
    assert (rule["before"]["counts"], listed(repo)) == ([2, 2, 2], [])


def test_the_first_releases_cache_is_kept_and_nothing_is_counted_twice(repo, add):
    archive(repo, 0, unknown("python a", "sh: python: not found"), shell("python3 a"), shell("sleep 9"))
    add(Sleeping())
    before = listed(repo)
    path = Project(repo.path).home / "retro/readings.json"
    cache = json.loads(path.read_text("utf-8"))
    path.write_text(json.dumps({key: value for key, value in cache.items() if key != "checks"}), "utf-8")
    assert listed(repo) == before
    assert [finding["category"] for finding in before] == ["sleeping", "wrong-command"]
    assert json.loads(path.read_text("utf-8")) == cache


def test_any_checks_evidence_is_redacted_before_it_is_shown_or_committed(repo, add):
    token = "ghp_" + "aB3dE6gH9jK2" * 3
    repo.commit({"cart.js.bak": f"sent {token}\n"})
    add(BackupFile())
    for flags in ((), ("--check",)):
        (finding,) = listed(repo, *flags)
        assert finding["evidence"][0].startswith("sent [redacted")
    assert repo.moh("retro", "apply", finding["id"], "--yes").code == 0
    assert token not in repo.git("show", "HEAD")
