import json
import os
import shutil
import subprocess
import sys
import time

import pytest

from moh.agents import worker
from moh.agents.faults import read_faults
from moh.agents.sessions import Session, all_sessions, stored, update
from moh.base.errors import ModelWarning, warn
from moh.base.project import Project
from moh.conversations.archive import archives
from tests.agents.replay import SAMPLES, Replay, wait_for_the_worker
from tests.support import MOH

CLIENTS = ["claude", "codex", "gemini"]
BUN = "Always use bun instead of npm"
RULE = "ever edit migrations by hand"
TOPIC = ".agents/memory/project-conventions.md"


@pytest.fixture
def shop(new_repo):
    return new_repo({TOPIC: f"- {BUN} (2026-04-01)\n"})


@pytest.fixture
def talk(shop, tmp_path):
    def begin(client="claude", **fields):
        return Replay(shop, client, tmp_path / f"{client}{fields.get('session_id', '')}.jsonl", **fields)

    return begin


@pytest.fixture
def jobs(monkeypatch):
    """Detached work, done at once in this process, and listed."""
    done = []

    def work(project, job, sessions):
        done.append(job)
        worker.work(job, [session.key for session in sessions])

    monkeypatch.setattr(worker, "detach", work)
    return done


@pytest.mark.parametrize("client", CLIENTS)
def test_a_whole_conversation_is_briefed_archived_and_captured_from(shop, talk, jobs, client):
    conversation = talk(client)
    assert conversation.opening().count(BUN) == 1
    conversation.play_sample()
    heard = conversation.send("Stop")
    assert not heard.model
    assert RULE in heard.user
    assert "\n" not in heard.user
    assert conversation.send("Stop") == ("", "")
    assert conversation.send("close") == ("", "")
    assert [each["agent"] for each in shop.json("log")["conversations"]] == [client]
    assert RULE in talk("codex", session_id="next").opening()
    assert (shop.status(), read_faults(), jobs) == ("", [], ["close"])


def test_with_no_memory_a_hook_prints_nothing(repo, tmp_path):
    payload = Replay(repo, "claude", tmp_path / "none").payload("start")
    assert repo.moh("hook", "claude", stdin=json.dumps(payload)) == (0, "", "")


def test_a_prompt_gets_the_best_two_hits_once_with_no_start_and_no_log(shop, talk):
    facts = [
        f"Refund invoices from {city} need approval"
        for city in ["Oslo", "Rome", "Bern", "Riga", "Lima", "Baku"]
    ]
    shop.write({".agents/memory/billing.md": "".join(f"- {fact}\n" for fact in facts)})
    conversation = talk()
    assert not conversation.send("prompt", prompt="paint the login button").model
    given = [conversation.send("prompt", prompt="do refund invoices need approval?").model for _ in range(3)]
    assert [text.count("Refund") for text in given] == [2, 0, 0]
    assert BUN not in "".join(given)


def test_what_the_start_gave_is_not_given_again_at_a_prompt(talk):
    assert BUN in talk(session_id="fresh").send("prompt", prompt="use bun or npm?").model
    conversation = talk()
    conversation.send("SessionStart-compact")
    assert not conversation.send("prompt", prompt="use bun or npm?").model


def test_a_stale_hit_says_so(shop, talk):
    shop.commit({"scripts/deploy.sh": "", TOPIC: "- Deploy with `scripts/deploy.sh`\n"})
    shop.git("rm", "-q", "scripts/deploy.sh")
    assert "[stale: " in talk().send("prompt", prompt="run the deploy script").model


def test_a_teammates_preferences_are_never_injected(shop, talk):
    mine, theirs = (
        "Prefers tabs in Go files (2026-04-01; by Dev)",
        "Prefers tabs in YAML (2026-04-01; by Ada)",
    )
    shop.write({".agents/memory/user-preferences.md": f"---\ntype: user\n---\n- {mine}\n- {theirs}\n"})
    for text in (talk().send("prompt", prompt="prefers tabs").model, talk().send("start").model):
        assert "Go files" in text
        assert "YAML" not in text


