"""Claude Code's hooks. moh uses none for compaction: they pass a line for the user to the model."""

import os

from moh.clients.dialect import TOOL_EVENTS, Call, HookDialect, Payload
from moh.clients.tool_use import text_at


class ClaudeDialect(HookDialect):
    name = "claude"
    tool_events = TOOL_EVENTS
    shell_tools = ("Bash", "PowerShell", "Monitor")
    listing_tools = ("Glob", "LS")
    settings_files = (".claude/settings.json", ".claude/settings.local.json", "~/.claude/settings.json")
    # A payload's `cwd` follows the agent into a submodule.
    project_variable = "CLAUDE_PROJECT_DIR"
    conversation_variable = "CLAUDE_CODE_SESSION_ID"

    def caller(self, payload: Payload) -> str:
        """Other clients run Claude Code's settings or plugins.

        The environment alone cannot tell, as one client may have been started from another's shell.
        """
        log = text_at(payload, "transcript_path")
        if "cursor_version" in payload:
            return "cursor"
        if os.path.basename(log).startswith("rollout-") or "turn_id" in payload:
            return "codex"
        if "timestamp" not in payload:
            return self.name
        if "permission_mode" in payload and os.environ.get("QWEN_PROJECT_DIR"):
            return "qwen"
        from moh.clients.copilot.hook import is_from_vs_code

        is_in_cli = os.environ.get("COPILOT_CLI") or os.environ.get("COPILOT_PROJECT_DIR")
        return "copilot" if is_in_cli or is_from_vs_code(payload) else self.name

    def ignores(self, payload: Payload) -> bool:
        return payload.get("is_interrupt") is True

    def is_scripted(self, call: Call) -> bool:
        # At the first prompt there is no log yet.
        from moh.clients.claude.speaker import speaker_of

        return speaker_of(os.environ.get("CLAUDE_CODE_ENTRYPOINT", "")) == "script"

    def typed(self, prompt: str) -> str:
        # A finished background task comes through the prompt hook too.
        return "" if prompt.lstrip().startswith("<task-notification>") else prompt


DIALECT = ClaudeDialect()
