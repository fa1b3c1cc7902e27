import shutil
import warnings

import pytest

from moh.clients.events import Event
from moh.conversations.compaction import compact, compact_if_due, latest_summary
from moh.conversations.resume import hand_over, restored_context
from moh.conversations.summary import summarise
from moh.conversations.window import gauge
from tests.conversations.support import RULE, SECRET, chat, configure, feed, python, reply, texts, tool, user

OPENING = [user(f"Fix the cart total. {RULE}"), reply("On it.")]
MODELS = {
    "none": (),
    "good": python("print('The cart was being fixed.')"),
    "failing": python("sys.exit(3)"),
    "echoing": python("print(sys.stdin.read()[-3000:])"),
    "rambling": python("print('and so on ' * 2000)"),
}


def said(*texts):
    return [Event("user", text, turn=turn, typed=True) for turn, text in enumerate(texts, 1)]


@pytest.mark.parametrize("model", MODELS)
def test_a_rule_from_the_first_turn_survives_two_compactions_word_for_word(project, model):
    configure(model={"command": MODELS[model]})
    archive, stored = feed(project, OPENING), b""
    for first, last in ((2, 15), (16, 30)):
        feed(project, chat(first, last))
        with warnings.catch_warnings(record=True, action="always") as complaints:
            summary = compact(archive)
        assert bool(complaints) == (model not in ("none", "good"))
        assert (summary.through, summary) == (last - 10, latest_summary(archive))
        assert f"- {RULE}\n" in summary.text
        assert "## Last reply" in summary.text
        assert ("## What has happened" in summary.text) == (model == "good")
        assert archive.path.read_bytes().startswith(stored)
        stored = archive.path.read_bytes()
    assert len(texts(archive, "user")) == 30
    assert [exchange.user for exchange in hand_over(archive).exchanges] == [
        f"Question {n}" for n in range(21, 31)
    ]


def test_the_model_sees_only_the_older_part_and_its_answer_is_redacted(project):
    configure(model={"command": python(f"print(sys.stdin.read().count('user: Question'), '{SECRET}')")})
    assert compact(feed(project, chat(1, 13))).sections["account"] == ["3 [redacted: GitHub token]"]


def test_compaction_is_due_past_the_threshold(project):
    configure(compaction={"window": 1000})
    archive = feed(project, chat(1, 12))
    assert (compact_if_due(archive), gauge(archive).share < 0.8) == (None, True)
    assert gauge(feed(project, chat(13, 14))).share > 0.8
    assert compact_if_due(archive).through == 4
    assert gauge(archive).share < 0.8


def test_a_client_whose_window_stays_full_is_not_summarised_every_turn(project):
    full = [user("Go on"), reply("Done", tokens=190_000)]
    summaries = [compact_if_due(feed(project, full)) for _ in range(25)]
    assert [summary.turn for summary in summaries if summary] == [11, 21]


def test_a_window_that_fills_soon_after_a_summary_is_summarised_at_once(project):
    compact(feed(project, [*chat(1, 12), reply("Done", tokens=50_000)]))
    assert compact_if_due(feed(project, [user("Go on"), reply("Done", tokens=170_000)])).through == 3


def test_there_is_nothing_to_compact_twice_or_in_a_short_conversation(project):
    assert compact(feed(project, chat(1, 10))) is None
    assert compact(archive := feed(project, chat(11, 11))).through == 1
    assert compact(archive) is None


def test_resume_gives_every_exchange_since_the_summary_while_they_are_short(project):
    compact(feed(project, chat(1, 12)))
    resumed = hand_over(
        feed(project, [*chat(13, 20), tool("boom", command="make", exit_code=2), tool(edit="a.c")])
    )
    assert [exchange.user for exchange in resumed.exchanges] == [f"Question {n}" for n in range(3, 21)]
    assert (resumed.files, resumed.errors) == (["a.c"], ["`make` failed in turn 20: boom"])


def test_resume_summarises_on_the_spot_what_is_too_long_to_hand_over(project):
    configure(compaction={"window": 1000})
    compact(feed(project, [*OPENING, *chat(2, 12)]))
    archive = feed(project, [user("Always run the linter before you commit."), *chat(14, 25)])
    stored, resumed = archive.path.read_bytes(), hand_over(archive)
    assert f"- {RULE}\n- Always run the linter before you commit.\n" in resumed.summary
    assert resumed.exchanges[0] == ("Question 16", chat(16, 16)[1]["content"])
    assert archive.path.read_bytes() == stored
    shutil.rmtree(archive.path.parent / "progress")
    assert hand_over(archive) == resumed


