"""The opencode plugin under Node, with a script in moh's place that keeps what it is sent."""

import json
import os
import shutil

import pytest

from moh.base.templates import template

NODE = shutil.which("node")
pytestmark = pytest.mark.skipif(not NODE, reason="needs Node")

PRELUDE = """
const { Moh } = await import("./plugin.mjs");
const hooks = await Moh({ client: {}, directory: "/shop" });
const created = (id, parentID) =>
  hooks.event({ event: { type: "session.created", properties: { info: { id, parentID } } } });
const before = (tool) => hooks["tool.execute.before"]({ tool, sessionID: "top" }, { args: {} });
const after = async (tool, result, sessionID = "top") => {
  await hooks["tool.execute.after"]({ tool, sessionID, args: { command: "make" } }, result);
  console.log(JSON.stringify(result));
};
"""


@pytest.fixture
def play(repo, home):
    """Runs a script against the plugin, with moh off the PATH. Gives its lines, and the payloads."""

    def play(script, answer=None):
        sent = home / "sent"
        sent.touch()
        if answer is not None:
            moh = home / ".local/bin/moh"
            moh.parent.mkdir(parents=True)
            printed = json.dumps({"hookSpecificOutput": answer})
            moh.write_text(f"#!/bin/sh\n(cat; echo) >> ~/sent\necho '{printed}'")
            moh.chmod(0o755)
        repo.write({"plugin.mjs": template("agents/opencode.js"), "play.mjs": PRELUDE + script})
        done = repo.run("env", f"PATH={os.defpath}", NODE, "play.mjs")
        assert (done.code, done.err) == (0, "")
        return done.out.splitlines(), [json.loads(line) for line in sent.read_text().splitlines()]

    return play


def test_context_is_appended_to_a_result_of_either_shape(play):
    script = """
        await after("bash", { output: "Boom", metadata: { exit: 2 } });
        await after("files_read", { content: [] });
        await after("todowrite", { output: "Done" });
    """
    lines, [failed, _] = play(script, {"additionalContext": "A fact"})
    shell, mcp, spared = map(json.loads, lines)
    assert (shell["output"], spared["output"]) == ("Boom\n\nA fact", "Done")
    assert mcp["content"] == [{"type": "text", "text": "A fact"}]
    assert (failed["tool_input"], failed["tool_response"]) == (
        {"command": "make"},
        {"output": "Boom", "exit": 2},
    )


def test_a_denial_is_thrown_with_its_reason_and_a_read_is_not_asked_about(play):
    script = 'await before("read"); await before("bash").catch((error) => console.log(error.message));'
    lines, sent = play(script, {"permissionDecision": "deny", "permissionDecisionReason": "Use pnpm"})
    assert (lines, [payload["tool_name"] for payload in sent]) == (["Use pnpm"], ["bash"])


def test_a_sub_agent_works_for_the_top_conversation_and_its_words_are_no_prompt(play):
    script = """
        await created("child", "top");
        await created("grandchild", "child");
        const sessionID = "grandchild", system = [];
        await hooks["chat.message"]({ sessionID }, { parts: [{ type: "text", text: "Always do this" }] });
        await hooks["experimental.chat.system.transform"]({ sessionID }, { system });
        console.log(system.join());
        await after("read", { output: "" }, sessionID);
        await hooks.event({ event: { type: "session.idle", properties: { sessionID } } });
    """
    lines, sent = play(script, {"additionalContext": "The rules"})
    assert lines[0] == "The rules"
    assert [payload["hook_event_name"] for payload in sent] == ["SubagentStart", "PostToolUse"]
    assert {(payload["session_id"], payload["agent_id"]) for payload in sent} == {("top", "grandchild")}


def test_without_moh_a_call_goes_on_untouched(play):
    assert play('await before("bash"); await after("bash", { output: "Hi" });') == (['{"output":"Hi"}'], [])
