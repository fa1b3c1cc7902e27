"""The hooks of Copilot, Cursor and Qwen Code, and who is calling Claude Code's."""

import json

import pytest

from moh.agents.faults import read_faults
from moh.agents.sessions import all_sessions
from moh.base.project import Project
from moh.clients.registry import dialect_of
from tests.agents.acting import topic
from tests.conversations.support import append

FACT = "Always use bun instead of npm"
RULE = "From now on, always name feature flags with an ff_ prefix."
FIX = "On `LedgerError: journal table is missing`, run the ledger migration first"
ERROR = "LedgerError: journal table is missing"
TOKEN = "ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"
PATCH = "*** Begin Patch\n*** Update File: gen/a.js\n+x\n*** End Patch"
CURSOR = {"conversation_id": "c1", "cursor_version": "3.1.0", "transcript_path": None}


@pytest.fixture
def shop(new_repo):
    repo = new_repo(topic(FACT, FIX))
    assert repo.moh("enforce", "Use pnpm", "--run", "npm install", "--yes").code == 0
    assert repo.moh("enforce", "gen is generated", "--edit", "gen/**", "--yes").code == 0
    yield repo
    assert read_faults() == []


def hook(repo, client, event, **fields):
    place = {"cwd": str(repo.path), "session_id": "s"}
    if client == "cursor":
        place = {"workspace_roots": [str(repo.path)], **CURSOR}
    named = {"hook_event_name": event} if event else {}
    done = repo.moh("hook", client, stdin=json.dumps({**named, **place, **fields}))
    assert (done.code, done.err) == (0, "")
    return json.loads(done.out or "{}")


@pytest.mark.parametrize(
    ("caller", "fields", "variable"),
    [
        ("claude", {}, "COPILOT_CLI"),  # Started from Copilot's shell.
        ("claude", {"timestamp": "1"}, "CLAUDECODE"),
        ("copilot", {"timestamp": "1"}, "COPILOT_CLI"),
        ("copilot", {"timestamp": "1"}, "COPILOT_PROJECT_DIR"),
        ("copilot", {"timestamp": "1", "hookEventName": "SessionStart"}, "TERM_PROGRAM"),
        ("copilot", {"timestamp": "1", "transcript_path": "/GitHub.copilot-chat/s.jsonl"}, "TERM_PROGRAM"),
        ("qwen", {"timestamp": "1", "permission_mode": "yolo"}, "QWEN_PROJECT_DIR"),
        ("codex", {"transcript_path": "/sessions/rollout-s.jsonl"}, "PLUGIN_ROOT"),
        ("cursor", {**CURSOR, "hook_event_name": "sessionStart"}, "CURSOR_VERSION"),
    ],
)
def test_claudes_hook_answers_and_credits_whoever_runs_it(shop, monkeypatch, caller, fields, variable):
    monkeypatch.setenv(variable, "1")
    answer = hook(shop, "claude", "SessionStart", **fields)
    assert FACT in dialect_of(caller).context_in(answer)
    assert [session.client for session in all_sessions(Project(shop.path))] == [caller]


@pytest.mark.parametrize("client", ["copilot", "qwen"])
def test_a_client_that_drops_the_starts_context_gets_it_again_on_resume(shop, tmp_path, client):
    log = append(tmp_path / "log.jsonl", [{"role": "user", "content": "Hello"}])
    for source in ("startup", "resume"):
        assert FACT in str(hook(shop, client, "SessionStart", source=source, transcript_path=str(log)))


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("Bash", {"command": "npm install"}),
        ("run_in_terminal", {"command": "npm install"}),
        ("Edit", {"path": "gen/a.js", "old_str": "x", "new_str": "y"}),
        ("Write", {"path": "gen/a.js", "file_text": "y"}),
        ("Edit", PATCH),
        ("apply_patch", {"input": PATCH}),
        ("insert_edit_into_file", {"filePath": "gen/a.js", "code": "y"}),
        ("editFiles", {"files": ["gen/a.js"]}),
        ("multi_replace_string_in_file", {"replacements": [{"filePath": "gen/a.js", "newString": "y"}]}),
    ],
)
def test_copilot_is_denied_in_the_shapes_of_both_its_cli_and_vs_code(shop, tool, arguments):
    answer = hook(shop, "copilot", "PreToolUse", tool_name=tool, tool_input=arguments)
    assert answer["permissionDecision"] == answer["hookSpecificOutput"]["permissionDecision"] == "deny"


