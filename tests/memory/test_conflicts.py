import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.conflicts import read_pairs, tally
from moh.language.relate import relate

WORDS = [
    "use",
    "not",
    "is",
    "on",
    ",",
    ";",
    "instead",
    "of",
    "npm",
    "bun",
    "3",
    "days",
    "because",
    "switched",
    "from",
    "to",
    "stop",
    "using",
    "in",
    "不",
    "用",
    "`",
    "I",
    "A",
]


@pytest.mark.parametrize(
    ("old", "new", "relation"),
    [
        ("Never edit migrations by hand", "Migrations must not be modified manually", "repeat"),
        ("Use bun instead of npm, because it is faster", "Use bun", "repeat"),
        ("Use bun", "Use bun because it is faster", "similar"),
        ("Squash commits", "Never squash commits", "conflict"),
        ("Sessions last 30 minutes", "Sessions last 2 hours", "conflict"),
        ("Sessions last 60 minutes", "Sessions last 1 hour", "similar"),
        ("Dates are formatted with moment", "We no longer use moment", "conflict"),
        ("Use npm", "Use bun instead of npm in CI", "similar"),
        ("Use npm; commit the lock file", "Use bun", "similar"),
        ("Convert JSON to YAML", "Convert YAML to JSON", "similar"),
        ("Delete with git branch -d", "Delete with git branch -D", "similar"),
        ("Plan A includes support", "Plan includes support", "similar"),
        ("I use vim", "We use vim", "similar"),
        ("Never run the e2e tests", "You don't need to run the e2e tests", "similar"),
        ("Nginx listens on port 80", "Nginx listens on port 443", "similar"),
        ("Use bun", "Releases are cut on Tuesdays", "unrelated"),
    ],
)
def test_a_second_fact_is_judged_by_its_one_difference(old: str, new: str, relation: str) -> None:
    assert relate(old, new) == relation


def test_the_labelled_pairs_lose_no_true_fact_and_catch_most_conflicts_and_repeats() -> None:
    answers = tally(read_pairs())
    compatible, conflict, repeat = answers["compatible"], answers["conflict"], answers["repeat"]
    assert compatible["conflict"] == compatible["repeat"] == conflict["repeat"] == repeat["conflict"] == 0
    assert conflict["conflict"] >= 0.85 * conflict.total()
    assert conflict["unrelated"] == 0
    assert repeat["repeat"] >= 0.9 * repeat.total()


@given(st.lists(st.sampled_from(WORDS)).map(" ".join), st.lists(st.sampled_from(WORDS)).map(" ".join))
def test_any_text_repeats_itself_and_no_two_texts_conflict_one_way_and_repeat_the_other(
    a: str, b: str
) -> None:
    assert relate(a, a) == "repeat"
    assert {relate(a, b), relate(b, a)} != {"conflict", "repeat"}
