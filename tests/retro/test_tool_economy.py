import pytest

from moh.base.project import Project
from moh.clients.events import Event
from moh.conversations.recording import record
from moh.retro.checks import tool_economy
from tests.retro.stories import edit, findings, read, shell, user
from tests.support import ROOT

TEST = shell("npm test")
STORY = [TEST, read("src/cart.js"), TEST, edit(), TEST, TEST]


def confidence(*conversations):
    (finding,) = findings(tool_economy, *conversations)
    return finding.confidence


def test_reruns_with_nothing_changed_are_found():
    (finding,) = findings(tool_economy, STORY)
    assert (finding.summary, finding.confidence) == (
        "the same bash command was issued 4 times: npm test",
        0.50,
    )
    assert finding.evidence == (
        "conversation c0 (2026-03-02), turn 1: 4 runs, 2 with nothing changed since the last, 4 s lost",
    )
    assert finding.proposal.line.startswith("Do not rerun `npm test` unless a file has changed")


@pytest.mark.parametrize("log", ["claude.jsonl", "codex.jsonl", "gemini.jsonl", "opencode.json"])
def test_each_clients_log_gives_the_same_finding(log, tmp_path):
    archive = record(Project(tmp_path), ROOT / "tests/conversations/samples" / log).archive
    (finding,) = findings(tool_economy, archive.events())
    assert (finding.summary, finding.confidence) == (
        "the same bash command was issued 4 times: npm test",
        0.50,
    )


def test_a_rerun_only_to_see_other_lines_is_the_same_command():
    ways = ["npm test", "npm test 2>&1 | tail -5", "cd . && npm test | grep FAIL", "npm test > /tmp/out"]
    assert [f.subject for f in findings(tool_economy, map(shell, ways))] == ["repeat npm test"]


@pytest.mark.parametrize(
    ("command", "named"),
    [
        ("TOKEN=[redacted: GitHub token] npm test", "npm test"),
        ("cd ~/elsewhere && npm test", "npm test"),
        ("pytest --config ~/mine.ini", "pytest --config …"),
    ],
)
def test_a_check_is_named_without_what_is_private(command, named):
    assert [f.subject for f in findings(tool_economy, [shell(command)] * 4)] == [f"repeat {named}"]


def test_a_slow_suite_after_every_edit_gets_a_rule_with_its_cost():
    (finding,) = findings(tool_economy, [shell("make test", 45), edit()] * 4)
    assert finding.proposal.line.startswith("`make test` takes about 45 s")


def test_confidence_rises_with_time_idle_reruns_and_recurrence():
    slow = shell("npm test", 30)
    assert confidence(STORY) < confidence([slow, edit()] * 4) < confidence([slow] * 4)
    assert confidence([slow] * 4) < confidence([shell("npm test", 300)] * 4) <= 0.95
    assert confidence(STORY) < confidence([TEST] * 4)
    assert confidence(STORY) < confidence(STORY, STORY) < confidence(STORY, STORY, STORY)


def test_the_id_does_not_change_with_the_counts():
    assert findings(tool_economy, STORY)[0].id == findings(tool_economy, [TEST] * 9, STORY)[0].id


@pytest.mark.parametrize(
    ("command", "rule"),
    [("npm run build", "outlasts the default time-out"), ("npm run dev", "does not exit")],
)
def test_a_second_time_out_is_found_even_in_another_conversation(command, rule):
    once = [shell(command, 120, timed_out=True)]
    assert findings(tool_economy, once) == []
    (finding,) = findings(tool_economy, once, once)
    assert finding.summary == f"a command timed out 2 times: {command}"
    assert rule in finding.proposal.line


def test_what_a_resumed_log_replays_counts_once():
    assert findings(tool_economy, *[[*[user()] * 9, shell("make", 120, timed_out=True)]] * 2) == []


LOOK_ALIKES = {
    "one slow test under repair": [shell("pytest tests/test_stream.py", 80), edit()] * 5,
    "a read that hangs": [shell("Get-Content -Path a.txt", 12, timed_out=True)] * 2,
    "three runs": [TEST] * 3,
    "git status": [shell("git status", None)] * 9,
    "an instant script": [shell("npm run lint", 0.2)] * 9,
    "one wait for approval": [shell("npm run lint", 600), *[shell("npm run lint", 0.2)] * 4],
    "edit, then test": [edit(), TEST] * 9,
    "edits through the shell": [shell("sed -i s/a/b/ x.js"), TEST, shell("echo a > x.js"), TEST] * 3,
    "a fixing linter between": [shell("npx eslint --fix ."), TEST] * 4,
    "a sub-agent between": [Event("tool", "Agent"), TEST] * 5,
    "asked for each time": [user("Run them again"), TEST] * 5,
    "polling": [shell("gh run view 12", 3), shell("docker compose logs api", 3), shell("queue peek", 3)] * 5,
    "waiting for a server": [shell("sleep 5 && npm run probe", 6)] * 5,
    "other arguments": [shell(f"pytest tests/test_{n}.py") for n in range(6)],
    "other folders": [shell(f"cd packages/{n} && npm test") for n in range(6)],
    "inline scripts": [shell(f"python3 - <<'E'\nprint({n})\nE") for n in range(6)],
    "retried outside the sandbox": [shell("npm test", 0, code=None), shell("npm test", 9), edit()] * 5,
    "refused": [shell("npm test", denied=True)] * 5,
}


@pytest.mark.parametrize("name", LOOK_ALIKES)
def test_look_alikes_are_left_alone(name):
    assert findings(tool_economy, LOOK_ALIKES[name]) == []
