"""What happens in a conversation, in terms that belong to no client."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

EventKind = Literal[
    "user", "assistant", "shell", "read", "search", "edit", "tool", "error", "compacted", "summary"
]  # fmt: skip
CALLS = frozenset({"shell", "read", "search", "edit", "tool"})


class Event(NamedTuple):
    """A message, a tool call joined with its result, a provider's error, or a compaction.

    `compacted` marks the client's own compaction, and `summary` is moh's.
    """

    kind: EventKind
    text: str = ""
    """The message. For a call: the command, the path, the search pattern, or the tool's name."""
    turn: int = 0
    """From 1. Each `user` event starts a turn."""
    time: float = 0
    """Seconds since 1970, or 0 where the log does not say."""
    line: int = 0
    """In the log, from 1. In a log that is one document or a database, the message's number."""
    typed: bool = False
    """The person wrote these words; no template or hook did."""
    output: str = ""
    """What a call gave back, with the middle cut from a long one. Reads and edits keep only errors."""
    exit_code: int | None = None
    seconds: float | None = None
    failed: bool = False
    timed_out: bool = False
    denied: bool = False
    """The call was not allowed to run."""
    through: int = 0
    """The last turn that a summary covers."""
    sections: Mapping[str, Sequence[str]] = {}
    """A summary's content by heading, from which the next summary goes on."""

    def to_json(self) -> dict[str, object]:
        """Fields at their default are left out."""
        defaults = self._field_defaults
        pairs = zip(self._fields, self, strict=True)
        return {name: value for name, value in pairs if name == "kind" or value != defaults[name]}
