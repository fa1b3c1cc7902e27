"""Claude Code's hooks. moh uses none for compaction: they pass a line for the user to the model."""

import os
from collections.abc import Mapping

from moh.clients.dialect import Call, HookDialect, Moment, Payload

_TOOL_EVENTS: Mapping[str, Moment] = {
    "PreToolUse": "before",
    "PostToolUse": "after",
    "PostToolUseFailure": "after",
    "SubagentStart": "subagent",
}


class ClaudeDialect(HookDialect):
    name = "claude"
    tool_events = _TOOL_EVENTS
    shell_tools = ("Bash", "PowerShell")
    listing_tools = ("Glob", "LS")
    # A payload's `cwd` follows the agent into a submodule.
    project_variable = "CLAUDE_PROJECT_DIR"
    conversation_variable = "CLAUDE_CODE_SESSION_ID"

    def ignores(self, payload: Payload) -> bool:
        # Cursor runs these hooks too, and expects other answers.
        return "cursor_version" in payload or payload.get("is_interrupt") is True

    def is_scripted(self, call: Call) -> bool:
        # At the first prompt there is no log yet.
        from moh.clients.claude.log import speaker_of

        return speaker_of(os.environ.get("CLAUDE_CODE_ENTRYPOINT", "")) == "script"

    def typed(self, prompt: str) -> str:
        # A finished background task comes through the prompt hook too.
        return "" if prompt.lstrip().startswith("<task-notification>") else prompt


DIALECT = ClaudeDialect()
