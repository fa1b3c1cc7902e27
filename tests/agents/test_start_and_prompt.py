"""What a conversation gets as it starts, and with each prompt."""

import pytest

from moh.agents.faults import read_faults
from tests.agents.acting import Agent, topic

CENTS = "Amounts are whole cents"
MAP = [f"Shelf {n} holds the crates of aisle {n}" for n in range(150)]
SMALL = {"moh.json": '{"memory": {"budgetTokens": 100}}'}
CHAT = "so the boss asked about last week and I have no idea what is going on there. "


@pytest.fixture(autouse=True)
def no_hook_fails():
    yield
    assert not read_faults()


def start(repo, client="claude", **fields):
    return Agent.lines(Agent(repo, client, **fields).send("SessionStart", source="startup"))


def prompt(repo, text, client="claude", **fields):
    return Agent(repo, client, **fields).send("UserPromptSubmit", prompt=text)


def reasons(repo):
    return [each["reason"] for each in repo.json("why")["given"]]


def test_rules_are_chosen_newest_first_then_from_the_top_and_printed_as_written(repo):
    old = [f"Never lift crate {n} alone (2026-01-01)" for n in range(50)]
    repo.write(SMALL | topic(*old, "Always wear gloves (2026-02-01)"))
    *first, last = start(repo)
    assert last == "Always wear gloves"
    assert first == [f"Never lift crate {n} alone" for n in range(max(len(first), 3))]


def test_rules_come_before_the_rest_and_facts_with_paths_last(repo):
    lines = ["Never round (2026-03-01; paths `ledger/**`)", "Seals arrived (2026-02-01)", "Wait for approval"]
    repo.write({"ledger/store.py": ""} | topic(*lines))
    assert start(repo) == ["Wait for approval", "Seals arrived", "Never round (for ledger/**)"]


@pytest.mark.parametrize("rule", ["Commands: Test: `make check`", "IMPORTANT: the lift is slow", "Ask Ops"])
def test_what_every_task_needs_counts_as_a_rule(repo, rule):
    repo.write(SMALL | topic(*MAP, rule))
    assert start(repo)[0] == rule


def test_steps_stay_in_order_though_only_one_is_worded_as_a_rule(repo):
    steps = "# Notes\n\n- Seals arrived\n\n## Releasing\n\n1. Bump it\n2. Always sign it\n3. Upload it\n"
    repo.write({".agents/memory/shipping.md": steps})
    assert [line.split()[-2] for line in start(repo)] == ["Bump", "sign", "Upload", "Seals"]


def test_a_rule_with_a_block_of_code_waits_for_the_others(repo):
    example = f"Never do this: `one ↵ {'two ' * 45}`"
    repo.write(SMALL | topic(example, *(f"Never lift crate {n} alone" for n in range(9))))
    assert len(start(repo)) == 9


def test_the_start_gives_the_general_instructions_that_the_client_does_not_load(repo):
    repo.commit(
        {
            "CLAUDE.md": "- Never push on Fridays\n- Always sign your commits\n",
            "GEMINI.md": "- The office is in Oslo\n- Always sign your commits\n- Never skip the linter\n",
            "web/GEMINI.md": "- Never inline styles\n",
            ".cursor/rules/asked.mdc": "---\ndescription: Releases\n---\n- Never release at night\n",
        }
    )
    assert start(repo) == ["Never skip the linter", "The office is in Oslo"]
    assert reasons(repo) == ["this client does not load GEMINI.md"] * 2
    first_prompt = Agent(repo, "gemini").send("BeforeAgent", prompt="hello")
    assert Agent.lines(first_prompt) == ["Never push on Fridays"]
    assert Agent.lines(Agent(repo, agent_id="a").send("SubagentStart"))[0] == "Never skip the linter"


def test_a_crowd_of_rules_in_memory_leaves_room_for_instructions(repo):
    crowd = topic(*(f"Never lift crate {n} alone" for n in range(50)))
    repo.commit(SMALL | crowd | {"GEMINI.md": "- Never skip the linter\n"})
    assert {"Never lift crate 0 alone", "Never skip the linter"} <= set(start(repo))


def test_an_imported_copy_of_what_the_client_loads_is_never_given(repo):
    repo.commit({"CLAUDE.md": "- Never bypass the Stripe sandbox\n"})
    repo.json("import", "CLAUDE.md", "--yes")
    assert not start(repo)
    assert not prompt(repo, "why is Stripe slow?")
    assert prompt(repo, "why is Stripe slow?", "codex").count("sandbox") == 1


