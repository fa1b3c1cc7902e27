import pytest

from moh.base.text import estimate_tokens
from tests.memory.helpers import CONVENTIONS, save

GAUGES = "".join(f"- Gauge {n} was painted in spring (2026-02-{n % 28 + 1:02})\n" for n in range(300))
CROWDED = (
    "- Never nap at work (2025-01-01)\n- Otters hold hands (2025-01-02)\n"
    f"{GAUGES}- Seals arrived (2026-03-01)\n"
)


def recalled(repo, *args: str) -> list[str]:
    return [fact["text"] for fact in repo.json("recall", *args)["facts"]]


def test_no_memory_is_no_output(repo, home):
    assert repo.moh("recall") == (0, "", "")
    assert not (home / ".moh").exists()


def test_the_task_comes_first_then_rules_then_the_newest(repo):
    repo.write({CONVENTIONS: CROWDED})
    facts = recalled(repo, "feed the otters")
    assert (facts[:2], facts[-1]) == (["Otters hold hands", "Never nap at work"], "Seals arrived")
    assert "Gauge 0 was painted in spring" not in facts


@pytest.mark.parametrize("budget", [1, 45, 200, 1000])
def test_recall_keeps_to_its_budget_and_counts_what_it_left_out(repo, budget):
    repo.write({CONVENTIONS: CROWDED})
    answer = repo.json("recall", "--budget", str(budget))
    assert (
        budget * 0.9 - 45
        <= answer["tokens"]
        == estimate_tokens(repo.moh("recall", "--budget", str(budget)).out)
        <= budget
    )
    assert len(answer["facts"]) + answer["omitted"] == 303


def test_no_room_is_kept_for_a_footer_that_is_not_needed(repo):
    save(repo, "Never nap")
    assert recalled(repo, "--budget", "22") == ["Never nap"]


def test_recall_says_how_to_use_it_and_how_to_find_the_rest(repo):
    repo.write({CONVENTIONS: CROWDED, "moh.json": '{"memory": {"budgetTokens": 60}}'})
    text = repo.moh("recall").out
    assert all(words in text for words in ("silently", "only when asked", "left out", "moh search"))
    assert len(text) <= 240


def test_facts_for_a_path_come_first(repo):
    repo.write(
        {CONVENTIONS: CROWDED + "- Ask before editing (2024-01-01; paths `db/migrations/**`)\n", "db/x": ""}
    )
    assert recalled(repo, "--path", "db/migrations/1.sql")[0] == "Ask before editing"
    assert recalled(repo, "fix db/migrations/1.sql")[0] == "Ask before editing"
    assert (
        repo.json("-C", "db", "recall", "--path", "migrations/1.sql")["facts"][0]["text"]
        == "Ask before editing"
    )
    assert "Ask before editing" not in recalled(repo, "--path", "web/app.ts")


def test_notes_are_recalled_however_many_facts_there_are(repo):
    repo.write({CONVENTIONS: CROWDED})
    repo.moh("note", "The sandbox resets on Sundays")
    assert "Project notes:\n- The sandbox resets on Sundays\n" in repo.moh("recall").out


def test_notes_take_a_quarter_of_the_budget_and_more_only_where_facts_leave_room(repo):
    def share_of_notes() -> float:
        _, _, notes = repo.moh("recall", "--budget", "1000").out.partition("Project notes:")
        return (
            sum(estimate_tokens(f"{line}\n") for line in notes.splitlines() if line.startswith("- ")) / 1000
        )

    notes = "".join(f"- Sandbox {n} resets on Sundays\n" for n in range(300))
    repo.write({CONVENTIONS: CROWDED, ".agents/NOTES.md": notes})
    assert 0.22 < share_of_notes() <= 0.25
    repo.write({CONVENTIONS: "- Never nap\n"})
    assert share_of_notes() > 0.9


def test_other_peoples_preferences_are_left_out(repo):
    save(repo, "I prefer dark mode")
    repo.git("config", "user.name", "Ada")
    assert repo.json("remember", "I prefer light mode")["replaced"] == []
    assert recalled(repo) == recalled(repo, "dark mode") == ["I prefer light mode"]


def test_a_line_written_by_hand_comes_with_its_label(repo):
    repo.write({CONVENTIONS: "# Conventions\n\n- Never nap\n- **Amounts**:\n  - Stored in cents\n"})
    assert {"- Never nap", "- Amounts: Stored in cents"} <= set(repo.moh("recall").out.splitlines())


def test_a_stale_fact_is_marked_and_comes_last(repo):
    repo.commit(
        {"scripts/seed.sh": "true", CONVENTIONS: "- Always run `scripts/seed.sh` first\n- Otters swim\n"}
    )
    repo.git("rm", "-q", "scripts/seed.sh")
    repo.commit()
    assert [fact["stale"] for fact in repo.json("recall")["facts"]] == [False, True]
    assert "[stale: " in repo.moh("recall").out.splitlines()[-1]
