"""Codex's hooks. Its terminal never says that a conversation has closed; the next start sees to that."""

from collections.abc import Mapping

from moh.clients.dialect import HookDialect, Moment, Payload
from moh.clients.tool_use import text_at

_TOOL_EVENTS: Mapping[str, Moment] = {
    "PreToolUse": "before",
    "PostToolUse": "after",
    "SubagentStart": "subagent",
}


class CodexDialect(HookDialect):
    name = "codex"
    tool_events = _TOOL_EVENTS
    settings_files = (".codex/hooks.json", "~/.codex/hooks.json")
    merges_equal_hooks = False
    tells_failures = False
    conversation_variable = "CODEX_THREAD_ID"

    def error_in(self, payload: Payload) -> str:
        # Codex gives a command's output, and not its exit code.
        return text_at(payload, "tool_response") if payload.get("tool_name") in self.shell_tools else ""


DIALECT = CodexDialect()