def test_copilots_payloads_that_name_no_event(shop):
    def call(command):
        return hook(shop, "copilot", "", toolName="bash", toolArgs=json.dumps({"command": command}))

    assert "Use pnpm" in call("npm install")["permissionDecisionReason"]
    assert call("pnpm install") == {}
    assert FACT in hook(shop, "copilot", "", agentName="explore", agent_id="a")["additionalContext"]
    assert hook(shop, "copilot", "") == {}


@pytest.mark.parametrize("code", [0, 3])
def test_a_fact_comes_with_an_error_only_when_the_command_failed(shop, code):
    action = {"tool_input": {"command": "make"}}
    result = {"text_result_for_llm": f"{ERROR}\n<shellId: 0 completed with exit code {code}>"}
    output = json.dumps({"exitCode": code, "stdout": ERROR})
    answers = (
        hook(shop, "copilot", "PostToolUse", tool_name="Bash", tool_result=result, **action),
        hook(shop, "cursor", "postToolUse", tool_name="Shell", tool_output=output, **action),
    )
    assert ["migration" in str(answer) for answer in answers] == [bool(code)] * 2


def test_qwens_empty_prompt_after_a_tool_leaves_no_trace(new_repo, home):
    assert hook(new_repo(topic(FACT)), "qwen", "UserPromptSubmit", prompt="") == {}
    assert not (home / ".moh").exists()


@pytest.mark.parametrize(
    ("event", "fields"),
    [
        ("beforeShellExecution", {"command": "npm install"}),
        ("preToolUse", {"tool_name": "Write", "tool_input": {"path": "gen/a.js", "contents": "x"}}),
        ("preToolUse", {"tool_name": "Delete", "tool_input": {"file_path": "gen/a.js"}}),
    ],
)
def test_cursor_is_denied(shop, event, fields):
    answer = hook(shop, "cursor", event, **fields)
    assert answer["permission"] == "deny"
    assert answer["agent_message"]


def test_cursor_gets_memory_again_with_the_first_result_after_a_compaction(shop):
    read = {"tool_name": "Read", "tool_input": {"file_path": "a.js"}}
    hook(shop, "cursor", "sessionStart")
    hook(shop, "cursor", "beforeSubmitPrompt", prompt="Fix the cart total")
    assert hook(shop, "cursor", "preCompact") == {}
    context = hook(shop, "cursor", "postToolUse", **read)["additional_context"]
    assert FACT in context
    assert "Fix the cart total" in context
    assert hook(shop, "cursor", "postToolUse", **read) == {}


def test_a_prompt_gets_hits_in_copilots_cli_and_uses_up_none_in_vs_code(shop):
    asked = {"prompt": f"Why do I get {ERROR}?"}
    assert (
        hook(shop, "copilot", "UserPromptSubmit", transcript_path="/GitHub.copilot-chat/s.jsonl", **asked)
        == {}
    )
    assert "migration" in hook(shop, "copilot", "UserPromptSubmit", **asked)["additionalContext"]


def test_cursors_prompt_uses_up_no_fact(shop):
    assert hook(shop, "cursor", "beforeSubmitPrompt", prompt=f"Why do I get {ERROR}?") == {}
    failure = {"tool_name": "Shell", "tool_input": {"command": "make"}, "error_message": ERROR}
    assert "migration" in hook(shop, "cursor", "postToolUseFailure", **failure)["additional_context"]