def test_injected_text_stays_under_the_clients_cut(shop, talk):
    facts = "".join(f"- 请总是使用部署规则 {number} {'数据库' * 120}\n" for number in range(60))
    shop.write({TOPIC: facts, "moh.json": '{"memory": {"budgetTokens": 50000}}'})
    conversation = talk()
    conversation.play_sample()
    for name in ("start", "SessionStart-compact"):
        assert 3000 < len(conversation.send(name).model.encode()) < 9000


@pytest.mark.parametrize("client", ["claude", "codex"])
def test_memory_and_a_summary_come_back_after_the_client_compacts(shop, talk, client):
    shop.write({"moh.json": '{"memory": {"capture": false}}'})
    conversation = talk(client)
    conversation.send("start")
    conversation.play_sample()
    heard = conversation.send("SessionStart-compact")
    assert BUN in heard.model
    assert RULE in heard.model


def test_gemini_is_briefed_at_its_first_prompt_and_again_once_its_log_shows_a_compaction(talk):
    conversation = talk("gemini")
    assert not conversation.send("start").model
    assert BUN in conversation.send("prompt", prompt="Hello").model
    conversation.play_sample(lines=12)
    conversation.send("PreCompress-auto")
    assert not conversation.send("prompt", prompt="Go on").model
    conversation.play_sample()
    conversation.send("SessionStart-resume")
    restored = conversation.send("prompt", prompt="Go on").model
    assert BUN in restored
    assert RULE in restored
    assert not conversation.send("prompt", prompt="Go on").model


@pytest.mark.parametrize("client", ["claude", "codex"])
def test_a_resumed_conversation_gets_only_what_is_new(shop, talk, client):
    conversation = talk(client)
    conversation.send("start")
    conversation.say("Hello")
    assert not conversation.send("SessionStart-resume").model
    shop.moh("remember", "Deploys go out on Tuesdays")
    resumed = conversation.send("SessionStart-resume").model
    assert "Tuesdays" in resumed
    assert BUN not in resumed


def test_text_that_no_person_typed_finds_no_hits(talk):
    notification = "<task-notification>\n<result>use bun instead of npm</result>\n</task-notification>"
    assert not talk().send("UserPromptSubmit-task-notification", prompt=notification).model
    gemini = talk("gemini")
    gemini.opening()
    gemini.repo.moh("remember", "Deploys go out on Tuesdays")
    assert not gemini.send("prompt", prompt="<hook_context>deploys on Tuesdays</hook_context>\n\nHi").model
    assert gemini.send("prompt", prompt="<hook_context>Hi</hook_context>\n\ndeploys on Tuesdays?").model


def test_another_hooks_reason_for_sending_gemini_back_is_not_captured(shop, talk):
    conversation = talk("gemini")
    conversation.say("From now on, always write commit messages in English.")
    conversation.say("From now on, never finish without running the linter.")
    conversation.send("AfterAgent-continued", prompt="From now on, always write commit messages in English.")
    assert "English" in str(shop.facts())
    assert "linter" not in str(shop.facts())


@pytest.mark.parametrize(
    ("name", "fields"),
    [
        ("PreCompact-manual", {}),
        ("PostCompact-manual", {}),
        ("SubagentStop-compaction", {}),
        ("start", {"cursor_version": "2.1", "conversation_id": "c"}),
        ("prompt", {"agent_id": "a1", "prompt": "use bun or npm?"}),
    ],
)
def test_calls_that_are_not_mohs_business_leave_no_trace(talk, home, name, fields):
    assert talk().send(name, **fields) == ("", "")
    assert not (home / ".moh").exists()


def test_a_client_that_serves_as_mohs_model_gets_no_hook(talk, home, monkeypatch):
    monkeypatch.setenv("MOH_INSIDE", "1")
    assert talk().send("start") == ("", "")
    assert not (home / ".moh").exists()


