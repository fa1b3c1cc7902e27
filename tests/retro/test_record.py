from pathlib import Path

import pytest

from moh.base.errors import MohError
from moh.retro.findings import triage
from moh.retro.findings.finding import Finding
from moh.retro.findings.local_state import LocalState
from moh.retro.findings.record import parse, render

SAMPLE = (Path(__file__).parent / "samples/finding-v1.md").read_text("utf-8")
GAP = Finding("missing-guardrail", "unguarded test", 0.8, "test defined")
HABIT = Finding("tool-economy", "repeat npm test", 0.5, "reruns")


def test_a_version_1_file_opens_and_keeps_its_id():
    finding = parse(SAMPLE, "sample")
    assert (finding.status, finding.date, finding.confidence) == ("applied", "2026-03-04T09:30:00Z", 0.65)
    assert finding.proposal == ("AGENTS.md", "Run `python3`, not `python`.")
    assert f'id: "{finding.id}"' in SAMPLE
    assert render(finding) == SAMPLE


def test_a_formatter_or_windows_does_not_change_what_it_says():
    formatted = SAMPLE.replace('"', "'").replace("summary: ", "summary:\n  ").replace("\n", "\r\n")
    assert parse(formatted, "sample") == parse(SAMPLE, "sample")


def test_any_text_survives_the_file():
    text = '``` "é" --- <!-- # {a}: \\'
    finding = Finding("navigation", text, 0.5, text, (text,), advice=text, reason=text)
    assert parse(render(finding), "file") == finding


def test_odd_spacing_in_a_subject_does_not_lose_its_dismissal():
    finding = HABIT._replace(subject="repeat make  A='\x1b\u2028\udc80'")
    assert parse(render(finding), "file").id == finding.id


@pytest.mark.parametrize("date", ["soon", "0001-01-01T00:00:00+05:00", "9999-12-31T23:59:59-05:00"])
def test_an_impossible_date_is_no_date(date):
    assert parse(SAMPLE.replace("date: ", f'date: "{date}" # '), "sample").date == ""


def test_a_file_cannot_aim_its_line_at_a_script():
    assert parse(SAMPLE.replace('"AGENTS.md"', "Makefile"), "sample").proposal is None


@pytest.mark.parametrize(
    "text",
    [
        "",
        "# Notes",
        SAMPLE.replace("0.65", "[]"),
        SAMPLE.replace("wrong-command", "../x"),
        "<<<<<<< a\n" + SAMPLE,
    ],
    ids=range(5),
)
def test_a_damaged_file_is_named(text):
    with pytest.raises(MohError, match=r"^a\.md"):
        parse(text, "a.md")


@pytest.mark.parametrize(("dismissals", "expected"), [(0, 0.40), (1, 0.45), (4, 0.60), (30, 0.90)])
def test_each_dismissal_raises_its_categorys_bar(dismissals, expected):
    records = [HABIT._replace(status="dismissed")] * dismissals + [GAP._replace(status="dismissed"), HABIT]
    assert triage.bar("tool-economy", records) == expected


def statuses(records, *runs):
    state = LocalState()
    for found in runs:
        (finding,) = triage.settle(found, records, state)
        state = triage.next_state(found, records, state)
        yield finding.status


@pytest.mark.parametrize(
    ("finding", "recorded", "expected"),
    [
        (GAP, None, ["open", "resolved", "open"]),
        (GAP, "applied", ["applied", "resolved", "open"]),
        (GAP, "dismissed", ["dismissed"] * 3),
        (HABIT, "open", ["open", "resolved", "open"]),
        (HABIT, "applied", ["applied"] * 3),
    ],
)
def test_the_status_when_a_cause_goes_and_returns(finding, recorded, expected):
    records = [finding._replace(status=recorded, date="2026-03-02T00:00:00Z")] if recorded else []
    assert list(statuses(records, [finding], [], [finding])) == expected


def test_what_a_teammate_saved_is_open_though_never_seen_here():
    assert list(statuses([HABIT], [], [])) == ["open", "open"]
