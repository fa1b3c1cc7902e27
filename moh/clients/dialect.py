"""How moh reads a hook's payload and writes its answer. A client overrides what it does differently."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

Moment = Literal["start", "prompt", "turn", "close"]

MAX_CONTEXT_BYTES = 8900
"""Claude Code and Codex cut injected text at 10,000."""

Payload = Mapping[str, Any]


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


class Answer(NamedTuple):
    """What moh has to say to a call, in terms that hold for every client."""

    for_model: str = ""
    for_user: str = ""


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
    keys: Mapping[str, str] = {
        "event": "hook_event_name",
        "conversation": "session_id",
        "folder": "cwd",
        "log": "transcript_path",
        "prompt": "prompt",
        "source": "source",
    }
    """Where a payload has each text field of `Call`."""

    takes_context_at_start = True
    announces_compaction = True
    logs_hooks_as_user = False
    project_variable = ""
    """The environment variable that tells a hook in which folder the conversation began."""
    conversation_variable = ""
    """The environment variable that tells the agent's commands which conversation runs them."""

    def read(self, payload: Payload) -> Call | None:
        """Turn a payload into a call. None for one that is not moh's business."""

        def text(field: str) -> str:
            value = payload.get(self.keys[field])
            return value if isinstance(value, str) else ""

        event = text("event")
        if event not in self.events or self.ignores(payload):
            return None
        return Call(
            event=event,
            moment=self.events[event],
            conversation=text("conversation"),
            folder=text("folder") or ".",
            log=text("log"),
            prompt=self.typed(text("prompt")).strip(),
            source=text("source"),
            window=_window_in(payload),
            continued=payload.get("stop_hook_active") is True,
        )

    def ignores(self, payload: Payload) -> bool:
        """Whether to leave a call unanswered. A sub-agent's words are no person's."""
        return bool(payload.get("agent_id"))

    def typed(self, prompt: str) -> str:
        """The part of a prompt that a person typed."""
        return prompt

    def write(self, call: Call, answer: Answer) -> dict[str, object]:
        """Turn an answer into the JSON to print, if any. An unknown key can make a client discard it all."""
        fields: dict[str, object] = {}
        if answer.for_user:
            fields["systemMessage"] = answer.for_user
        if answer.for_model:
            fields["hookSpecificOutput"] = {
                "hookEventName": call.event,
                "additionalContext": answer.for_model,
            }
        return fields

    def sample_payload(self, **fields: str) -> Payload:
        """What the client would send for these fields of `Call`. `moh doctor` plays the client with it."""
        return {self.keys[field]: value for field, value in fields.items()}

    def context_in(self, written: Payload) -> str:
        """What the client would give its model from the JSON that `write` made."""
        return str(written.get("hookSpecificOutput", {}).get("additionalContext", ""))


def _window_in(payload: Payload) -> int | None:
    match payload.get("context_window"):
        case {"context_window_size": size} if type(size) is int and size > 0:
            return size
    return None
