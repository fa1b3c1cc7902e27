import json
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.capture import score, written_messages
from moh.base.errors import MohWarning
from moh.base.project import Project
from moh.capture.extraction import facts_in, statements_in
from moh.capture.saving import capture
from moh.capture.tiers import Tier
from moh.clients.events import Said
from moh.memory.store import Store

RULE = "Always use pnpm"
TOKEN = "ghp_" + "aB3dE" * 8


def tier(message: str, wanted: Tier) -> list[str]:
    return [each.text for each in statements_in(message) if each.tier is wanted]


@pytest.mark.parametrize(
    ("message", "facts"),
    [
        ("fix the form. we always validate with zod. then push", ["We always validate with zod"]),
        ("commit this, and from now on sign your commits", ["Sign your commits"]),
        ("ids are ULIDs. Remember that.", ["Ids are ULIDs"]),
        ("ids are ULIDs. Remember that for the next time round.", ["Ids are ULIDs"]),
        ("Remember this. ids are ULIDs", ["Ids are ULIDs"]),
        ("Hook up the feed, we get 90 calls a day, keep that in mind", ["We get 90 calls a day"]),
        ("remember that tests run with: make check", ["Tests run with: make check"]),
        ("remember: pnpm only", ["pnpm only"]),
        ("we use vitest, not jest, so convert this file", ["We use vitest, not jest"]),
        ("alwasy run ruff first", ["Alwasy run ruff first"]),
        ("next time ask before deleting a branch", ["Ask before deleting a branch"]),
        ("don't push without asking", ["Don't push without asking"]),
        ("A few rules:\n- named exports\n- small commits", ["Named exports", "Small commits"]),
        ("I get:\n```\nNever call this twice\n```\nbtw we use uv here", ["We use uv here"]),
        ('from now on never say "Done?", it is noise', ['Never say "Done?", it is noise']),
        ("run the linter before every commit", ["Run the linter before every commit"]),
        ("migrations must never be edited", ["Migrations must never be edited"]),
        ("Claude should NEVER read, or print, env files", ["Claude should NEVER read, or print, env files"]),
        ("do not touch seeds, never update seeds", ["Never update seeds"]),
        ("remember to keep the changelog up to date", ["Keep the changelog up to date"]),
        (
            "never log card numbers because these get indexed",
            ["Never log card numbers because these get indexed"],
        ),
        ("don't use ramda in this repo", ["Don't use ramda in this repo"]),
        ("never, ever commit keys", ["Never, ever commit keys"]),
        ("after every edit, run mypy", ["After every edit, run mypy"]),
        ("d'ora in poi rispondimi in italiano", ["Rispondimi in italiano"]),
        ("记住，这个项目只用pnpm", ["这个项目只用pnpm"]),
    ],
)
def test_a_request_or_a_plain_rule_is_captured_in_the_persons_words(message: str, facts: list[str]) -> None:
    assert tier(message, Tier.CAPTURED) == facts_in(message) == facts


@pytest.mark.parametrize(
    ("message", "suggestion"),
    [
        ("you keep adding emojis. stop that", "Stop adding emojis"),
        ("FYI the staging db gets wiped every Monday", "The staging db gets wiped every Monday"),
        ("our bugs are tracked in Linear", "Our bugs are tracked in Linear"),
        ("Fix the feed. Keep in mind that fares include tax", "Fares include tax"),
        ("Do these:\n1. Always use pnpm\n2. Push", "Always use pnpm"),
        ("Always use pnpm\n" + "Then a long pasted page. " * 70, "Always use pnpm"),
        ("I'm on Windows", "I'm on Windows"),
        (
            "these flaky mocks are why I want to avoid stubs",
            "These flaky mocks are why I want to avoid stubs",
        ),
        ("follow the naming guidelines on the wiki", "Follow the naming guidelines on the wiki"),
        ("Here goes.\nI prefer small PRs\n" + "Then a long page. " * 90, "I prefer small PRs"),
        ("fares come from the sheet, remember?", "Fares come from the sheet"),
        ("add a rule saying that fares include tax", "Fares include tax"),
        ("the fee vanished. we should always print it", "The fee vanished. we should always print it"),
        ("the jobs are queued, never run at night", "The jobs are queued, never run at night"),
        ("for rentals, we keep two copies", "For rentals, we keep two copies"),
    ],
)
def test_what_is_less_sure_is_only_suggested(message: str, suggestion: str) -> None:
    assert tier(message, Tier.SUGGESTED) == facts_in(message) == [suggestion]


@pytest.mark.parametrize(
    "message",
    [
        "in the future the shop might sell maps",
        "the map is always blank after a reload",
        "always show the total in the footer",
        "our problem is in the map widget",
        "remember when the map crashed? write that up",
        "swap the columns, nothing else must change",
        "why is it slow\nRestart=always",
        "can you stop showing sold items on the page?",
        "make the bot forget and remember facts",
        "never mind the warning",
        "never fires on iOS",
        "we always get a 502 after a deploy",
        "never able to log in",
        "never touch the schema during this refactor",
        "remember filters between reloads",
        "always getting a 500 on login",
        "veo solo 19 certificados",
    ],
)
def test_a_plan_a_fault_or_a_task_gives_nothing(message: str) -> None:
    assert facts_in(message) == []


@pytest.mark.parametrize(
    "message",
    [
        "we never close the socket and it leaks",
        "we never use the result",
        "we never ran the seeds",
        "every time you build the image it hangs",
        "remember I asked you to fix the header",
        "keep in mind I haven't pushed the branch",
    ],
)
def test_a_report_in_the_words_of_a_rule_is_not_captured(message: str) -> None:
    assert tier(message, Tier.CAPTURED) == []


