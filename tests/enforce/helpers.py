"""Rules in a repository, and an agent's calls against them."""

import json

from tests.support import Repo


def enforce(repo: Repo, *rule: str) -> dict:
    return repo.json("enforce", *rule, "--yes")["rule"]


def denial(repo: Repo, tool: str, client: str = "claude", cwd: str = "", **tool_input: object) -> str | None:
    """The reason for which `moh hook` stops a call."""
    payload = {
        "session_id": "talk",
        "cwd": str(repo.path / cwd),
        "hook_event_name": "BeforeTool" if client == "gemini" else "PreToolUse",
        "tool_name": tool,
        "tool_input": tool_input,
    }
    done = repo.moh("hook", client, stdin=json.dumps(payload))
    assert (done.code, done.err) == (0, "")
    if not done.out:
        return None
    answer = json.loads(done.out)
    if client == "gemini":
        assert answer["decision"] == "deny"
        return answer["reason"]
    assert answer["hookSpecificOutput"]["permissionDecision"] == "deny"
    return answer["hookSpecificOutput"]["permissionDecisionReason"]
