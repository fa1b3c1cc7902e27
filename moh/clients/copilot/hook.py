"""Copilot's hooks. The CLI and the cloud agent share one runtime, and VS Code may use another."""

import os
from collections.abc import Mapping
from contextlib import suppress

from moh.base.quick_json import parse_json
from moh.clients.dialect import TOOL_EVENTS, Answer, Call, HookDialect, Payload
from moh.clients.tool_use import FileEdit, ToolUse, file_use, text_at

_SPELLINGS = {
    "hookEventName": "hook_event_name",
    "sessionId": "session_id",
    "transcriptPath": "transcript_path",
    "toolName": "tool_name",
    "toolArgs": "tool_input",
    "toolResult": "tool_result",
}
# Some payloads do not name their event. The first of these fields that one has tells it.
_TELLING_FIELDS = {
    "toolResult": "PostToolUse",
    "error": "PostToolUseFailure",
    "toolName": "PreToolUse",
    "stopReason": "Stop",
    "agentName": "SubagentStart",
    "prompt": "UserPromptSubmit",
    "source": "SessionStart",
    "reason": "SessionEnd",
}
# What the start gave is not kept with the conversation, so a resumed one needs it all again.
_SOURCES = {"new": "startup", "resume": ""}


class CopilotDialect(HookDialect):
    name = "copilot"
    tells_failures = False
    tool_events = TOOL_EVENTS
    shell_tools = ("Bash", "PowerShell", "bash", "powershell", "run_in_terminal", "runTerminalCommand")
    listing_tools = ("Glob", "glob", "list_dir", "file_search")
    announces_compaction = False
    merges_equal_hooks = False
    project_variable = "COPILOT_PROJECT_DIR"
    conversation_variable = "COPILOT_AGENT_SESSION_ID"

    def read(self, payload: Payload) -> Call | None:
        event = next((event for field, event in _TELLING_FIELDS.items() if field in payload), "")
        fields = {_SPELLINGS.get(key, key): value for key, value in payload.items()}
        call = super().read({"hook_event_name": event, **fields})
        if call is None:
            return None
        # A sub-agent's calls come under an ID of its own.
        conversation = text_at(fields, "parent_agent_id") or call.conversation
        log = call.log
        if conversation and not log and os.environ.get("COPILOT_CLI"):  # It names the log only after a turn.
            log = os.path.join(sessions_folder(), os.path.basename(conversation), "events.jsonl")
        source = _SOURCES.get(call.source, call.source)
        # VS Code takes no context with a prompt, so no fact may be counted as given there.
        prompt = "" if is_from_vs_code(payload) else call.prompt
        return call._replace(conversation=conversation, log=log, source=source, prompt=prompt)

    def tool_in(self, payload: Payload, folder: str) -> ToolUse:
        arguments = _arguments(payload.get("tool_input"))
        use = super().tool_in({**payload, "tool_input": arguments}, folder)
        edits = list(use.edits)
        # VS Code changes several files in one call.
        if isinstance(replacements := arguments.get("replacements"), list):
            for change in replacements:
                edits += file_use(use.name, _arguments(change), folder).edits
        if use.name == "insert_edit_into_file":
            edits += (FileEdit(path, text_at(arguments, "code")) for path in use.reads)
        if use.name == "editFiles":
            named = file_use(use.name, {"paths": arguments.get("files")}, folder)
            edits += map(FileEdit, named.reads)
        return use._replace(edits=tuple(edits))

    def error_in(self, payload: Payload) -> str:
        if payload.get("tool_name") not in self.shell_tools:
            return text_at(payload, "error")
        output = text_at(payload.get("tool_result"), "text_result_for_llm", "textResultForLlm")
        _, has_code, code = output[-100:].rpartition("with exit code ")
        failed = has_code and not code.startswith("0")
        return output if failed else text_at(payload, "error", "tool_response")  # VS Code gives no code.

    def write(self, call: Call, answer: Answer) -> dict[str, object]:
        """Answer twice over: VS Code reads the nested fields, and the CLI those at the top."""
        fields = super().write(call, answer)
        if isinstance(nested := fields.get("hookSpecificOutput"), dict):
            fields |= {key: value for key, value in nested.items() if key != "hookEventName"}
        return fields

    def context_in(self, written: Payload) -> str:
        return text_at(written, "additionalContext")


def is_from_vs_code(payload: Payload) -> bool:
    return "hookEventName" in payload or "copilot-chat" in text_at(payload, "transcript_path").lower()


def sessions_folder() -> str:
    return os.path.join(os.environ.get("COPILOT_HOME") or os.path.expanduser("~/.copilot"), "session-state")


def _arguments(given: object) -> Mapping[str, object]:
    """A tool's arguments, which may come as JSON in a string, or as a bare patch."""
    if isinstance(given, str):
        patch, given = given, None
        with suppress(ValueError, RecursionError):
            given = parse_json(patch)
        return given if isinstance(given, dict) else {"patch": patch}
    return given if isinstance(given, dict) else {}


DIALECT = CopilotDialect()
