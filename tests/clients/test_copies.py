"""Plugins, and one answer where a client runs several copies of a hook."""

import json
import subprocess

import pytest

from moh.clients.command_line import first_commands, hook_command
from scripts.plugins import plugin_files
from tests.agents.acting import Agent, topic
from tests.support import ROOT

FACT = "Always use bun instead of npm"
PLUGIN = ("claude", "--plugin")
NPM = {"tool_name": "Bash", "tool_input": {"command": "npm install"}}


@pytest.fixture
def shop(new_repo):
    return new_repo({**topic(FACT), "src/a.js": "\n"})


def wire(repo, *commands):
    for file, command in zip(("settings.json", "settings.local.json"), commands, strict=True):
        hooks = {"SessionStart": [{"hooks": [{"type": "command", "command": command}]}]}
        repo.write({f".claude/{file}": json.dumps({"hooks": hooks})})


def answers(repo, copies, event="SessionStart", **fields):
    payload = Agent(repo).payload(event, **fields)
    return [repo.moh("hook", *arguments, stdin=payload).out for arguments in copies]


def test_the_plugins_are_what_the_script_writes():
    committed = [
        *ROOT.glob(".claude-plugin/*"),
        *(path for path in ROOT.glob("plugins/**/*") if path.is_file()),
    ]
    found = {path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8") for path in committed}
    assert found == plugin_files(), "run `make docs`"


@pytest.mark.parametrize(
    "event", ["SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "Stop", "SessionEnd"]
)
def test_a_plugin_does_nothing_in_a_project_that_does_not_use_moh(new_repo, home, event):
    repo = new_repo({"AGENTS.md": f"- {FACT}\n", ".agents/skills/x/SKILL.md": "\n"})
    before = sorted(repo.path.rglob("*"))
    assert answers(repo, [PLUGIN], event, prompt="bun or npm?", **NPM) == [""]
    assert sorted(repo.path.rglob("*")) == before
    assert not (home / ".moh").exists()


def test_a_plugin_serves_a_project_that_was_wired_locally(new_repo):
    repo = new_repo({"CONTRIBUTING.md": "\n"})
    repo.moh("init", "--local", "--no-git-hook")
    repo.moh("remember", FACT)
    assert FACT in answers(repo, [PLUGIN])[0]


def test_a_plugin_denies_in_a_project_that_has_rules_and_no_memory(repo):
    repo.moh("enforce", "Use pnpm", "--run", "npm install", "--yes")
    assert '"deny"' in answers(repo, [PLUGIN], "PreToolUse", **NPM)[0]


def test_a_plugin_works_in_a_subfolder(shop):
    assert FACT in answers(shop, [PLUGIN], cwd=str(shop.path / "src"))[0]


@pytest.mark.parametrize("copies", [[PLUGIN, ("claude",)], [("claude",), PLUGIN]])
def test_a_plugin_beside_the_projects_hook_answers_each_event_once(shop, copies):
    assert [FACT in out for out in answers(shop, copies * 2)] == [True, False, True, False]


def test_equal_commands_are_copies_for_copilot_and_not_for_claude(shop, monkeypatch):
    wire(shop, hook_command("claude"), hook_command("claude"))
    assert [FACT in out for out in answers(shop, [("claude",)] * 2)] == [True, True]
    monkeypatch.setenv("COPILOT_CLI", "1")
    copies = [("claude",), ("claude",), ("copilot",)] * 2
    assert [FACT in out for out in answers(shop, copies, timestamp="1")] == [True, False, False] * 2


def test_an_old_and_a_new_command_side_by_side_answer_once(shop, tmp_path):
    commands = (first_commands("claude")["command"], hook_command("claude"))
    wire(shop, *commands)
    payload = tmp_path / "payload"
    payload.write_text(Agent(shop).payload("SessionStart"))
    running = []
    for command in commands:
        with payload.open() as stdin:
            running.append(
                subprocess.Popen(["sh", "-c", command], stdin=stdin, stdout=subprocess.PIPE, text=True)
            )
    assert sorted(FACT in each.communicate()[0] for each in running) == [False, True]


def test_every_copy_denies_and_one_records_it(shop):
    shop.moh("enforce", "Use pnpm", "--run", "npm install", "--yes")
    assert ['"deny"' in out for out in answers(shop, [PLUGIN, ("claude",)], "PreToolUse", **NPM)] == [
        True,
        True,
    ]
    assert shop.moh("why").out.count("npm install") == 1


def test_a_tool_call_that_matches_nothing_is_not_noted(shop, home):
    assert answers(shop, [PLUGIN, ("claude",)], "PreToolUse", **NPM) == ["", ""]
    assert not (home / ".moh/calls").exists()


def test_where_nothing_can_be_noted_every_copy_answers(shop, home):
    (home / ".moh").mkdir()
    (home / ".moh/calls").write_text("In the way")
    assert [FACT in out for out in answers(shop, [PLUGIN, ("claude",)])] == [True, True]
