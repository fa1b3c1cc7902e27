"""opencode's hooks, which moh's own plugin calls in the words that the other clients use."""

from collections.abc import Mapping

from moh.clients.dialect import HookDialect, Moment, Payload
from moh.clients.tool_use import text_at

_EVENTS: Mapping[str, Moment] = {"SessionStart": "start", "UserPromptSubmit": "prompt", "Stop": "turn"}
_TOOL_EVENTS: Mapping[str, Moment] = {
    "PreToolUse": "before",
    "PostToolUse": "after",
    "SubagentStart": "subagent",
}


class OpencodeDialect(HookDialect):
    name = "opencode"
    events = _EVENTS
    tool_events = _TOOL_EVENTS
    shell_tools = ("bash",)
    listing_tools = ("glob", "list")

    def error_in(self, payload: Payload) -> str:
        response = payload.get("tool_response")
        failed = isinstance(response, dict) and response.get("exit")
        return text_at(response, "output") if failed else ""


DIALECT = OpencodeDialect()
