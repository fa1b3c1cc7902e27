import json

import pytest

from benchmarks.conflicts import PAIRS, noted, read_pairs, tally
from benchmarks.owners import misfiled, read_samples
from moh.language.disagreement import may_disagree
from moh.language.relate import relate
from moh.language.terms import terms
from moh.memory.related_pairs import scopes_overlap
from tests.support import Repo

TOPIC = ".agents/memory/jobs.md"
OLD, NEW = "The export's timeout is 50 seconds with no retries", "The export's timeout is 15 seconds"


def notes(repo: Repo) -> list[tuple[str, str, str]]:
    return [(p["code"], p["level"], p["file"]) for p in repo.json("check")["problems"]]


@pytest.mark.parametrize(
    ("old", "new", "is_repeat"),
    [
        ("Never use emojis in commits or in code comments", "Never use emojis in commits", True),
        ("Never use emojis in commits or in code comments", "Never use emojis in code comments", True),
        ("Run lint and tests before pushing", "Run tests before pushing", True),
        ("Always run the tests, even for docs", "Always run the tests", True),
        ("Never use mocks or stubs in unit tests", "Never use mocks", False),
        ("Indent with tabs or spaces", "Indent with tabs", False),
        ("Merge if lint and tests pass", "Merge if tests pass", False),
        ("Never mix tabs and spaces", "Never mix tabs", False),
        ("Always run the tests - unless only docs changed", "Always run the tests", False),
        ("Never use emojis in commits", "Never use emojis in commits or in code comments", False),
    ],
)
def test_a_shorter_form_is_a_repeat_only_if_it_says_no_more(old: str, new: str, is_repeat: bool) -> None:
    assert (relate(old, new) == "repeat") == is_repeat


def test_natural_corrections_are_replaced_or_noted_and_nothing_else_is() -> None:
    pairs = read_pairs(PAIRS.with_name("corrections.jsonl"))
    answers, notes = tally(pairs), noted(pairs)
    assert answers["conflict"]["conflict"] >= 17
    assert answers["conflict"]["conflict"] + notes["conflict"] >= 43
    assert answers["compatible"]["conflict"] == answers["compatible"]["repeat"] == 0
    assert notes["compatible"] == noted(read_pairs())["compatible"] == 0


@pytest.mark.parametrize(
    ("old", "new", "is_noted"),
    [
        ("Logs go to /var/log/a", "Logs go to /srv/log", True),
        ("Feature flags are kept in LaunchDarkly", "Feature flags now live in Unleash", True),
        ("We deploy with Heroku", "We moved deploys to Fly.io", True),
        ("Docs are built with Sphinx", "We switched the docs to MkDocs", True),
        ("The staging database is reset every night", "The staging database is no longer reset", True),
        ("Logs go to /var/log/a", "Metrics go to /srv/log", False),
        ("Put components in src/", "Put components in src/ui", False),
        ("Files are kept in Dropbox", "Files are kept in Drive", False),
        ("CI runs on Linux", "CI runs on Windows", False),
        ("We deploy with Heroku", "We moved docs to Netlify", False),
    ],
)
def test_a_move_or_an_end_is_noted_and_replaces_nothing(old: str, new: str, is_noted: bool) -> None:
    assert (may_disagree(old, new), may_disagree(new, old)) == (is_noted, is_noted)
    assert relate(old, new) in ("similar", "unrelated")


def test_a_fact_is_personal_only_if_it_is_about_a_person() -> None:
    assert misfiled(read_samples()) == [
        "Maria prefers small pull requests",
        "The user wants list is synced nightly",
        "Tends to work late at night",
    ]


def test_a_new_reading_fails_no_strict_check(repo: Repo) -> None:
    repo.write({TOPIC: "- Branch names start with feat/\n- Branch names start with feature/\n"})
    assert notes(repo) == [("contradiction", "note", TOPIC)]


def test_signs_tell_languages_apart() -> None:
    assert len({tuple(terms(name)) for name in ("C", "C#", "C++", "F#", "F", ".NET", "net")}) == 7
    assert terms("C++17, (c#) and the .env file") == terms("cpp 17 csharp env file")


@pytest.mark.parametrize(
    ("one", "other", "overlap"),
    [("db/**", "**/*.sql", True), ("db", "db/a/**", True), ("*.py", "*.ts", False), ("a/**", "b/**", False)],
)
def test_scopes_overlap_where_a_file_may_be_in_both(one: str, other: str, overlap: bool) -> None:
    assert scopes_overlap([one], [other]) == overlap


def test_the_replacing_command_is_offered_only_for_a_likely_contradiction(repo: Repo) -> None:
    old = repo.json("remember", OLD)["fact"]["id"]
    assert "--replaces" not in repo.moh("remember", "The export's timeout is logged").out
    assert f"--replaces {old}" in repo.moh("remember", NEW).out
    assert [code for code, _, _ in notes(repo)] == ["possible-contradiction"]


def test_an_agent_gets_both_with_their_dates_the_newest_first(repo: Repo) -> None:
    repo.write({TOPIC: f"- {OLD} (2026-01-05)\n- Jobs are idempotent (2026-02-01)\n- {NEW} (2026-03-09)\n"})
    assert repo.moh("recall", "retries").out.splitlines()[1:] == [
        f"- {NEW} [disputed; saved 2026-03-09]",
        f"- {OLD} [disputed; saved 2026-01-05]",
        "- Jobs are idempotent",
    ]
    assert all(repo.json("recall", "--budget", str(most))["tokens"] <= most for most in (50, 55, 60))


def test_a_fact_meets_the_instructions(repo: Repo) -> None:
    repo.commit({"AGENTS.md": "- Use pnpm, not yarn\n"})
    assert repo.moh("remember", "Use pnpm, not yarn").out.startswith("Already in AGENTS.md")
    assert "May contradict AGENTS.md:1" in repo.moh("remember", "Use yarn, not pnpm").out
    assert notes(repo) == [("possible-contradiction", "note", ".agents/memory/project-conventions.md")]
    assert "[disputed; in AGENTS.md]" in repo.moh("recall", "--path", "a.ts").out


def test_instruction_files_are_compared_where_their_scopes_overlap(repo: Repo) -> None:
    repo.commit({"web/AGENTS.md": "- Tests run with Jest\n", "api/CLAUDE.md": "- We use Vitest for tests\n"})
    assert notes(repo) == []
    repo.commit({"web/CLAUDE.md": "- Tests use Vitest\n"})
    assert notes(repo) == [("possible-contradiction", "note", "web/AGENTS.md")]


def test_review_lists_the_contradictions_that_the_branch_brings(repo: Repo) -> None:
    repo.commit({TOPIC: f"- {OLD}\n- Tests run with Jest\n- We use Vitest for tests\n"})
    repo.git("switch", "-qc", "work")
    repo.commit({"AGENTS.md": f"- {NEW}\n"})
    [problem] = repo.json("review")["contradictions"]
    assert (problem["code"], problem["line"]) == ("possible-contradiction", 1)
    assert "may disagree" in repo.moh("review").out
    assert "possible-contradiction" in json.dumps(json.loads(repo.moh("review", "--format", "sarif").out))
    repo.moh("check", "--accept", problem["id"])
    repo.commit()
    assert repo.json("review")["contradictions"] == []
