"""Cursor's hooks, as its docs describe them. It takes no context with a prompt or for a sub-agent."""

import os
from collections.abc import Mapping
from contextlib import suppress

from moh.base.digest import conversation_key
from moh.base.locate import moh_folder
from moh.base.quick_json import parse_json
from moh.clients.dialect import Answer, Call, HookDialect, Moment, Payload
from moh.clients.tool_use import FileEdit, ToolUse, shell_use, text_at

_EVENTS: Mapping[str, Moment] = {
    "sessionStart": "start",
    "beforeSubmitPrompt": "prompt",
    "afterAgentResponse": "aside",
    "preCompact": "aside",
    "stop": "turn",
    "sessionEnd": "close",
}
_TOOL_EVENTS: Mapping[str, Moment] = {
    "beforeShellExecution": "before",
    "preToolUse": "before",
    "postToolUse": "after",
    "postToolUseFailure": "after",
}
_KEYS = {**HookDialect.keys, "conversation": "conversation_id"}


class CursorDialect(HookDialect):
    name = "cursor"
    events = _EVENTS
    tool_events = _TOOL_EVENTS
    keys = _KEYS
    shell_tools = ("Shell",)
    listing_tools = ("Glob", "LS")
    takes_context_at_prompt = False
    merges_equal_hooks = False
    project_variable = "CURSOR_PROJECT_DIR"

    def read(self, payload: Payload) -> Call | None:
        roots = payload.get("workspace_roots")
        folder = text_at(payload, "cwd") or (roots[0] if isinstance(roots, list) and roots else "")
        return super().read({**payload, "cwd": folder})

    def ignores(self, payload: Payload) -> bool:
        return payload.get("is_interrupt") is True or payload.get("failure_type") == "permission_denied"

    def tool_in(self, payload: Payload, folder: str) -> ToolUse:
        if payload["hook_event_name"] == "beforeShellExecution":
            return shell_use("Shell", payload, folder)
        use = super().tool_in(payload, folder)
        return use._replace(reads=(), edits=tuple(map(FileEdit, use.reads))) if use.name == "Delete" else use

    def error_in(self, payload: Payload) -> str:
        if payload.get("tool_name") in self.shell_tools and (output := text_at(payload, "tool_output")):
            with suppress(AttributeError, ValueError, RecursionError):
                result = parse_json(output)
                printed = (text_at(result, stream) for stream in ("output", "stdout", "stderr"))
                return "\n".join(filter(None, printed)) if result.get("exitCode") else ""
        return text_at(payload, "error_message")

    def with_log(self, call: Call, payload: Payload) -> Call:
        from moh.clients.cursor.journal import log_for, mark

        if call.event == "preCompact":
            mark(_own_file(call, ".compacted"))
        log = log_for(call, text_at(payload, "text"), _own_file(call, ".jsonl"))
        # Without the prompt, no fact is counted as given that the model never gets.
        return call._replace(log=log, prompt="")

    def follows_compaction(self, call: Call) -> bool:
        try:
            os.remove(_own_file(call, ".compacted"))
        except OSError:
            return False
        return True

    def write(self, call: Call, answer: Answer) -> dict[str, object]:
        if answer.denial:
            return {"permission": "deny", "agent_message": answer.denial, "user_message": answer.denial}
        return {"additional_context": answer.for_model} if answer.for_model else {}

    def sample_action(self, command: str, agent: str) -> Payload:
        return {**super().sample_action(command, agent), "command": command}

    def context_in(self, written: Payload) -> str:
        return text_at(written, "additional_context")


def journals_folder() -> str:
    return os.path.join(moh_folder(), "journals")


def _own_file(call: Call, suffix: str) -> str:
    return os.path.join(journals_folder(), conversation_key("cursor", call.conversation) + suffix)


DIALECT = CursorDialect()
