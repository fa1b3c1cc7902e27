import json
import sqlite3

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from moh.base.errors import MohError, MohWarning
from moh.clients import logs
from moh.clients.logs import Position, open_log
from moh.clients.registry import log_sources
from moh.conversations.recording import record
from tests.conversations.support import SAMPLES, append, database, feed, reply, texts, tool, user

STORIES = {
    "claude": "claude.jsonl",
    "codex": "codex.jsonl",
    "gemini": "gemini.jsonl",
    "opencode": "opencode.json",
}
FIRST_PROMPT = "Fix the cart total. And remember: never edit migrations by hand."
CORRECTION = "No, that's wrong: prices are in cents here, use priceCents."
DELEGATE = "Delegate a look at the migrations."


def read(path):
    log = open_log(path)
    reader = log.reader(log.origin.speaker)
    events = (event for each, line, _ in log.records(Position()) for event in reader.read(each, line))
    return [event._replace(key="") for event in events]


def prompts(events):
    """The samples were recorded by a script."""
    return [event.text for event in events if event.typed or event.speaker == "script"]


@pytest.fixture
def events_of(tmp_path):
    return lambda *records: read(append(tmp_path / "log.jsonl", records))


@pytest.mark.parametrize("agent", STORIES)
def test_every_client_tells_the_same_story(agent):
    events = read(SAMPLES / STORIES[agent])
    assert open_log(SAMPLES / STORIES[agent]).reader.agent == agent
    assert prompts(events)[:3] == [FIRST_PROMPT, CORRECTION, DELEGATE]
    commands = [event for event in events if event.text in ("npm test", "pnpm lint")]
    assert [(event.exit_code, event.failed) for event in commands] == [
        (1, True), (127, True), (1, True), (0, False), (0, False),
    ]  # fmt: skip
    assert all(2 < event.seconds < 3 for event in commands if event.text == "npm test")
    assert "pnpm: command not found" in commands[1].output
    assert [event.text for event in events if event.kind == "edit"] == ["/home/dev/shop/src/cart.js"] * 2
    assert [event.kind for event in events].count("compacted") == 1
    assert [event.text for event in events].count("The cart total is fixed and the tests pass.") == 1
    assert all(event.time > 1.7e9 and event.line for event in events)


@pytest.mark.parametrize(
    ("sample", "typed"),
    [
        ("claude.jsonl", [FIRST_PROMPT, CORRECTION, DELEGATE, "Thanks. What is left?"]),
        ("claude-terminal.jsonl", ["Hello", "Fix the cart total"]),
        ("gemini.jsonl", [FIRST_PROMPT, CORRECTION, DELEGATE, "Read the missing file"]),
        ("gemini-hook-continues.jsonl", ["Show the agent variables"]),
        ("opencode.json", [FIRST_PROMPT, CORRECTION, DELEGATE, "Anything else?"]),
    ],
)
def test_hooks_templates_and_replayed_turns_are_not_the_persons_words(sample, typed):
    assert prompts(read(SAMPLES / sample)) == typed


def test_a_call_that_the_user_rejects_is_marked():
    (call,) = (event for event in read(SAMPLES / "claude-terminal.jsonl") if event.kind == "shell")
    assert (call.denied, call.exit_code) == (True, None)


@pytest.mark.parametrize("agent", ["claude", "codex", "gemini"])
def test_a_log_read_in_pieces_gives_what_it_gives_whole(project, agent):
    data, log = (SAMPLES / STORIES[agent]).read_bytes(), project.root / "log.jsonl"
    for end in range(0, len(data) + 1500, 1500):  # Nearly every cut tears a line.
        log.write_bytes(data[:end])
        done = record(project, log)
    assert [event._replace(turn=0) for event in done.archive.events()] == read(log)


def claude(role, content, second=0, **more):
    message = {"role": role, "content": content}
    return {"type": role, "message": message, "timestamp": f"2025-07-01T10:00:{second:02}Z", **more}


def test_an_old_claude_log_is_sorted_by_how_its_messages_start(events_of):
    events = events_of(
        {"type": "summary", "summary": "An earlier conversation"},
        claude(
            "user", [{"type": "text", "text": "<ide_opened_file>a.py</ide_opened_file>"}, {"text": "Fix it"}]
        ),
        claude(
            "user", "<command-message>ship is running…</command-message>\n<command-name>/ship</command-name>"
        ),
        claude("user", "Always run the release script", isMeta=True),
        claude("user", "You are a sub-agent. Never stop.", isSidechain=True),
        claude("user", "[Request interrupted by user]"),
        claude("user", "<bash-input>ls</bash-input>"),
        {"type": "attachment", "attachment": {"type": "queued_command", "prompt": "Use tabs"}},
    )
    assert [(event.text, event.typed) for event in events] == [
        ("Fix it", True),
        ("/ship", False),
        ("Use tabs", True),
    ]


