"""The logs of Copilot, Qwen Code and Cursor. The first two samples are cut from what the clients wrote."""

import json
import re

import pytest

from moh.base.project import Project
from moh.conversations.recording import record, unreadable_logs
from tests.agents.replay import LOGS
from tests.conversations.support import append

RULE = "From now on, always write dates in UTC."
CHAT = "0c0ffee0-0000-4000-8000-00000000000a"


def archived(repo, log):
    archive = record(Project(repo.path), log).archive
    assert unreadable_logs(Project(repo.path)) == []
    return archive


@pytest.mark.parametrize(
    ("client", "prompts"), [("copilot", ["Go on now.", "Again please."]), ("qwen", ["Go on now."])]
)
def test_a_log_gives_what_was_typed_and_done_and_none_of_a_hooks_or_a_sub_agents_words(repo, client, prompts):
    archive = archived(repo, LOGS / f"{client}.jsonl")
    events = list(archive.events())
    assert (archive.header.agent, archive.header.cwd) == (client, "/home/dev/shop")
    assert [event.text for event in events if event.typed] == prompts
    calls = [(event.kind, event.failed) for event in events if event.kind in ("read", "edit", "shell")]
    assert calls == [("read", False), ("edit", False), ("shell", True), ("read", True)]
    [command] = (event for event in events if event.kind == "shell")
    assert (command.text, command.output, command.exit_code) == ("echo bad >&2; exit 3", "bad", 3)
    assert archive.progress().client_compactions == 1


def test_copilots_patches_errors_and_messages_that_no_person_typed(repo, tmp_path):
    patch = "*** Begin Patch\n*** Update File: a.js\n*** End Patch"
    records = [
        ("session.start", {"sessionId": CHAT}),
        ("user.message", {"content": "Fix it"}),
        ("user.message", {"content": RULE, "source": "skill-deploy"}),
        ("tool.execution_start", {"toolCallId": "1", "toolName": "apply_patch", "arguments": patch}),
        ("tool.execution_complete", {"toolCallId": "1", "success": False, "error": {"code": "denied"}}),
        ("tool.execution_complete", {"toolCallId": "unknown", "success": True}),
        ("session.error", {"message": "Rate limit"}),
    ]
    log = append(tmp_path / "events.jsonl", [{"type": kind, "data": data} for kind, data in records])
    events = [(event.kind, event.text, event.denied) for event in archived(repo, log).events()]
    assert events == [("user", "Fix it", False), ("edit", "a.js", True), ("error", "Rate limit", False)]


def qwen_says(text, parent=None, **fields):
    message = {"role": "user", "parts": [{"text": text}]}
    return {
        "type": "user",
        "sessionId": CHAT,
        "uuid": text,
        "parentUuid": parent,
        "message": message,
        **fields,
    }


def test_qwens_rewound_turns_and_its_own_messages_are_left_out(repo, tmp_path):
    records = [
        qwen_says("First"),
        qwen_says("Second", "First"),
        {"type": "system", "subtype": "rewind", "parentUuid": "First"},
        {"type": "system", "subtype": "rewind", "parentUuid": "unknown"},
        qwen_says("A task has ended", provenance="system"),
        qwen_says("Third", "rewind"),
    ]
    archive = archived(repo, append(tmp_path / "chat.jsonl", records))
    assert [event.text for event in archive.events() if event.kind == "user"] == ["First", "Third"]


def test_learn_finds_each_clients_logs_of_this_project(repo, home):
    folder = re.sub(r"[^a-zA-Z0-9]", "-", str(repo.path))
    for name, cwd in (("here", str(repo.path)), ("elsewhere", str(home))):
        start = {"type": "session.start", "data": {"sessionId": name, "context": {"cwd": cwd}}}
        said = {"type": "user.message", "data": {"content": "Hello"}}
        append(home / f".copilot/session-state/{name}/events.jsonl", [start, said])
    append(
        home / f".qwen/projects/{folder}/chats/q.jsonl", [qwen_says("Hi", cwd=str(repo.path), sessionId="q")]
    )
    typed = f"<attached_files>Always use tabs.</attached_files>\n<user_query>\n{RULE}\n</user_query>"
    read = {"type": "tool_use", "name": "Read", "input": {"path": "a.js"}}
    append(
        home / f".cursor/projects/{folder.strip('-')}/agent-transcripts/{CHAT}/{CHAT}.jsonl",
        [
            {"role": "user", "message": {"content": [{"type": "text", "text": typed}]}},
            {"role": "assistant", "message": {"content": [{"type": "text", "text": "Yes."}, read]}},
            {"type": "turn_ended"},
        ],
    )
    found = {
        (each["agent"], each["id"]) for each in json.loads(repo.moh("learn", "--json").out)["conversations"]
    }
    assert found == {("copilot", "here"), ("qwen", "q"), ("cursor", CHAT)}
    assert ["UTC" in fact for fact in repo.facts()] == [True]
