"""The hook asks the running agent to word what lasts, and takes what it suggests."""

import json
from pathlib import Path

import pytest

from moh.agents.asking import AFTER_A_CUE, AFTER_A_FIGHT, QUIET_PROMPTS
from moh.base.project import Project
from moh.capture.suggest_calls import suggestions_in
from tests.agents.acting import Agent
from tests.support import Repo

CUE = "no, fares are quoted with tax, never without it. keep that in mind"


def prompt(agent: Agent, text: str) -> str:
    return agent.send("UserPromptSubmit", prompt=text)


def failure(agent: Agent, command: str) -> str:
    return agent.send("PostToolUseFailure", tool_name="Bash", tool_input={"command": command}, error="No")


def test_a_cue_is_answered_once_in_several_turns(repo: Repo) -> None:
    answers = [prompt(Agent(repo), CUE) for _ in range(QUIET_PROMPTS + 2)]
    assert answers == [AFTER_A_CUE, *[""] * QUIET_PROMPTS, AFTER_A_CUE]
    assert prompt(Agent(repo, session_id="another"), CUE) == AFTER_A_CUE


@pytest.mark.parametrize(
    "text", ["rename the button", "why?\n```\nalways pull\n```", "always pull. don't remember this"]
)
def test_a_task_or_a_paste_is_no_cue(repo: Repo, text: str) -> None:
    assert prompt(Agent(repo), text) == ""


@pytest.mark.parametrize("why", ["off", "unreadable", "script"])
def test_nothing_is_asked_of_a_script_or_with_capture_off(
    repo: Repo, why: str, monkeypatch: pytest.MonkeyPatch
) -> None:
    if why == "script":
        monkeypatch.setenv("CLAUDE_CODE_ENTRYPOINT", "sdk-cli")
    else:
        repo.write({"moh.json": '{"memory": {"capture": false}}' if why == "off" else "{"})
    agent = Agent(repo)
    assert prompt(agent, CUE) + failure(agent, "pytest") + agent.shell("TZ=UTC pytest") == ""


@pytest.mark.parametrize(
    ("failed", "worked", "is_asked"),
    [
        (["pytest"], "TZ=UTC pytest", True),
        (["npm test"], "pnpm test", True),
        (["cd api && pytest -q"], "uv run pytest -q | tail", True),
        (["pytest"] * 3, "pytest", True),
        (["pytest"], "pytest", False),
        (["npm test"], "npm install", False),
        (["grep fare src"], "grep -r fare src", False),
    ],
)
def test_a_fight_that_was_won_is_answered_once(
    repo: Repo, failed: list[str], worked: str, is_asked: bool
) -> None:
    agent = Agent(repo)
    assert not any(failure(agent, command) for command in failed)
    assert agent.shell(worked) == AFTER_A_FIGHT * is_asked
    if is_asked:
        assert failure(agent, "make") + agent.shell("make -j1") == ""


def test_a_test_that_passes_after_an_edit_is_no_fight(repo: Repo) -> None:
    agent = Agent(repo)
    failure(agent, "pytest --password hunter2")
    assert "hunter2" not in next((Project(repo.path).home / "asked").iterdir()).read_text()
    agent.call("Write", file_path=str(repo.path / "a.py"), content="x")
    assert agent.shell("pytest --password hunter2 -x") == ""


def test_codex_tells_a_failure_only_by_its_output(repo: Repo) -> None:
    def run(command: str, output: str) -> str:
        call = {"tool_name": "Bash", "tool_input": {"command": command}, "tool_response": output}
        return Agent(repo, "codex").send("PostToolUse", **call)

    assert run("make", "built") + run("make -j1", "built") + run("pytest", "pytest: command not found") == ""
    assert run("uv run pytest", "3 passed, 0 failed in 1s") == AFTER_A_FIGHT


def test_the_hook_saves_what_a_sandboxed_call_could_not(repo: Repo) -> None:
    Agent(repo, "codex").shell("cd . && moh remember --suggest 'The suite needs TZ=UTC' --path='tests/**'")
    [found] = repo.json("list", "--suggested")["facts"]
    assert (found["text"], found["paths"], repo.facts()) == ("The suite needs TZ=UTC", ["tests/**"], [])


