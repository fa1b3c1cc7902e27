"""Answers of the kinds that a small real model gives, and the reading of an agent's replies."""

import json

import pytest

from moh.agents.learn import learn
from moh.base.errors import ModelWarning
from moh.base.project import Project
from moh.capture.saving import capture
from moh.clients.events import Said
from moh.conversations.compaction import compact
from moh.memory.store import Store
from tests.conversations.support import append, chat, configure, feed, python, reply, user

ROUNDING = "Invoices round half to even"


def answering(text):
    configure(model={"command": python(f"print({text!r})")})


def listing(*facts):
    return json.dumps([{"message": number, "fact": fact} for number, fact in enumerate(facts, 1)])


def tiers(project, message):
    captured, suggested = capture(project, [Said(1, message)])
    return [each.fact.text for each in captured], [each.text for each in suggested]


@pytest.mark.parametrize(
    ("message", "fact", "suggested"),
    [
        ("i use tailwind. is the rest needed?", "I use Tailwind. Is the rest needed?", ["I use Tailwind."]),
        ("does the cache get cleared on logout?", "Does the cache get cleared on logout?", []),
        ("does the cache get cleared on logout?", "The cache gets cleared on logout", None),
        ("mark the login ticket as closed", "The login ticket is marked as closed", None),
        ("the totals seem wrong, maybe the tax rate", "Maybe the tax rate is wrong", []),
        ("centre the footer please", "Use pnpm, not npm", []),
        ("invoices round half to even, but don't remember this", ROUNDING, []),
    ],
)
def test_a_retold_question_task_or_guess_is_not_captured(project, message, fact, suggested):
    answering(listing(fact))
    assert tiers(project, message) == ([], [fact] if suggested is None else suggested)


@pytest.mark.parametrize(
    "answer",
    [
        listing(ROUNDING, "and so on")[:-12],
        listing("The person likes numbers", ROUNDING),
        f'Here is [my] list: [{{"message": 1}}, {listing(ROUNDING)[1:]} I hope [this] helps',
        listing(ROUNDING)[1:-1],
    ],
    ids=["cut off", "misnumbered", "partly spoilt", "no list"],
)
def test_a_whole_entry_of_a_poor_answer_counts(project, answer):
    answering(answer)
    assert tiers(project, "nope, invoices round half to even") == ([ROUNDING], [])


def test_a_request_that_the_model_overlooks_is_still_captured(project):
    answering("[]")
    assert tiers(project, "remember that invoices round half to even") == ([ROUNDING], [])


def test_a_copy_of_the_summary_is_no_account(project):
    configure(model={"command": python("print(sys.stdin.read().split('summary>')[1][:-2])")})
    with pytest.warns(ModelWarning, match="no usable summary"):
        assert "account" not in compact(feed(project, chat(1, 13))).sections


def test_an_account_loses_its_headings_and_repeats(project):
    answering("## Standing rules\nThe cart was fixed.\nThe cart was fixed.")
    assert compact(feed(project, chat(1, 13))).sections["account"] == ["The cart was fixed."]


def test_each_closing_reply_is_read_once_and_only_suggests(project, tmp_path):
    found, prompts = "The suite needs TZ=UTC", tmp_path / "prompts"
    answer = listing(found, "The suite needs root")
    configure(
        model={"command": python(f"open({str(prompts)!r}, 'a').write(sys.stdin.read()); print({answer!r})")}
    )
    turn = [user("get the tests to pass"), reply("Let me look around."), reply(f"All green. {found}.")]
    log = append(tmp_path / "log.jsonl", turn)
    (suggestion,) = learn(project, [log]).suggested
    assert (suggestion.text, suggestion.source, suggestion.log_line) == (found, "model", 3)
    assert Store(project).facts() == []
    learn(Project(project.root), [log])
    assert (prompts.read_text().count("All green"), "look around" in prompts.read_text()) == (1, False)