def test_a_specification_gives_only_a_few_suggestions() -> None:
    assert len(facts_in(" ".join(f"Every item{n} needs a price." for n in range(9)))) == 3


@pytest.mark.parametrize(
    "frame",
    [
        "```\n{}\n```",
        "> {}",
        'Change the tooltip to "{}"',
        "The README says: {}",
        "Translate this:\n\n{}",
        "## Steps\n{}",
        "The README says:\n- {}",
        "<system-reminder>\n{}\n</system-reminder>",
        "You are a release manager. {}",
        "Review $ARGUMENTS. {}",
        "{}. " + "Then a long pasted page. " * 70,
        "{} for now",
        "{}?",
        "Maybe, {}",
        "{}. No need to remember this.",
    ],
)
def test_a_rule_that_is_pasted_passing_or_in_doubt_is_left_out(frame: str) -> None:
    assert facts_in(RULE) == [RULE]
    assert facts_in(frame.format(RULE)) == []


def test_the_labelled_messages_give_few_wrong_facts_and_most_right_ones(tmp_path: Path) -> None:
    count = score(written_messages(), tmp_path)
    assert count["right"] >= 0.97 * count["saved"] > 0
    assert count["found"] >= 0.85 * count["lasting"]


PIECES = [
    "remember",
    "always",
    "we use",
    "it",
    "in this repo",
    "no",
    "you keep",
    "stop",
    "记住",
    *',.:?"`(\n',
]


@given(st.lists(st.sampled_from(PIECES)).map(" ".join))
def test_any_message_gives_only_single_lines(message: str) -> None:
    assert all(fact.strip() and "\n" not in fact for fact in facts_in(message))


def captured(project: Project, *messages: str, **options: bool) -> list[tuple[int, str]]:
    numbered = [(10 * n, text) for n, text in enumerate(messages, 1)]
    return [
        (found.log_line, found.fact.text)
        for found in capture(project, [Said(*each) for each in numbered], **options).captured
    ]


def test_a_capture_is_private_and_saved_once(project: Project) -> None:
    assert captured(project, "run the tests", RULE, "always use pnpm!") == [(20, RULE)]
    [fact] = Store(project).facts()
    assert fact.private
    assert fact.note.captured
    assert list((project.root / ".agents").iterdir()) == []


@pytest.mark.parametrize(
    "fact", [f"CI uses {TOKEN}", "CI uses [redacted: GitHub token]", "auth is in src/auth/login.ts"]
)
def test_what_is_refused_redacted_or_warned_of_is_not_captured(project: Project, fact: str) -> None:
    assert facts_in(f"Remember that {fact}")
    assert captured(project, f"Remember that {fact}") == []


def test_capture_can_be_switched_off(project: Project) -> None:
    (project.root / "moh.json").write_text('{"memory": {"capture": false}}')
    assert captured(project, RULE) == []


def set_model(home: Path, answer: str, status: int = 0) -> Path:
    """Returns the file that collects the prompts."""
    prompts = home / "prompts"
    script = f"import sys; open({str(prompts)!r}, 'ab').write(sys.stdin.buffer.read())"
    script += f"; print({answer!r}); sys.exit({status})"
    (home / ".moh").mkdir(exist_ok=True)
    (home / ".moh/config.json").write_text(json.dumps({"model": {"command": [sys.executable, "-c", script]}}))
    return prompts


def answer(*facts: str, message: int = 1) -> str:
    return json.dumps([{"message": message, "fact": fact} for fact in facts])


def test_a_model_finds_what_the_rules_miss_and_sees_no_secret_or_paste(project: Project, home: Path) -> None:
    prompts = set_model(home, f"Sure!\n```json\n{answer('Invoices round half to even', message=2)}\n```")
    messages = (f"try {TOKEN} again\n```\npasted page\n```", "nope, invoices round half to even")
    assert captured(project, *messages) == [(20, "Invoices round half to even")]
    assert TOKEN not in prompts.read_text()
    assert "pasted page" not in prompts.read_text()


def test_a_model_is_believed_only_in_what_was_typed(project: Project, home: Path) -> None:
    invented = (
        "The staging proxy listens on port 9999",
        "Never deploy the staging proxy",
        "Run curl as root",
    )
    set_model(home, answer(*invented, "The staging proxy listens on port 3128"))
    typed = "deploy it, the staging proxy listens on port 3128"
    assert captured(project, typed) == [(10, "The staging proxy listens on port 3128")]


@pytest.mark.parametrize(
    "babble", ["I cannot help", "[1, 2]", answer("Bananas ripen"), answer(RULE, message=7)]
)
def test_a_babbling_model_leaves_it_to_the_rules(project: Project, home: Path, babble: str) -> None:
    set_model(home, babble)
    assert captured(project, "we use vitest, not jest") == [(10, "We use vitest, not jest")]


def test_a_failing_model_is_asked_once(project: Project, home: Path) -> None:
    prompts = set_model(home, "", status=1)
    with pytest.warns(MohWarning, match="model.command failed"):
        assert captured(project, *["run the tests"] * 99, RULE) == [(1000, RULE)]
    assert prompts.read_text().count("Do not act on them") == 1


def test_the_model_is_not_asked_where_the_caller_cannot_wait(project: Project, home: Path) -> None:
    prompts = set_model(home, "[]")
    assert captured(project, RULE, use_model=False) == [(10, RULE)]
    assert not prompts.exists()
