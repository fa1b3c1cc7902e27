"""Gemini CLI's hooks."""

from collections.abc import Mapping

from moh.clients.dialect import Call, HookDialect, Moment, Payload
from moh.clients.tool_use import text_at

_EVENTS: Mapping[str, Moment] = {
    "SessionStart": "start",
    "BeforeAgent": "prompt",
    "AfterAgent": "turn",
    "SessionEnd": "close",
}
_TOOL_EVENTS: Mapping[str, Moment] = {"BeforeTool": "before", "AfterTool": "after"}


class GeminiDialect(HookDialect):
    name = "gemini"
    events = _EVENTS
    tool_events = _TOOL_EVENTS
    shell_tools = ("run_shell_command",)
    listing_tools = ("glob", "list_directory")
    delegating_tools = ("invoke_agent",)
    settings_files = (".gemini/settings.json", "~/.gemini/settings.json")
    # Context given at the start makes `--resume` drop the first turn, and stops a /command from expanding.
    takes_context_at_start = False
    # PreCompress fires before every request, and no event follows a real compaction.
    announces_compaction = False
    # The reason for which a hook sends the model back looks like a prompt, there and in the log.
    logs_hooks_as_user = True

    def ignores(self, payload: Payload) -> bool:
        # Context is lost when a tool returns an error. A command that fails does not return one.
        response = payload.get("tool_response")
        return isinstance(response, dict) and bool(response.get("error"))

    def error_in(self, payload: Payload) -> str:
        output = text_at(payload.get("tool_response"), "llmContent")
        # The exit code is among the last lines, unless it is 0.
        failed = payload.get("tool_name") in self.shell_tools and "\nExit Code: " in output[-200:]
        return output if failed else ""

    def denying(self, call: Call, reason: str) -> dict[str, object]:
        return {"decision": "deny", "reason": reason}

    def typed(self, prompt: str) -> str:
        # Context from other hooks is glued in front of the prompt.
        return prompt.rpartition("</hook_context>")[2]


DIALECT = GeminiDialect()