@pytest.mark.parametrize(
    "text",
    [
        "tidy ledger/store.py, please",
        "tidy @ledger/store.py",
        "tidy @ledger/store.py#L3-9",
        "see {root}/ledger/store.py:12:3.",
        "tidy (`./ledger/store.py`)",
        "tidy [this](ledger/store.py)",
        r"tidy ledger\store.py",
        "tidy store.py",
        "write ledger/refunds.py",
        "look through ledger/",
        "look through @ledger",
        'tidy "ledger/old books/a b.txt"',
        "请整理ledger/store.py这个文件",
        "and/or, e.g. " * 5000 + "tidy ledger/store.py",
    ],
    ids=lambda text: text[-30:],
)
def test_a_named_file_brings_its_facts_once(repo, text):
    files = {"ledger/store.py": "", "ledger/old books/a b.txt": ""}
    repo.commit(files | topic(f"{CENTS} (paths `ledger/**`)"))
    assert prompt(repo, text.format(root=repo.path)).count(CENTS) == 1
    assert reasons(repo)[0].startswith("a file in the prompt: ledger/")
    assert not Agent(repo).read("ledger/store.py")


@pytest.mark.parametrize(
    "text", ["tidy web/page.js", "is Node.js fast?", "tidy index.js", "read /etc/a.js \0/"]
)
def test_what_only_looks_like_a_file_of_the_scope_brings_nothing(repo, text):
    files = {f"ledger/{n}/index.js": "" for n in range(4)} | {"web/page.js": ""}
    repo.commit(files | topic(f"{CENTS} (paths `ledger/**/*.js`)"))
    assert not prompt(repo, text)


def test_a_named_file_brings_scoped_instructions_unless_the_client_loads_them(repo):
    repo.commit({"ledger/store.py": "", "ledger/CLAUDE.md": f"- {CENTS}\n"})
    assert not prompt(repo, "tidy ledger/store.py")
    assert not prompt(repo, "what are the amounts here, in the big view?", "codex")
    assert CENTS in prompt(repo, "tidy store.py", "codex", cwd=str(repo.path / "ledger"))


def test_a_scoped_instruction_comes_for_words_that_leave_no_doubt(repo):
    repo.commit({"tests/CLAUDE.md": "- Record VCR cassettes once\n"})
    assert not prompt(repo, "why are the VCR cassettes flaky?")
    assert "(for tests/**)" in prompt(repo, "why are the VCR cassettes flaky?", "codex")


@pytest.mark.parametrize("chat", [0, 1, 80])
def test_a_distinctive_word_brings_its_fact_however_chatty_the_prompt(repo, chat):
    repo.write(topic("Plausible loads only after cookie consent", *MAP))
    assert Agent.lines(prompt(repo, f"{CHAT * chat}but Plausible shows a flat line. {CHAT * chat}")) == [
        "Plausible loads only after cookie consent"
    ]
    assert reasons(repo) == ['the prompt says "Plausible"']


def test_plain_words_bring_a_fact_that_has_them_all(repo):
    repo.write(topic("Run the tests in a new window", *MAP))
    assert "new window" in prompt(repo, "how do I run the tests?")


def test_each_subject_of_a_prompt_gets_its_fact(repo):
    stripe = [f"Stripe webhooks for {shop} need idempotency keys" for shop in ("Oslo", "Rome", "Bern")]
    repo.write(topic(*stripe, "Grafana is behind the proxy", *MAP))
    given = prompt(repo, "check the Stripe webhooks for idempotency, then Grafana")
    assert (given.count("Stripe"), given.count("Grafana")) == (2, 1)


@pytest.mark.parametrize(
    ("fact", "text"),
    [
        ("Kubernetes runs in Oslo", "is k8s down?"),
        ("`parseInvoice` throws on empty input", "why does parse_invoice hang?"),
        ("数据库迁移必须先备份", "帮我看看数据库"),
    ],
)
def test_a_word_is_found_in_another_spelling_or_script(repo, fact, text):
    repo.write(topic(fact, *MAP))
    assert Agent.lines(prompt(repo, text)) == [fact]


@pytest.mark.parametrize("text", ["continue", "ok, fix that bug", "looks good", "update the app", "1", "好"])
def test_everyday_words_bring_nothing(repo, text):
    facts = ["Jobs continue after an error", "A good fix has a test", "Bots update the docs at 1", "好的代码"]
    repo.write(topic(*facts))
    assert not prompt(repo, text)
