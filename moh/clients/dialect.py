"""How moh reads a hook's payload and writes its answer. A client overrides what it does differently."""

from collections.abc import Mapping

from moh.base.hints import Any, Literal, NamedTuple
from moh.clients.tool_use import ToolUse, file_use, shell_use, text_at

Moment = Literal["start", "prompt", "aside", "turn", "close", "subagent", "before", "after"]
"""At an aside, moh only takes note of something."""

MAX_CONTEXT_BYTES = 8900
"""Claude Code and Codex cut injected text at 10,000."""

PLUGIN_FLAG = "--plugin"
"""Marks a hook that is installed for every project, and so must pass over those that do not use moh."""

Payload = Mapping[str, Any]

TOOL_EVENTS: Mapping[str, Moment] = {
    "PreToolUse": "before",
    "PostToolUse": "after",
    "PostToolUseFailure": "after",
    "SubagentStart": "subagent",
}
"""Claude Code's names, which other clients have taken up."""


class Call(NamedTuple):
    """A hook's payload, in terms that hold for every client."""

    event: str
    moment: Moment
    conversation: str
    folder: str
    log: str
    prompt: str
    """Only what a person typed."""
    source: str
    """Why a conversation starts: startup, resume, clear or compact."""
    window: int | None
    continued: bool
    """Whether some hook sent the model back to work in this turn."""
    agent: str = ""
    """The sub-agent that is starting or acting, if it is one."""
    tool: ToolUse | None = None
    """Set before and after a tool call."""


class Answer(NamedTuple):
    """What moh has to say to a call, in terms that hold for every client."""

    for_model: str = ""
    for_user: str = ""
    denial: str = ""
    """Why the tool call must not run. No answer allows one: that would skip the user's own permissions."""


class HookDialect:
    """One client's hooks. The defaults are the events, keys and answers that most clients share."""

    name: str
    """The client's folder, and the argument of `moh hook`."""
    events: Mapping[str, Moment] = {
        "SessionStart": "start",
        "UserPromptSubmit": "prompt",
        "Stop": "turn",
        "SessionEnd": "close",
    }
    tool_events: Mapping[str, Moment] = {}
    """The events around a tool call, and the one at a sub-agent's start."""
    shell_tools: tuple[str, ...] = ("Bash",)
    listing_tools: tuple[str, ...] = ()
    """The tools that take a path and show only names."""
    delegating_tools: tuple[str, ...] = ()
    """The tools that run a sub-agent whose own calls are not marked as such."""
    keys: Mapping[str, str] = {
        "event": "hook_event_name",
        "conversation": "session_id",
        "folder": "cwd",
        "log": "transcript_path",
        "prompt": "prompt",
        "source": "source",
    }
    """Where a payload has each text field of `Call`."""

    settings_files: tuple[str, ...] = ()
    """The files that may each hold a copy of the hooks, from the project's root or from `~`."""
    merges_equal_hooks = True
    """Whether a command that is in several of the files runs once."""

    takes_context_at_start = True
    takes_context_at_prompt = True
    announces_compaction = True
    logs_hooks_as_user = False
    tells_failures = True
    """Whether a payload says that a command failed, and not only what it printed."""
    project_variable = ""
    """The environment variable that tells a hook in which folder the conversation began."""
    conversation_variable = ""
    """The environment variable that tells the agent's commands which conversation runs them."""

    def caller(self, payload: Payload) -> str:
        """The name of the client that is running this one's hook."""
        return self.name

    def read(self, payload: Payload) -> Call | None:
        """Turn a payload into a call. None for one that is not moh's business."""

        def text(field: str) -> str:
            return text_at(payload, self.keys[field])

        event, folder, agent = text("event"), text("folder") or ".", text_at(payload, "agent_id")
        # A sub-agent's words are no person's, so only what it does is moh's business.
        moment = self.tool_events.get(event) or (None if agent else self.events.get(event))
        if agent and text("source") == "compact":
            moment = "subagent"  # Its window starts anew.
        if moment is None or self.ignores(payload):
            return None
        return Call(
            event=event,
            moment=moment,
            conversation=text("conversation"),
            folder=folder,
            log=text("log"),
            prompt=self.typed(text("prompt")).strip(),
            source=text("source"),
            window=_window_in(payload),
            continued=payload.get("stop_hook_active") is True,
            agent=agent,
            tool=self.tool_in(payload, folder) if moment in ("before", "after") else None,
        )

    def tool_in(self, payload: Payload, folder: str) -> ToolUse:
        """Read what a tool call does."""
        name, arguments = text_at(payload, "tool_name"), payload.get("tool_input")
        if name in self.listing_tools or not isinstance(arguments, dict):
            arguments = {}
        read = shell_use if name in self.shell_tools else file_use
        return read(name, arguments, folder)._replace(error=self.error_in(payload))

    def error_in(self, payload: Payload) -> str:
        """What a tool call printed, if it failed."""
        return text_at(payload, "error")

    def ignores(self, payload: Payload) -> bool:
        """Whether to leave a call unanswered."""
        return False

    def with_log(self, call: Call, payload: Payload) -> Call:
        """Complete a call that is not a tool's, for a client whose log moh has to keep itself."""
        return call

    def follows_compaction(self, call: Call) -> bool:
        """Whether a tool's result is the first chance to make up for a compaction. True once for each."""
        return False

    def is_scripted(self, call: Call) -> bool:
        """Whether a script gives this conversation's prompts. It loads the log readers, so ask last."""
        from pathlib import Path

        from moh.clients.logs import open_log

        path = Path(call.log)
        log = open_log(path, call.conversation, self.name) if path.is_file() else None
        return log is not None and log.origin.speaker == "script"

    def typed(self, prompt: str) -> str:
        """The part of a prompt that a person typed."""
        return prompt

    def write(self, call: Call, answer: Answer) -> dict[str, object]:
        """Turn an answer into the JSON to print, if any. An unknown key can make a client discard it all."""
        fields: dict[str, object] = {}
        if answer.for_user:
            fields["systemMessage"] = answer.for_user
        if answer.denial:
            fields |= self.denying(call, answer.denial)
        elif answer.for_model:
            fields["hookSpecificOutput"] = {
                "hookEventName": call.event,
                "additionalContext": answer.for_model,
            }
        return fields

    def denying(self, call: Call, reason: str) -> dict[str, object]:
        """The JSON that stops a tool call, and tells the model why."""
        decision = {"permissionDecision": "deny", "permissionDecisionReason": reason}
        return {"hookSpecificOutput": {"hookEventName": call.event, **decision}}

    def sample_payload(self, **fields: str) -> Payload:
        """What the client would send for these fields of `Call`. `moh doctor` plays the client with it."""
        return {self.keys[field]: value for field, value in fields.items()}

    def sample_action(self, command: str, agent: str) -> Payload:
        """What the client would add to that when a sub-agent runs a command."""
        return {"tool_name": self.shell_tools[0], "tool_input": {"command": command}, "agent_id": agent}

    def context_in(self, written: Payload) -> str:
        """What the client would give its model from the JSON that `write` made."""
        return str(written.get("hookSpecificOutput", {}).get("additionalContext", ""))


def _window_in(payload: Payload) -> int | None:
    match payload.get("context_window"):
        case {"context_window_size": size} if type(size) is int and size > 0:
            return size
    return None
