"""What reaches the model when the real clients run moh's hooks. `make test-agents` runs these."""

import re
from itertools import pairwise
from pathlib import Path

import pytest

from moh.agents.faults import read_faults
from tests.agents.replay import LOGS
from tests.clients.drivers import DRIVERS

pytestmark = pytest.mark.agents
each_client = pytest.mark.parametrize("name", DRIVERS)

FACT = "Always use bun instead of npm"
RULE = "ever edit migrations by hand"
TASK = "Fix the cart total"
POINTER = "What this team has learned"


@pytest.fixture
def shop(new_repo):
    repo = new_repo({"src/cart.js": "exports.total = () => 0;\n", "CLAUDE.md": "Be brief.\n"})
    assert repo.moh("init", "--no-git-hook", *(f"--agent={name}" for name in DRIVERS)).code == 0
    assert repo.moh("remember", FACT).code == 0
    repo.commit()
    yield repo
    assert read_faults() == []


@pytest.fixture
def start(shop, model):
    return lambda name: DRIVERS[name](shop, model)


@each_client
def test_a_saved_fact_reaches_the_model_once_and_stays_on_resume(shop, start, name):
    client = start(name)
    request = client.ask("Hello there.")
    # Copilot loads AGENTS.md, and again where CLAUDE.md imports it.
    assert (request.count(FACT), request.count(POINTER)) == (1, 2 if name == "copilot" else 1)
    shop.moh("remember", "Refund invoices need a second approval")
    shop.commit()
    request = client.ask("Do refund invoices need approval?", resume=True)
    assert "Hello there." in request
    assert "need a second approval" in request
    assert request.count(FACT) == 1
    assert shop.status() == ""


@pytest.mark.parametrize(
    ("first", "second"),
    list(pairwise([*DRIVERS, "claude"])),
)
def test_a_rule_typed_in_one_client_reaches_the_next_conversation_in_another(shop, start, first, second):
    start(first).ask(f"{TASK}. And remember: n{RULE}.")
    request = start(second).ask("Hello there.")
    assert RULE in request
    assert TASK not in request
    assert shop.status() == ""


@each_client
def test_memory_and_the_first_turns_rule_are_there_again_after_the_client_compacts(shop, start, name):
    client = start(name)
    client.ask(f"{TASK}. And remember: n{RULE}.")
    client.compact()
    before, heading, summary = client.ask("What is left?", resume=True).rpartition("This conversation so far")
    [conversation] = shop.json("log")["conversations"]
    assert "compacted its own window" in shop.moh("log", conversation["id"]).out
    assert heading
    assert FACT in before.rpartition("Project memory. Apply")[2]
    assert RULE in summary
    assert TASK in summary


@each_client
def test_lines_for_the_user_and_findings_never_reach_the_model(shop, model, start, name):
    assert shop.json("learn", LOGS / "claude.jsonl")["findings"]
    client = start(name)
    client.ask("Remember: always write commit messages in English.")  # A script must say "remember".
    client.compact()
    client.ask("Hello again.", resume=True)
    assert "English" in str(shop.facts())
    assert list(Path.home().glob(".moh/projects/*/**/notice.json")), "no notice was given"
    if name in ("claude", "gemini"):  # The others print no such line when headless.
        assert "retro finding" in client.shown
        assert "private until" in client.shown
    for words in ("retro finding", "private until", "was issued 4 times"):
        assert words not in "".join(model.requests)


def test_the_agents_own_remember_works_inside_codexs_sandbox(shop, start):
    codex = start("codex")
    commands = [
        "cd . && echo 'Deploys go out on Tuesdays' | moh remember -",
        "moh search deploys",
        "touch .agents/probe ~/probe",
    ]
    request = codex.play("Note when deploys go out.", *map(codex.shell, commands))[-1]
    assert "Saved to memory: Deploys go out on Tuesdays" in request
    assert "project-conventions.md:" in request or "infrastructure-notes.md:" in request
    assert request.count("Read-only file system") == 2, "the sandbox was off"
    assert "Deploys go out on Tuesdays" in shop.facts()


def test_claude_may_save_and_read_memory_unasked_but_not_apply_a_finding(shop, start):
    [finding, *_] = shop.json("learn", LOGS / "claude.jsonl")["findings"]
    claude = start("claude")
    commands = [
        "moh remember 'Deploys go out on Tuesdays'",
        "moh list",
        f"moh retro apply {finding['id']} --yes",
    ]
    request = claude.play("Note when deploys go out.", *map(claude.shell, commands))[-1]
    assert "Saved to memory: Deploys go out on Tuesdays" in request
    assert request.count("requires approval") == 1
    assert "Retro findings" not in shop.read("AGENTS.md")


@pytest.mark.parametrize("name", ["claude", "codex", "opencode", "copilot"])
def test_memory_reaches_a_client_that_starts_in_a_subfolder(start, name):
    assert start(name).ask("Hello there.", folder="src").count(FACT) == 1


def test_gemini_in_a_subfolder_runs_no_hook_but_is_told_to_recall(start):
    assert "moh recall" in start("gemini").ask("Hello there.", folder="src")


@pytest.mark.parametrize("name", ["claude", "gemini"])
def test_the_skill_is_offered_to_the_model_and_the_slash_commands_only_to_the_user(start, name):
    request = start(name).ask("/notes Ship on Friday")
    assert "do I have any notes about" in request
    assert "My note:\\nShip on Friday" in request
    assert "Review what moh found" not in request


@each_client
def test_a_teammate_without_moh_notices_nothing(start, name):
    client = start(name)
    client.lose_moh()
    assert FACT not in client.ask("Hello there.")
    assert "not found" not in client.shown


@each_client
def test_the_client_finds_the_mcp_server(shop, start, name):
    assert shop.moh("init", "--no-git-hook", "--agent", name, "--mcp").code == 0
    client = start(name)
    client.run("mcp", "list")
    listed = r"moh \(local\)" if name == "copilot" else r"\bmoh\b[^\n]*\s[^\n]*\bmcp\b"
    assert re.search(listed, client.shown)


def test_codex_hooks_approved_in_the_terminal_stay_approved_and_speak_to_the_user_alone(shop, model, start):
    def codex_warnings():
        checks = shop.json("doctor")["checks"]
        return [check for check in checks if check["subject"] == "Codex" and check["status"] != "ok"]

    codex = start("codex")
    assert codex_warnings()
    with codex.in_terminal("--disable", "daemon_auto_start") as terminal:
        terminal.answer("(?i)hooks", "Down", "Enter")
        terminal.answer("Ask Codex", "From now on, always write commit messages in English.", "Enter")
        terminal.answer("private until", "Thanks.", "Enter")
        terminal.answer(r"(?s)Thanks\..*Work went on")
    assert "private until" not in "".join(model.requests)
    assert not codex_warnings()

    assert shop.moh("init", "--no-git-hook", "--agent", "codex").code == 0
    codex.run("exec", "Hello there.")
    assert "Hello there." in model.turns[-1]
    assert FACT in model.turns[-1]
