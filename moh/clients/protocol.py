"""What the clients' hook protocols share, and the few ways in which they differ."""

from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple

Moment = Literal["start", "prompt", "turn", "close"]

MAX_CONTEXT_BYTES = 8900
"""Claude Code and Codex cut injected text at 10,000."""

USUAL_EVENTS: Mapping[str, Moment] = {
    "SessionStart": "start",
    "UserPromptSubmit": "prompt",
    "Stop": "turn",
    "SessionEnd": "close",
}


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
    for_model: str = ""
    for_user: str = ""

    def to_json(self, event: str) -> dict[str, object]:
        """Only keys that every client knows: Codex discards an answer that has any other."""
        answer: dict[str, object] = {"systemMessage": self.for_user} if self.for_user else {}
        if self.for_model:
            answer["hookSpecificOutput"] = {"hookEventName": event, "additionalContext": self.for_model}
        return answer


class HookDialect(NamedTuple):
    name: str
    events: Mapping[str, Moment] = USUAL_EVENTS
    typed: Callable[[str], str] = str
    """The part of a prompt that a person typed."""
    takes_context_at_start: bool = True
    announces_compaction: bool = True
    logs_hooks_as_user: bool = False

    def read(self, payload: Mapping[str, Any]) -> Call | None:
        """None for a call that is not moh's business."""

        def text(key: str) -> str:
            return value if isinstance(value := payload.get(key), str) else ""

        event = text("hook_event_name")
        # Cursor runs Claude Code's hooks with a protocol of its own, and a sub-agent's words are no person's.
        if event not in self.events or "cursor_version" in payload or payload.get("agent_id"):
            return None
        window = payload.get("context_window")
        size = window.get("context_window_size") if isinstance(window, dict) else None
        return Call(
            event=event,
            moment=self.events[event],
            conversation=text("session_id"),
            folder=text("cwd") or ".",
            log=text("transcript_path"),
            prompt=self.typed(text("prompt")).strip(),
            source=text("source"),
            window=size if type(size) is int and size > 0 else None,
            continued=payload.get("stop_hook_active") is True,
        )
