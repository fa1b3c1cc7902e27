"""What happens in a conversation, in terms that belong to no client."""

from collections.abc import Mapping, Sequence

from moh.base.hints import Literal, NamedTuple

EventKind = Literal[
    "user", "assistant", "shell", "read", "search", "edit", "tool", "error", "compacted", "summary",
    "rewound", "forked",
]  # fmt: skip
Speaker = Literal["person", "script", "anyone"]
"""Who gave a prompt. The words of a log that is kept in a repository may be anyone's."""
CALLS = frozenset({"shell", "read", "search", "edit", "tool"})


class Event(NamedTuple):
    """A message, a tool call joined with its result, a provider's error, or a compaction.

    `compacted` marks the client's own compaction, and `summary` is moh's. `rewound` takes back the turns
    after its own, and `forked` names the conversation that this one goes on from.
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
    """These words count as the user's: no template or hook wrote them, nor a script but to say "remember"."""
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
    speaker: Speaker = "person"
    undone: int = 0
    """How many turns a rewind took back."""
    key: str = ""
    """The client's name for a prompt, which a fork's copy shares. It is not archived."""

    def to_json(self) -> dict[str, object]:
        """Fields at their default are left out."""
        return {name: value for name, value, default in zip(_STORED, self, _DEFAULTS) if value != default}  # noqa: B905


_STORED = Event._fields[:-1]
_DEFAULTS = (None, *Event._field_defaults.values())


class Said(NamedTuple):
    """A message that may teach something."""

    line: int
    text: str
    speaker: Speaker = "person"
    suggesting: Sequence[str] = ()
    """The agent's shell calls in that turn that suggest a fact."""
    error: str = ""
    """The last call that failed before the agent suggested something, with its error."""
    is_live: bool = False
    """Its turn has only just ended."""
