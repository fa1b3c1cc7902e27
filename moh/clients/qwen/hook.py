"""Qwen Code's hooks. moh uses none at a sub-agent's start: what it gives there does not reach the model."""

from moh.clients.dialect import TOOL_EVENTS, Call, HookDialect, Payload

_TOOL_EVENTS = {event: moment for event, moment in TOOL_EVENTS.items() if moment != "subagent"}


class QwenDialect(HookDialect):
    name = "qwen"
    tool_events = _TOOL_EVENTS
    shell_tools = ("run_shell_command", "monitor")
    listing_tools = ("glob", "list_directory")
    settings_files = (".qwen/settings.json", "~/.qwen/settings.json")
    project_variable = "QWEN_PROJECT_DIR"
    conversation_variable = "QWEN_CODE_SESSION_ID"

    def read(self, payload: Payload) -> Call | None:
        call = super().read(
            {**payload, "context_window": {"context_window_size": payload.get("context_limit")}}
        )
        if call is None or call.moment == "subagent":
            return None
        # What the start gave is not kept with the conversation, so a resumed one needs it all again.
        return call._replace(source="") if call.source == "resume" else call

    def ignores(self, payload: Payload) -> bool:
        # The prompt's hook is called again after every tool result, with no prompt.
        is_empty = payload.get("hook_event_name") == "UserPromptSubmit" and not payload.get("prompt")
        return is_empty or payload.get("is_interrupt") is True


DIALECT = QwenDialect()
