import json

import pytest

from moh.retro.checks import coding_standard, navigation
from tests.retro.stories import edit, findings, observer, read, readings, search, shell, user

LIMITER = "src/http/limiter.ts"
HUNTS = [
    [search("throttle"), search("rateLimit", LIMITER), read(LIMITER)],
    [
        shell("ls src"),
        shell("rg -n rateLimit src", output=f"{LIMITER}:4:rateLimit"),
        shell(f"sed -n 1,9p {LIMITER}"),
    ],
    [search("429"), read("src/app.ts"), shell("git grep -l rateLimit", output=LIMITER), edit(LIMITER)],
]
EARLY_RETURNS = [
    "No, use early returns instead of nested ifs.",
    "I told you before: don't nest the ifs, return early",
    "Thanks. Again, we prefer an early return to deep nesting!",
]


def standards(messages, answer=None, known=()):
    seen = list(readings(observer(coding_standard), *([edit(), user(message)] for message in messages)))
    return list(coding_standard.find(seen, known, lambda prompt: answer))


def test_the_same_hunt_in_three_conversations_earns_a_pointer():
    (finding,) = findings(navigation, *HUNTS)
    assert finding.proposal == ("AGENTS.md", f"For `rateLimit`, start in `{LIMITER}`.")
    assert finding.evidence[0] == "conversation c0 (2026-03-02), turn 1: 2 searches, for rateLimit"
    assert findings(navigation, *HUNTS[:2]) == []


def test_a_hunt_by_name_says_where_the_file_is():
    hunt = [shell("ls lib"), shell("find . -name 'limiter*'", output=LIMITER), read(LIMITER)]
    assert findings(navigation, hunt, hunt, hunt)[0].proposal.line == f"`limiter.ts` is at `{LIMITER}`."


@pytest.mark.parametrize(
    "hunt",
    [
        [search("throttle", "No files found"), search("quota"), read(LIMITER)],
        [search("**/throttle*"), search("**/*.ts", f"src/app.ts\n{LIMITER}"), read(LIMITER)],
    ],
)
def test_a_hunt_whose_words_found_nothing_counts_too(hunt):
    assert findings(navigation, hunt, hunt, hunt)[0].proposal.line.startswith("For `throttle`")


@pytest.mark.parametrize(
    ("answer", "is_taken"),
    [
        (f"Rate limits are in `{LIMITER}`.", True),
        ("Rate limits are in `src/made-up.ts`.", False),
        (None, False),
    ],
)
def test_a_model_may_reword_a_pointer_but_not_move_it(answer, is_taken):
    (plain,) = findings(navigation, *HUNTS)
    sharp = navigation.sharpened(plain, lambda prompt: answer)
    assert sharp == (plain._replace(proposal=("AGENTS.md", answer)) if is_taken else plain)


NO_HUNTS = {
    "one search": HUNTS[0][1:],
    "named by the user": [user(f"See {LIMITER}"), *HUNTS[0]],
    "open already": [read(LIMITER), *HUNTS[0]],
    "searched within": [shell(f"rg limit {LIMITER}"), shell(f"rg limiter {LIMITER}"), read(LIMITER)],
    "browsing": [shell("ls src"), shell("ls src/http", output="limiter.ts"), read(LIMITER)],
    "unrelated searches": [search("invoice", "src/a.ts"), search("refund", "src/b.ts"), read(LIMITER)],
    "at the root": [search("Makefile"), search("**/Makefile", "Makefile"), read("Makefile")],
    "another turn": [search("a"), search("b"), user(), read(LIMITER)],
}


@pytest.mark.parametrize("name", NO_HUNTS)
def test_what_is_no_hunt_is_left_alone(name):
    assert findings(navigation, *[NO_HUNTS[name]] * 4) == []