@pytest.mark.parametrize("has_transcript", [False, True])
def test_cursors_turn_is_archived_once_and_captured_with_or_without_its_transcript(
    shop, home, tmp_path, has_transcript
):
    hook(shop, "cursor", "beforeSubmitPrompt", prompt=RULE)
    hook(shop, "cursor", "afterAgentResponse", text=f"I used {TOKEN}")
    said = [{"role": "user", "message": {"content": f"<user_query>{RULE}</user_query>"}}]
    log = str(append(tmp_path / "c1.jsonl", said)) if has_transcript else None
    assert hook(shop, "cursor", "stop", transcript_path=log) == {}
    assert "ff_" in str(shop.facts())
    [conversation] = shop.json("log")["conversations"]
    assert (conversation["id"], conversation["agent"], conversation["turns"]) == ("c1", "cursor", 1)
    journals = [path.read_text() for path in home.glob(".moh/journals/*")]
    assert ["I used" in text and TOKEN not in text for text in journals] == [True] * (not has_transcript)


@pytest.mark.parametrize("kind", ["--private", "--global", "--suggest"])
def test_a_purge_reaches_cursors_journal_and_the_conversation_goes_on(shop, home, kind, monkeypatch):
    words = 'The "Zürich" vault opens with the quokka phrase'
    with monkeypatch.context() as terminal:
        terminal.setattr("moh.cli.commands.remember.is_interactive", lambda: True)
        saved = shop.json("remember", words, kind)
    hook(shop, "cursor", "beforeSubmitPrompt", prompt="What opens it?")
    hook(shop, "cursor", "afterAgentResponse", text=f"I read that {words.lower()}.")
    hook(shop, "cursor", "stop")
    hook(shop, "cursor", "beforeSubmitPrompt", prompt=f"Is it so that {words}?")
    assert shop.moh("forget", saved["fact"]["id"], "--purge", "--yes").code == 0
    hook(shop, "cursor", "stop")
    assert [path for path in home.rglob("*") if path.is_file() and b"quokka" in path.read_bytes()] == []
    assert [each["turns"] for each in shop.json("log")["conversations"]] == [2]


@pytest.mark.parametrize(
    ("client", "file"), [("cursor", ".cursor/hooks.json"), ("copilot", ".github/hooks/moh.json")]
)
def test_a_hook_file_keeps_the_users_entries_through_init_and_uninstall(new_repo, client, file):
    own = '{\n  "version": 1,\n  "hooks": {\n    "stop": [{ "command": "./notify.sh" }]\n  }\n}\n'
    repo = new_repo({file: own})
    assert repo.moh("init", "--no-git-hook", "--agent", client).code == 0
    wired = repo.read(file)
    assert "./notify.sh" in wired
    assert f"moh hook {client}" in wired
    repo.moh("init", "--no-git-hook")
    assert repo.read(file) == wired
    repo.moh("uninstall")
    assert repo.read(file) == own


def test_new_hook_files_have_a_version_and_go_whole(repo):
    repo.moh("init", "--no-git-hook", "--mcp", "--agent", "copilot,cursor,qwen")
    assert json.loads(repo.read(".qwen/settings.json"))["$version"] == 4
    assert json.loads(repo.read(".cursor/hooks.json"))["version"] == 1
    repo.moh("uninstall")
    assert not any((repo.path / folder).exists() for folder in (".github", ".cursor", ".qwen"))


def test_doctor_credits_a_client_that_came_through_anothers_hooks(shop):
    hook(shop, "claude", "sessionStart", **CURSOR)
    checks = json.loads(shop.moh("doctor", "--json").out)["checks"]
    assert [check["subject"] for check in checks if "last called" in check["message"]] == ["Cursor"]


def test_doctor_proves_each_new_client_and_sees_hooks_that_are_turned_off(repo):
    assert repo.moh("init", "--no-git-hook", "--agent=copilot, Cursor,", "--agent=qwen,cursor").code == 0
    for file in (".qwen/settings.json", ".github/hooks/moh.json"):
        repo.write({file: json.dumps(json.loads(repo.read(file)) | {"disableAllHooks": True})})
    checks = json.loads(repo.moh("doctor", "--json").out)["checks"]
    for title, count in (("Copilot", 1), ("Cursor", 0), ("Qwen Code", 1)):
        said = [check["message"] for check in checks if check["subject"] == title]
        assert any("hooks ran and answered" in message for message in said), said
        assert sum("disableAllHooks" in message for message in said) == count
