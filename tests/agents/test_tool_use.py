"""Each client's tool calls, as it really sent them, read in the same terms."""

import json

import pytest

from moh.clients.dialect import Answer
from moh.clients.registry import dialect_of
from moh.clients.tool_use import FileEdit
from tests.agents.replay import SAMPLES

PAYLOADS = json.loads((SAMPLES / "tool-payloads.json").read_text())
CART = "/home/dev/shop/src/cart.js"


def captured(client, name):
    return dialect_of(client).read(PAYLOADS[client][name])


def used(client, tool, arguments, **fields):
    event = "AfterTool" if client == "gemini" else "PostToolUse"
    payload = {"hook_event_name": event, "cwd": "/shop", "tool_name": tool, "tool_input": arguments}
    return dialect_of(client).read(payload | fields).tool


@pytest.mark.parametrize(
    ("client", "name"), [("claude", "PreToolUse-Read"), ("gemini", "AfterTool-read_file")]
)
def test_a_read_names_its_file(client, name):
    use = captured(client, name).tool
    assert (use.reads, use.edits, use.command, use.error) == ((CART,), (), "", "")


@pytest.mark.parametrize(
    ("client", "name"),
    [("claude", "PreToolUse-Edit"), ("codex", "PreToolUse-apply_patch"), ("gemini", "BeforeTool-replace")],
)
def test_an_edit_names_its_file_and_what_it_adds(client, name):
    call = captured(client, name)
    (edit,) = call.tool.edits
    assert (call.moment, edit.path, call.tool.command) == ("before", CART, "")
    assert "sum + item.price" in edit.added
    assert "sum - item.price" not in edit.added


@pytest.mark.parametrize(
    ("client", "name"),
    [
        ("claude", "PostToolUseFailure-Bash-failed"),
        ("codex", "PostToolUse-Bash-failed"),
        ("gemini", "AfterTool-run_shell_command-failed"),
    ],
)
def test_a_failure_has_its_command_and_error(client, name):
    call = captured(client, name)
    assert (call.moment, call.tool.command) == ("after", "npm test")
    assert "expected 5, got -5" in call.tool.error


def test_a_command_that_works_has_no_error():
    assert not captured("claude", "PostToolUse-Bash").tool.error
    assert not captured("gemini", "AfterTool-run_shell_command").tool.error
    for code, error in ((0, ""), (1, "FAIL")):
        response = {"output": "FAIL", "exit": code}
        assert used("opencode", "bash", {"command": "make"}, tool_response=response).error == error


def test_no_answer_is_spent_where_gemini_would_lose_it():
    assert captured("gemini", "AfterTool-read_file-failed") is None


@pytest.mark.parametrize("client", ["claude", "codex"])
def test_a_sub_agent_is_told_apart(client):
    start, acting = captured(client, "SubagentStart"), captured(client, "PreToolUse-Bash-in-subagent")
    assert (start.moment, start.tool) == ("subagent", None)
    assert start.agent == acting.agent != ""


def test_every_kind_of_edit_tool():
    changes = [{"old_string": "a\nb", "new_string": "a\nc"}, {"old_string": "d", "new_string": ""}]
    several = used("claude", "MultiEdit", {"file_path": "x.py", "edits": changes}).edits
    assert [(edit.path, edit.added) for edit in several] == [("/shop/x.py", "c"), ("/shop/x.py", "")]
    cell = used("claude", "NotebookEdit", {"notebook_path": "/shop/n.ipynb", "new_source": "go()"})
    assert cell.edits == (FileEdit("/shop/n.ipynb", "go()"),)
    whole = used("opencode", "write", {"filePath": "a/../y.py", "content": "new"})
    assert whole.edits == (FileEdit("/shop/y.py", "new", is_whole=True),)


def test_a_patch_adds_moves_and_deletes():
    patch = (
        "*** Begin Patch\n*** Add File: a.py\n+one\n+*** Add File: text\n*** Delete File: b.py\n"
        "*** Update File: c.py\n*** Move to: d.py\n@@\n same\n-old\n+two\n*** End Patch"
    )
    expected = [("a.py", "one\n*** Add File: text"), ("b.py", ""), ("c.py", ""), ("d.py", "two")]
    for use in (
        used("opencode", "apply_patch", {"patchText": patch}),
        used("codex", "Bash", {"command": f"apply_patch <<'EOF'\n{patch}\nEOF"}),
    ):
        assert [(edit.path.removeprefix("/shop/"), edit.added) for edit in use.edits] == expected


def test_other_tools_are_read_by_their_arguments():
    assert used("claude", "mcp__files__read_all", {"paths": ["a", 1, "b"]}).reads == ("/shop/a", "/shop/b")
    assert used("gemini", "run_shell_command", {"command": "ls", "dir_path": "web"}).folder == "/shop/web"
    assert not used("claude", "mcp__db__run", {"command": "drop"}).command
    assert not used("claude", "Glob", {"path": "/shop/web"}).reads
    assert not used("claude", "Read", "not an object").reads


def test_a_denial_has_each_clients_shape():
    def written(client, name, answer):
        return dialect_of(client).write(captured(client, name), answer)

    nested = {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": "No"}
    assert written("codex", "PreToolUse-Bash", Answer(denial="No")) == {"hookSpecificOutput": nested}
    assert written("gemini", "BeforeTool-replace", Answer(denial="No")) == {
        "decision": "deny",
        "reason": "No",
    }
    assert written("claude", "PreToolUse-Bash", Answer()) == {}