def test_findings_are_announced_once_at_a_start_and_to_the_user_alone(talk, jobs):
    first = talk()
    first.play_sample()
    first.send("close")
    later = talk(session_id="later")
    assert not later.send("SessionStart-compact").user
    heard = later.send("start")
    assert "moh retro" in heard.user
    assert "retro" not in heard.model
    assert "npm test" not in heard.model + later.send("prompt", prompt="why is npm test rerun?").model
    assert not talk(session_id="last").send("start").user


def test_a_conversation_is_closed_once_however_often_gemini_says_so(talk, jobs):
    conversation = talk("gemini")
    conversation.play_sample()
    for _ in range(3):
        conversation.send("close")
    assert jobs == ["close"]


def test_a_conversation_that_never_closed_is_caught_up_at_the_next_start(shop, talk, jobs):
    codex = talk("codex")
    codex.opening()
    codex.play_sample()
    for _ in range(2):
        talk().send("start")
    assert jobs == ["close"]
    assert RULE in str(shop.facts())


def test_the_detached_worker_outlives_the_hook_and_imports_nothing_from_the_repository(shop, talk):
    shop.commit({"moh/__init__.py": "open('imported', 'w')"})
    conversation = talk()
    conversation.play_sample()
    assert shop.run(MOH, "hook", "claude", stdin=json.dumps(conversation.payload("close"))) == (0, "", "")
    wait_for_the_worker(shop)
    assert all_sessions(Project(shop.path))[0].state == "closed"
    assert RULE in str(shop.facts())
    assert shop.status() == ""


def test_a_model_is_asked_detached_and_its_failure_is_logged(talk, jobs, home):
    (home / ".moh").mkdir()
    (home / ".moh/config.json").write_text(json.dumps({"model": {"command": [sys.executable, "-c", "1/0"]}}))
    conversation = talk()
    conversation.say("From now on, never edit migrations by hand.")
    assert RULE in conversation.send("Stop").user
    assert jobs == ["keep-up"]
    assert "model.command failed" in read_faults()[0].message


def test_a_long_backlog_is_read_detached_and_its_news_comes_with_the_next_prompt(shop, talk, monkeypatch):
    waiting = []
    monkeypatch.setattr(worker, "detach", lambda project, job, sessions: waiting.extend(sessions))
    conversation = talk()
    conversation.say("From now on, never edit migrations by hand.")
    with conversation.log.open("a") as log:
        log.write(json.dumps({"padding": "x" * 3_000_000}) + "\n")
    assert not conversation.send("Stop").user
    worker.keep_up(Project(shop.path), waiting[0])
    heard = conversation.send("prompt", prompt="edit the migrations by hand")
    assert RULE in heard.user
    assert not heard.model


def test_the_window_comes_from_the_client(shop, talk):
    conversation = talk()
    conversation.say("Hello")
    conversation.send("Stop")
    assert shop.json("log")["conversations"][0]["window"] == 1_000_000


@pytest.mark.parametrize(
    ("args", "stdin", "fault"),
    [
        ([], "{}", "name one of claude"),
        (["--bogus", "claude"], "{}", "name one of claude"),
        (["claude"], "", "not a JSON object"),
        (["claude"], "[" * 99_999, "not a JSON object"),
    ],
    ids=["no agent", "an unknown option", "no payload", "a deep payload"],
)
def test_a_bad_call_exits_0_in_silence_and_is_logged(repo, args, stdin, fault):
    assert repo.moh("hook", *args, stdin=stdin) == (0, "", "")
    assert fault in read_faults()[0].message


@pytest.mark.parametrize("name", ["start", "prompt", "Stop"])
def test_fields_of_the_wrong_type_count_as_absent(talk, name):
    talk().send(name, session_id=[], cwd=1, transcript_path=None, prompt={}, context_window="")
    assert read_faults() == []