def test_resume_keeps_to_a_size_only_where_it_is_given_one(project):
    archive = feed(project, chat(1, 20))
    assert [len(hand_over(archive, size).exchanges) for size in (1000, 2000)] == [10, 20]


def test_what_is_restored_to_a_client_is_up_to_date_and_keeps_the_rules_when_cut(project):
    archive = feed(project, [*OPENING, tool(edit=str(project.root / "cart.js"))])
    assert "## Files changed\n- cart.js" in restored_context(archive, 9000)
    short = restored_context(archive, 170)
    assert len(short.encode()) <= 170
    assert short.endswith(RULE)


@pytest.mark.parametrize(
    "rule",
    [
        "Don't touch the vendor folder.",
        "From now on, answer in French.",
        "use pnpm, e.g. `pnpm add left-pad`",
        "All timestamps must be in UTC!",
        "We use  tabs in Makefiles.",
        "Prices are in cents in this codebase.",
        "Always test against staging.example.com:8443 first.",
        "No new dependencies.",
        "Leave the legacy folder alone.",
        "Rule for this session: every function gets a docstring.",
        "Can you make sure you never touch vendor?",
        "永远不要提交到主分支。",
    ],
)
def test_a_rule_is_kept_as_it_was_typed(rule):
    assert summarise({}, said(f"Fix the build. {rule}\nThanks."))["rules"] == [rule]


@pytest.mark.parametrize(
    "message",
    [
        "Why does it always fail?",
        "Never mind, it works.",
        "No problem there.",
        '"policy": "always restart",',
        "It says\n```\nnever call this directly\n```",
        "> Always read the licence.",
        "app.js:12 Error: User not allowed",
        pytest.param("# Plan\n" + "Use the helper. The page must load.\n" * 50, id="plan"),
    ],
)
def test_questions_pastes_and_plans_are_not_rules(message):
    assert "rules" not in summarise({}, said(message))


def test_a_rule_that_was_wrapped_over_lines_is_kept_whole():
    assert summarise({}, said(RULE.replace("a typo", "a\ntypo")))["rules"] == [RULE]


def test_a_rule_in_a_long_opening_document_is_kept():
    brief = "# Brief\n" + "The shop sells bicycles.\n" * 100 + f"## Rules\n- {RULE}"
    assert summarise({}, said(brief))["rules"] == [RULE]


@pytest.mark.parametrize("padding", [40, 400])
def test_the_end_of_a_long_first_request_is_kept_whatever_its_wording(padding):
    [task] = summarise({}, said("The shop sells bicycles. " * padding + "Commits in German"))["task"]
    assert task.endswith("Commits in German")
    assert len(task) < 1600


def test_a_rule_may_open_with_a_quoted_name():
    assert summarise({}, said(rule := '"strict" mode always stays on.'))["rules"] == [rule]


def test_the_first_rules_and_the_firm_ones_outlast_a_flood():
    mild = [f"Don't move box {n}." for n in range(200)]
    rules = summarise({}, said(*mild[:100], RULE, *mild[100:]))["rules"]
    assert (len(rules), rules[0], rules[-1], RULE in rules) == (60, mild[0], mild[-1], True)


def test_a_long_list_of_rules_in_the_first_turn_is_kept_whole():
    first = [f"Never move box {n}." for n in range(30)]
    rules = summarise({}, said("\n".join(first), *(f"Always lift crate {n}." for n in range(99))))["rules"]
    assert rules[:30] == first


def test_a_summary_says_where_the_work_stands(project):
    archive = feed(
        project,
        [
            user("Hi"),
            user("Make the cart add up prices in cents"),
            tool("1 failing", command="npm test", exit_code=1),
            tool("error TS2304: no name 'sum'\ndone in 2 s", command="npx tsc", exit_code=2),
            tool(command="grep -r cents", exit_code=1),
            tool(edit="src/cart.js"),
            tool("1 passing", command="cd . && npm test -- cart", exit_code=0),
            reply("I chose integers over floats.\n\nNext steps:\n- Migrate old orders"),
        ],
    )
    assert {**summarise({}, archive.events()), "reply": None} == {
        "task": ["Hi", "Make the cart add up prices in cents"],
        "decisions": ["I chose integers over floats."],
        "files": ["src/cart.js"],
        "errors": ["`npx tsc` failed in turn 2: error TS2304: no name 'sum'"],
        "next": ["Migrate old orders (turn 2)"],
        "reply": None,
    }
