"""A user can see what an agent was told, and what never is."""

import os
import shutil

import pytest

from moh.base.project import Project
from moh.memory import ledger
from moh.memory.ledger import Ledger
from tests.agents.acting import Agent, topic
from tests.agents.replay import SAMPLES

LONG = "Amounts are whole cents, from the first import of a statement to its very last export to the bank"


@pytest.fixture
def agent(repo):
    repo.commit({"ledger/store.py": "", **topic(f"{LONG} (paths `ledger/**`)", "Kafka keeps a week")})
    return Agent(repo)


def texts(document):
    return [each["text"] for each in document["given"]]


def test_each_moment_is_recorded_with_its_reason(agent):
    agent.read("ledger/store.py")
    agent.send("UserPromptSubmit", prompt="how long does kafka keep a week?")
    agent.repo.write(topic("Never push on Fridays"))
    Agent(agent.repo, agent_id="a1").send("SubagentStart")
    agent.send("SessionStart", source="compact")
    given = agent.repo.json("why")["given"]
    assert [each["moment"] for each in given] == ["tool", "prompt", "subagent", "start"]
    assert (given[0]["text"], given[0]["reason"]) == (LONG, "ledger/store.py is in ledger/**")
    assert all(each["id"] and each["reason"] for each in given)
    shown = agent.repo.moh("why").out
    assert "in sub-agent a1" in shown
    assert "After a compaction" in shown
    assert max(map(len, shown.splitlines())) <= 80


def test_the_latest_conversation_or_a_named_one(agent):
    repo = agent.repo
    assert texts(repo.json("why")) == []
    assert "No hook" in repo.moh("why").out
    Agent(repo, session_id="abc1").read("ledger/store.py")
    Agent(repo, session_id="abc2").send("UserPromptSubmit", prompt="how long does kafka keep a week?")
    assert texts(repo.json("why")) == ["Kafka keeps a week"]
    assert texts(repo.json("why", "abc1")) == [LONG]
    assert [repo.moh("why", name).code for name in ("abc", "xyz")] == [2, 1]


def test_a_stored_ledger_opens(repo):
    shutil.copy(SAMPLES / "ledger-v1.jsonl", Project(repo.path).private_folder("given") / "sample.jsonl")
    document = repo.json("why", "04ef")
    assert texts(document) == ["Amounts are whole cents"]
    assert [(each["rule"], each["call"]) for each in document["denied"]] == [("9b1d2e4", "npm install")]
    assert "Denied by rule 9b1d2e4\n  npm install" in repo.moh("why").out


def test_unused_facts_are_those_of_no_recent_conversation(agent):
    repo = agent.repo
    assert "No hook has recorded" in repo.moh("list", "--unused").out
    agent.read("ledger/store.py")
    assert repo.facts("--unused") == ["Kafka keeps a week"]
    assert "your last conversation" in repo.moh("list", "--unused").out
    project = Project(repo.path)
    (first,) = project.home.glob("given/*")
    os.utime(first, (0, 0))
    for number in range(50):
        Ledger(project.home, "codex", f"later {number}").add("start")
    assert len(repo.facts("--unused")) == 2
    ledger.drop_old_ledgers(project)
    assert not first.exists()
    assert len(ledger.recorded_conversations(project)) == 50


def test_a_purge_leaves_no_trace(agent):
    agent.repo.write(topic("Run `launch hunter-two` first"))
    assert agent.shell("launch hunter-two")
    (given,) = agent.repo.json("why")["given"]
    assert agent.repo.moh("forget", given["id"], "--purge", "--yes").code == 0
    files = [file for file in Project(agent.repo.path).home.rglob("*") if file.is_file()]
    assert not [file for file in files if b"hunter" in file.read_bytes()]


def test_a_conversations_id_keeps_no_secret(agent):
    token = "ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"
    assert Agent(agent.repo, session_id=token).read("ledger/store.py")
    assert token not in agent.repo.moh("why", "--json").out


def test_a_denied_call_is_recorded_without_its_secret(agent):
    token = "ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"
    rule = agent.repo.json("enforce", "Use pnpm", "--run", "npm install", "--yes")["rule"]
    agent.send("PreToolUse", tool_name="Bash", tool_input={"command": f"npm install --token {token}"})
    (denied,) = agent.repo.json("why")["denied"]
    assert denied["rule"] == rule["id"]
    assert denied["call"].startswith("npm install --token [redacted")


def test_tool_calls_in_a_row_share_a_heading_and_a_reason_is_said_once(repo):
    record = Ledger(Project(repo.path).home, "claude", "one")
    for id, reason in (("a1", "it opened a.py"), ("b1", "it ran make"), ("c1", "it opened a.py")):
        record.add("tool", given=[ledger.Given(id, "A fact", reason)])
    record.add("tool", "helper", given=[ledger.Given("b1", "A fact", "it ran make")])
    shown = repo.moh("why").out
    assert (shown.count("With tool calls\n"), shown.count("With tool calls, in sub-agent")) == (1, 1)
    assert "  it opened a.py\n    a1  A fact\n    c1  A fact\n  it ran make\n" in shown