def test_a_client_that_has_stopped_listening_still_gets_exit_0(talk, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    reading, writing = os.pipe()
    os.close(reading)
    payload = json.dumps(talk().payload("start")).encode()
    done = subprocess.run([MOH, "hook", "claude"], input=payload, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_bad_config_or_a_bug_is_logged_without_its_secrets(shop, talk, monkeypatch):
    shop.write({"moh.json": "[]"})
    conversation = talk()
    assert BUN in conversation.send("start").model
    assert read_faults()[0][1:] == (str(shop.path), "claude SessionStart", "moh.json must hold a JSON object")
    conversation.say("Hello")
    conversation.send("Stop")
    assert len(archives(Project(shop.path))) == 1
    token = "ghp_" + "a1B2c3D4e5F6" * 3
    monkeypatch.setattr("moh.agents.context.for_prompt", lambda *_: {}[token])
    assert talk().send("prompt") == ("", "")
    assert read_faults()[-1].message.startswith("KeyError at test_hook.py")
    assert token not in read_faults()[-1].message


@pytest.mark.parametrize("client", CLIENTS)
def test_memory_arrives_where_nothing_can_be_written_at_home(talk, home, monkeypatch, client):
    monkeypatch.setenv("MOH_HOME", str(home / ".gitconfig" / "moh"))
    conversation = talk(client)
    assert BUN in conversation.opening()
    conversation.play_sample()
    assert conversation.send("Stop") == ("", "")


def test_a_conversation_keeps_its_project_when_the_agent_enters_a_nested_one(shop, talk, monkeypatch):
    shop.git("init", "-q", "vendor")
    nested = talk(cwd=str(shop.path / "vendor"))
    assert not nested.send("start").model
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(shop.path))
    assert BUN in nested.send("start").model


def test_the_prompt_hook_loads_nothing_heavy(shop, talk):
    shop.write({TOPIC: "- Prices are kept in whole cents\n"})
    shop.moh("list")  # Git is asked for the instruction files once, by whatever comes first.
    script = "import sys; from moh.agents.hook import run_hook; run_hook(['claude']); print(*sys.modules)"
    payload = json.dumps(talk().payload("prompt", prompt="are prices in cents?"))
    answer, modules = shop.run(sys.executable, "-c", script, stdin=payload).out.splitlines()
    assert "whole cents" in answer
    assert not {"typer", "rich", "git", "subprocess", "dataclasses", "moh.conversations"} & {*modules.split()}


def test_version_1_of_what_hooks_store_is_still_read(shop, talk):
    project, session = Project(shop.path), Session("claude", talk().payload("prompt")["session_id"])
    shutil.copy(SAMPLES / "session-v1.json", project.private_folder("sessions") / f"{session.key}.json")
    assert stored(project, session.key).given == ["3f9a1c2"]
    assert talk().send("prompt").user == "moh: remembered a fact"
    assert read_faults(SAMPLES / "hook-faults-v1.jsonl")[0].during == "claude Stop"


def test_what_hooks_knew_of_a_conversation_goes_a_month_after_it_closed(shop):
    project = Project(shop.path)
    for name, days in (("old", 31), ("recent", 29)):
        update(project, Session("claude", name, seen=time.time() - days * 86400, state="closed"), lambda s: s)
    worker.close(project, [])
    assert [session.id for session in all_sessions(project)] == ["recent"]


def test_a_conversation_that_goes_on_while_it_is_being_closed_stays_open(shop, talk, monkeypatch):
    waiting = []
    monkeypatch.setattr(worker, "detach", lambda project, job, sessions: waiting.extend(sessions))
    busy, idle = talk(session_id="busy"), talk(session_id="idle")
    for conversation in (busy, idle):
        conversation.send("close")
    busy.send("prompt", prompt="One more thing")
    project = Project(shop.path)
    worker.close(project, waiting)
    assert {each.id: each.state for each in all_sessions(project)} == {"busy": "open", "idle": "closed"}


def test_a_worker_logs_a_warning_by_its_kind_and_not_by_its_words(shop, monkeypatch):
    def close(*_):
        warn("model.command is only mentioned")
        warn("the model is away", ModelWarning)

    monkeypatch.setattr(worker, "close", close)
    monkeypatch.chdir(shop.path)
    worker.work("close", [])
    assert [fault.message for fault in read_faults()] == ["the model is away"]
