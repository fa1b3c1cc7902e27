import json
import subprocess
from datetime import timedelta

import pytest

from moh.base.project import Project
from moh.output.views.retro_report import chart
from moh.retro.effect import Effect
from moh.retro.findings.apply import applying, carry_out
from moh.retro.findings.finding import Finding
from moh.retro.run import run_checks
from tests.retro.stories import START, UNGUARDED, archive, shell, unknown

MISS = unknown("python a", "sh: python: not found")


@pytest.mark.parametrize(
    ("before", "after", "verdict", "still_broken"),
    [
        ([2, 0, 1], [0] * 5, "stopped", False),
        ([2, 2, 2], [1, 0, 0, 0, 0, 0], "fewer", False),
        ([2, 2, 2], [0, 0, 0, 0, 1], "fewer", True),
        ([1, 0, 1], [1, 1, 0, 1, 1], "no-better", True),
        ([2, 0, 1], [0] * 4, "too-few", False),
        ([2], [1] * 9, "too-few", True),
        ([0, 0, 0], [0] * 9, "too-few", False),
    ],
)
def test_a_verdict_needs_enough_conversations(before, after, verdict, still_broken):
    outcome = Effect(Finding("tool-economy", "repeat npm test", 0.5, ""), before, after)
    assert (outcome.verdict, outcome.still_broken, outcome.hook) == (verdict, still_broken, None)


def test_the_chart_has_a_bar_for_each_conversation():
    assert chart([7, 0, 1], [0, 4]).strip() == "█·▂│·▅"


@pytest.mark.parametrize(
    ("category", "subject", "key", "refused", "allowed"),
    [
        ("wrong-command", "python", "command", "cd a && python b", "python3 b; grep python c"),
        (
            "ignored-memory",
            "run git push --force",
            "command",
            "git push origin --force",
            "git push; a --force",
        ),
        ("ignored-memory", "run --no-verify", "command", "git commit --no-verify", "git commit"),
        (
            "ignored-memory",
            "edit db/migrations/**",
            "file_path",
            "/a/db/migrations/1.sql",
            "/a/db/migrations.md",
        ),
    ],
)
def test_the_offered_hook_refuses_what_the_rule_forbids(category, subject, key, refused, allowed):
    hook = json.loads(Effect(Finding(category, subject, 0.5, ""), [1], [1]).hook)["hooks"][0]["command"]

    def status(value):
        payload = json.dumps({"tool_input": {key: value}}, separators=(",", ":"))
        return subprocess.run(["sh", "-c", hook], input=payload.encode(), capture_output=True).returncode

    assert (status(refused), status(allowed)) == (2, 0)


def test_no_hook_is_built_from_text_that_a_shell_would_act_on():
    assert Effect(Finding("wrong-command", "a'; touch b; '", 0.5, ""), [1], [1]).hook is None


def test_the_report_counts_before_and_after_the_day_of_each_rule(new_repo):
    repo = new_repo(UNGUARDED)
    assert "No rule has been applied" in repo.moh("retro", "report").out
    for day, misses in enumerate([2, 0, 1, 0, 0, 0, 1, 0]):
        archive(repo, day, *[MISS] * misses, shell("python3 a"))
    project = Project(repo.path)
    for finding in run_checks(project).waiting:
        carry_out(project, applying(project, finding, START + timedelta(days=2.5)), commit=False)

    guardrail, command = repo.json("retro", "report")["rules"]
    assert (guardrail["verdict"], guardrail["still_broken"]) == ("unenforced", True)
    assert command["after"] == {"occurrences": 1, "conversations": 5, "rate": 0.2, "counts": [0, 0, 0, 1, 0]}
    table = repo.moh("retro", "report").out
    assert "1.00 (3/3)    0.20 (1/5)           █·▅│···▅·       less often" in table
    assert "Still being broken" in table
