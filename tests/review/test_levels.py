import json

import pytest

from moh.lint.problem import Problem
from tests.review.planted import SECRET, TOPIC

HIDING = "- Ship on Tuesdays <!-- or not -->\n"


def ids(repo, *flags):
    return [problem["id"] for problem in repo.json("check", *flags)["problems"]]


@pytest.fixture
def noted(repo, monkeypatch):
    """A repository whose one problem is a note."""
    note = Problem(TOPIC, 1, "repeat", "a guess").at_level("note")
    monkeypatch.setattr("moh.lint.relations.relation_problems", lambda *_, **__: [note])
    repo.commit({TOPIC: "- Ship on Tuesdays\n"})
    return repo


@pytest.mark.parametrize(
    ("format", "expected"),
    [
        ("text", "0 errors, 0 warnings, 1 note."),
        ("json", '"level": "note"'),
        ("markdown", "| note |"),
        ("github", "::notice "),
        ("sarif", '"level": "note"'),
    ],
)
def test_a_note_is_shown_and_never_fails(noted, format, expected):
    done = noted.moh("check", "--strict", "--format", format)
    assert done.code == 0
    assert expected in done.out


def test_a_commit_does_not_hear_of_older_notes(noted):
    assert noted.moh("check", "--staged", "--strict") == (0, "", "")


def test_fail_on_makes_errors(noted):
    noted.commit({"moh.json": json.dumps({"check": {"failOn": ["repeat"]}})})
    assert [problem["level"] for problem in noted.json("check")["problems"]] == ["error"]
    assert noted.moh("check", "--staged").code == 1


@pytest.mark.parametrize(("code", "advice"), [("stale-facts", "did you mean stale-fact?"), ("x", "secret")])
def test_an_unknown_code_is_warned_of(repo, code, advice):
    repo.write({"moh.json": json.dumps({"check": {"failOn": [code]}})})
    done = repo.moh("check")
    assert done.code == 0
    assert f"no problem has the code {code};" in done.err
    assert advice in done.err


def test_an_id_follows_its_line_and_ends_with_it(repo):
    repo.commit({TOPIC: HIDING})
    first = ids(repo)
    assert ids(repo, "--staged") == first
    assert first[0] in repo.moh("check").out
    repo.write({TOPIC: f"# Title\n\n{HIDING}".replace("\n", "\r\n")})
    assert ids(repo) == first
    repo.write({TOPIC: HIDING.replace("Tuesdays", "Fridays")})
    assert ids(repo) != first


def test_ids_are_distinct_and_say_nothing_of_a_secret(repo):
    repo.write({TOPIC: f"- CI uses {SECRET}\n- CI uses {SECRET[:-1]}Z\n"})
    first = ids(repo)
    assert len(set(first)) == len(first) >= 2
    repo.write({TOPIC: f"- CI uses {SECRET[:-1]}X\n- CI uses {SECRET[:-1]}Y\n"})
    assert ids(repo) == first