def test_claudes_parallel_calls_find_their_own_results(events_of):
    calls = [
        {"type": "tool_use", "id": "a", "name": "Bash", "input": {"command": "make"}},
        {"type": "tool_use", "id": "b", "name": "Grep", "input": {"pattern": "total"}},
    ]
    timed_out = {
        "type": "tool_result",
        "tool_use_id": "a",
        "is_error": True,
        "content": "Command timed out after 30s",
    }
    search, make, failure = events_of(
        claude("assistant", calls),
        claude("user", [{"type": "tool_result", "tool_use_id": "b", "content": "cart.js"}], 1),
        claude("user", [timed_out], 30),
        claude("assistant", "Prompt is too long", isApiErrorMessage=True),
    )
    assert (search.kind, search.text, search.output) == ("search", "total", "cart.js")
    assert (make.text, make.timed_out, make.seconds, make.line) == ("make", True, 30, 1)
    assert failure.kind == "error"


def codex(envelope, kind, second=0, **payload):
    return {
        "timestamp": f"2025-12-01T10:00:{second:02}Z",
        "type": envelope,
        "payload": {"type": kind, **payload},
    }


def codex_call(name, arguments, output, second=0):
    return (
        codex(
            "response_item", "function_call", second, name=name, arguments=json.dumps(arguments), call_id="c"
        ),
        codex("response_item", "function_call_output", second + 1, call_id="c", output=output),
    )


@pytest.mark.parametrize(
    ("name", "arguments", "output"),
    [
        (
            "shell",
            {"command": ["bash", "-lc", "make test"]},
            '{"output": "boom", "metadata": {"exit_code": 2, "duration_seconds": 1.5}}',
        ),
        ("shell_command", {"command": "make test"}, "Exit code: 2\nWall time: 1.5 seconds\nOutput:\nboom"),
        ("shell", {"command": ["make", "test"]}, "Exit code: 2\nWall time: 1.5 seconds\nOutput:\nboom"),
        (
            "exec_command",
            {"cmd": "make test"},
            "Command: make test\nWall time: 1.5 seconds\nProcess exited with code 2\nOutput:\nboom",
        ),
    ],
)
def test_each_older_codex_form_of_a_command_is_read(events_of, name, arguments, output):
    (call,) = events_of(*codex_call(name, arguments, output))
    assert (call.kind, call.text, call.exit_code, call.seconds, call.output) == (
        "shell",
        "make test",
        2,
        1.5,
        "boom",
    )


def test_a_codex_command_that_is_left_running_is_one_call(events_of):
    running = "Chunk ID: 1\nWall time: 1 seconds\nProcess running with session ID {}\nOutput:\n"
    done = "Chunk ID: 2\nWall time: 1 seconds\nProcess exited with code 3\nOutput:\nfinished"
    events = events_of(
        *codex_call("exec_command", {"cmd": "serve"}, running.format(6)),
        *codex_call("exec_command", {"cmd": "make"}, running.format(7)),
        *codex_call("write_stdin", {"session_id": 7}, done, 13),
        codex("event_msg", "user_message", message="# Context from my IDE\n## My request for Codex:\nGo on"),
    )
    assert [(e.text, e.exit_code, e.seconds) for e in events] == [
        ("make", 3, 14),
        ("serve", None, 1),
        ("Go on", None, None),
    ]


def test_a_codex_patch_is_an_edit_of_each_file(events_of):
    patch = "*** Begin Patch\n*** Update File: a.py\n@@\n-x\n+y\n*** Add File: b c.py\n+z\n*** End Patch"
    events = events_of(*codex_call("shell", {"command": ["apply_patch", patch]}, "Done"))
    assert [(event.kind, event.text) for event in events] == [("edit", "a.py"), ("edit", "b c.py")]


def test_the_oldest_codex_log_has_no_envelopes(events_of):
    events = events_of(
        {"id": "old", "timestamp": "2025-06-01T10:00:00Z", "instructions": None},
        {"record_type": "state"},
        {"type": "message", "role": "user", "content": [{"text": "<environment_context>…"}]},
        {"type": "message", "role": "user", "content": [{"text": "Hello"}]},
        {"type": "message", "role": "assistant", "content": [{"text": "Hi"}]},
    )
    assert [(event.kind, event.text) for event in events] == [("user", "Hello"), ("assistant", "Hi")]


@pytest.mark.parametrize("indent", [None, 2])
def test_an_old_gemini_log_is_one_document_that_is_rewritten(project, indent):
    messages = [{"id": str(n), "type": "user", "content": f"Prompt {n}"} for n in range(3)]
    for count in (2, 3):
        document = {"sessionId": "old", "projectHash": "0", "messages": messages[:count]}
        (project.root / "session.json").write_text(json.dumps(document, indent=indent))
        archive = record(project, project.root / "session.json").archive
    assert (archive.id, texts(archive, "user")) == ("old", ["Prompt 0", "Prompt 1", "Prompt 2"])