@pytest.mark.parametrize(
    "messages",
    [
        EARLY_RETURNS,
        ["Don't use `any` here", "no, never type things as `any`", "Stop using `any`, use unknown"],
        ["Use pathlib, not os.path", "no os.path please", "Why that? We use pathlib here."],
        ["no inline styles, use tailwind", "Don't use the style prop. Tailwind only", "No, Tailwind classes"],
        ["No semicolons", "You added semicolons again", "Drop the semicolons, we don't use them"],
        ["Don't mutate the arguments", "No mutation of inputs please", "You're mutating the list"],
        ["Use our client instead of fetch", "Don't call fetch directly", "No, wrap the fetch"],
        ["Add type hints", "You forgot the type annotations", "All functions need type hints"],
        ["Never use floats for money", "Why did you use a float? Amounts are in cents.", "Store cents"],
        ["Use the logger, not console.log", "no console.log please", "Again: remove the console.log calls"],
        [
            "No, that's wrong: prices are in cents here, use priceCents.",
            "Prices must be stored in cents",
            "Wrong. Keep the price in cents, not dollars",
        ],
    ],
)
def test_the_same_correction_however_worded_earns_a_standard(messages):
    (finding,) = standards(["Never hard-code the port number", *messages])
    assert finding.conversations == ("c1", "c2", "c3")
    assert finding.proposal.file == "CODING_STANDARDS.md"
    assert not finding.proposal.line.startswith(("No,", "Again", "I told", "Wrong"))


@pytest.mark.parametrize(
    "messages",
    [
        EARLY_RETURNS[:2],
        ["No, that's wrong", "no, try again", "Wrong. Fix it", "No, that's wrong", "No, that's wrong"],
        ["No, the login test still fails"] * 3,
        ["Now run the tests and commit"] * 3,
        ["Don't hardcode the API key", "The API should page", "Never call the API from a view"],
        ["Don't delete the fixtures", "Don't delete my branch", "Never delete a released tag"],
        ["No, that's not what I asked for"] * 3,
        ["No, undo that", "No, revert it", "Wrong, undo it", "No, undo that"],
        ["Use zod for this form", "Upgrade zod", "Add zod to the API package"],
        ["Should we use early returns instead?"] * 3,
        ["No, make the modal wider", "the modal should close on escape", "Don't animate the modal"],
        ["Don't use tabs", "Don't use classes", "Don't use globals"],
        ["Use tabs instead of spaces", "Use spaces instead of tabs", "Use tabs instead of spaces"],
        ["Never break character. " + "Load the persona from its file and follow each step. " * 8] * 3,
        ["```\n# never use nested ifs\n```"] * 3,
    ],
)
def test_what_is_not_one_correction_thrice_is_left_alone(messages):
    assert standards(messages) == []


@pytest.mark.parametrize(
    ("message", "rules"), [("I told you not to use `var`", ["Do not use `var`."]), ("Never use `var`", [])]
)
def test_only_a_rebuke_corrects_in_the_first_turn(message, rules):
    assert [seen.subject for seen in observer(coding_standard)([user(message)._replace(turn=1)])] == rules


def test_a_long_conversation_keeps_its_corrections_but_not_every_remark():
    remarks = [user(f"Look at order {n}") for n in range(60)]
    (reading,) = readings(observer(coding_standard), [*remarks, user("Never use `var`")])
    assert len(reading.observations) < len(remarks)
    assert reading.observations[-1].subject == "Never use `var`."


def test_thrice_in_one_conversation_is_not_enough():
    seen = list(readings(observer(coding_standard), map(user, EARLY_RETURNS)))
    assert list(coding_standard.find(seen, [], lambda prompt: None)) == []


def test_a_finding_keeps_its_id_when_its_first_conversation_drops_out():
    (first,) = standards(EARLY_RETURNS)
    (later,) = standards([*EARLY_RETURNS[1:], "No, return early"], known=[first])
    assert later.id == first.id


UNLIKE = ["Don't swallow exceptions", "No, log the error and rethrow", "Never leave a catch block empty"]


def test_a_model_may_group_what_shares_no_word():
    answer = json.dumps([{"rule": "Handle or rethrow\nevery error.", "corrections": [1, 2, 3]}])
    assert standards(UNLIKE) == []
    (finding,) = standards(UNLIKE, f"Here it is:\n```json\n{answer}\n```")
    assert finding.proposal.line == "Handle or rethrow every error."
    assert finding.evidence[0].endswith('turn 2: "Don\'t swallow exceptions."')


@pytest.mark.parametrize("cited", [[1, 2, 3, 9], [0, 1, 2], [1, 1, 1], ["1", "2", "3"], None])
def test_a_models_proposal_must_cite_turns_that_exist(cited):
    assert standards(UNLIKE, json.dumps([{"rule": "Handle errors.", "corrections": cited}])) == []


@pytest.mark.parametrize("answer", ["I cannot help", "[1, [", "[]"])
def test_a_useless_answer_leaves_the_plain_result(answer):
    assert standards(EARLY_RETURNS, answer) == standards(EARLY_RETURNS) != []