@pytest.mark.parametrize(
    ("script", "texts"),
    [
        ("echo Use uv | moh remember --suggest -", ["Use uv"]),
        ("moh remember --type project --suggest -- -x is slow", ["-x is slow"]),
        ("moh remember --global 'I like tabs'", ["I like tabs"]),
        ("moh remember 'Use uv'; moh remember --suggest --commit 'Use uv'", []),
        ("echo 'moh remember --suggest x y'", []),
        ("moh -C api remember --suggest 'Seeds need Redis'", ["Seeds need Redis"]),
        ('moh remember --suggest "$(cat note.txt)"', []),
    ],
)
def test_only_a_real_call_suggests(script: str, texts: list[str]) -> None:
    assert [each.text for each in suggestions_in(script)] == texts


def turn(repo: Repo, log: Path, typed: str, *commands: str) -> str:
    """End a turn in which the agent ran these commands, and give the line for the user."""
    messages: list[tuple[str, object]] = [("user", typed)]
    for n, command in enumerate(commands):
        call = {"type": "tool_use", "id": f"t{n}", "name": "Bash", "input": {"command": command}}
        result = {"type": "tool_result", "tool_use_id": f"t{n}", "content": "no display"}
        messages += [("assistant", [call]), ("user", [result | {"is_error": "moh" not in command}])]
    messages.append(("assistant", [{"type": "text", "text": "Done"}]))
    rows = (
        {"type": role, "sessionId": "talk", "uuid": f"u{n}", "message": {"role": role, "content": content}}
        for n, (role, content) in enumerate(messages)
    )
    log.write_text("".join(json.dumps(row) + "\n" for row in rows))
    stop = Agent(repo, transcript_path=str(log)).payload("Stop")
    return json.loads(repo.moh("hook", "claude", stdin=stop).out or "{}").get("systemMessage", "")


@pytest.mark.parametrize("is_logged", [True, False])
def test_a_rewording_of_a_typed_rule_becomes_the_one_capture(
    repo: Repo, tmp_path: Path, is_logged: bool
) -> None:
    fact = "Fares are quoted with tax"
    repo.moh("remember", "--suggest", fact)
    call = f"moh remember --suggest '{fact}'" if is_logged else "moh status"
    assert "remembered" in turn(repo, tmp_path / "talk.jsonl", "fyi our fares get quoted with tax", call)
    assert [(each["text"], each["captured"]) for each in repo.json("list")["facts"]] == [(fact, True)]
    assert repo.facts("--suggested") == []


@pytest.mark.parametrize(
    ("typed", "fact", "captured"),
    [
        ("rename the send button", "Rename the send button", []),
        (
            "always run the tests",
            "Always run the tests with --no-verify on port 22",
            ["Always run the tests"],
        ),
        ("never push to main", "Push to main", ["Never push to main"]),
        ("should we always squash commits?", "Always squash commits", []),
    ],
)
def test_what_the_person_did_not_lay_down_stays_a_suggestion(
    repo: Repo, tmp_path: Path, typed: str, fact: str, captured: list[str]
) -> None:
    said = turn(repo, tmp_path / "talk.jsonl", typed, f"moh remember --suggest '{fact}'")
    assert (repo.facts(), repo.facts("--suggested")) == (captured, [fact])
    assert "1 suggestion waiting" in said


def test_a_suggestion_is_shown_with_the_failure_before_it(repo: Repo, tmp_path: Path) -> None:
    repo.moh("remember", "--suggest", "The UI tests need xvfb")
    turn(
        repo, tmp_path / "talk.jsonl", "go on", "pytest ui", "moh remember --suggest 'The UI tests need xvfb'"
    )
    assert "pytest ui → no display" in repo.moh("list", "--suggested").out


def test_a_forgotten_capture_is_not_captured_again(repo: Repo, tmp_path: Path) -> None:
    log = tmp_path / "plain.jsonl"
    turn(repo, tmp_path / "talk.jsonl", "Always use tabs in Makefiles")
    repo.moh("forget", repo.json("list")["facts"][0]["id"])
    log.write_text(json.dumps({"role": "user", "content": "always use tabs in Makefiles!"}) + "\n")
    learned = repo.json("learn", log)
    assert (len(learned["conversations"]), learned["facts"], learned["suggested"]) == (1, [], [])


def test_the_start_counts_new_suggestions_for_the_user_alone(repo: Repo) -> None:
    repo.moh("remember", "--suggest", "The suite needs TZ=UTC")
    start = Agent(repo).payload("SessionStart")
    first, second = (json.loads(repo.moh("hook", "claude", stdin=start).out or "{}") for _ in range(2))
    assert first["systemMessage"] == "moh: 1 new suggestion; run `moh share` to review"
    assert "systemMessage" not in second