@pytest.mark.parametrize(
    "first",
    [
        claude("user", "Look around", isSidechain=True, agentId="a1"),
        {"type": "session_meta", "payload": {"id": "c", "source": {"subagent": "review"}}},
        {"sessionId": "g", "projectHash": "0", "kind": "subagent"},
    ],
)
def test_a_sub_agents_log_is_not_a_conversation(tmp_path, first):
    assert open_log(append(tmp_path / "log.jsonl", [first])).origin.subagent


def test_opencodes_database_is_read_as_it_grows_and_agrees_with_its_export(project):
    export, unfinished = (json.loads((SAMPLES / "opencode.json").read_bytes()) for _ in range(2))
    del unfinished["messages"][8]["info"]["time"]["completed"]
    unfinished["messages"][8]["parts"][0]["text"] = "The cart to"
    session, path = export["info"]["id"], project.root / "opencode.db"
    assert record(project, database(path, unfinished, 10), session).archive.progress().turns == 1
    archive = record(project, database(path, export), session).archive
    assert [event._replace(turn=0) for event in archive.events()] == read(SAMPLES / "opencode.json")
    assert not record(project, SAMPLES / "opencode.json").grew


def test_another_programs_database_is_named_as_unreadable(project):
    sqlite3.connect(project.root / "other.db").execute("CREATE TABLE other (id)").connection.close()
    with pytest.raises(MohError, match="as opencode's database"):
        record(project, project.root / "other.db", "session")


def test_the_plain_format_can_describe_calls(events_of):
    events = events_of(
        {"role": "system", "content": "Be brief"},
        user([{"type": "text", "text": "Go"}], timestamp="2026-01-01T00:00:00Z"),
        tool("boom", command="make", exit_code=2, seconds=3),
        tool(edit="a.py"),
        tool("42", name="calculator"),
    )
    assert [event.to_json() for event in events] == [
        {"kind": "user", "text": "Go", "time": 1767225600, "line": 2, "typed": True},
        {
            "kind": "shell",
            "text": "make",
            "line": 3,
            "output": "boom",
            "exit_code": 2,
            "seconds": 3,
            "failed": True,
        },
        {"kind": "edit", "text": "a.py", "line": 4},
        {"kind": "tool", "text": "calculator", "line": 5, "output": "42"},
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", ["\n", "\r\n"])
def test_a_plain_log_is_read_as_windows_saves_it(tmp_path, encoding, separator):
    lines = [json.dumps(message, ensure_ascii=False) for message in (user("Café"), reply("Olé"))]
    (tmp_path / "log").write_bytes(separator.join(lines).encode(encoding))
    assert [(event.text, event.line) for event in read(tmp_path / "log")] == [("Café", 1), ("Olé", 2)]


def test_what_is_not_a_record_is_passed_over(project):
    (project.root / "log.jsonl").write_bytes(
        b'warning: slow\n\n[1]\nnull\n{"role": 7}\n' + b"[" * 100_000 + b"\n"
    )
    assert [(event.text, event.line) for event in feed(project, [user("\ud83d Hello")]).events()] == [
        ("? Hello", 7)
    ]


def test_a_line_over_the_limit_is_named_and_passed_over(project, monkeypatch):
    monkeypatch.setattr(logs, "MAX_LINE_BYTES", 100)
    with pytest.warns(MohWarning, match=r"log\.jsonl:2 is over the limit"):
        archive = feed(project, [user("One"), user("x" * 300), user("Three")])
    assert [(event.text, event.line) for event in archive.events()] == [("One", 1), ("Three", 3)]


def with_one_value_replaced(value, data):
    if isinstance(value, dict | list) and value and data.draw(st.integers(0, 5)):
        key = data.draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
        value[key] = with_one_value_replaced(value[key], data)
        return value
    return data.draw(st.sampled_from([None, True, -1, 1e999, "", "x", [], [None], {}, {"text": 1}]))


@pytest.mark.parametrize("reader", [log_sources()[agent].reader for agent in STORIES])
@settings(max_examples=20)
@given(data=st.data())
def test_a_record_of_a_new_shape_never_stops_a_reader(reader, data):
    reading = reader()
    for each, line, _ in list(open_log(SAMPLES / STORIES[reader.agent]).records(Position()))[:20]:
        changed = with_one_value_replaced(each, data)
        for event in reading.read(changed, line) if isinstance(changed, dict) else ():
            assert type(event.text) is type(event.output) is str
            json.dumps(event.to_json(), allow_nan=False)
