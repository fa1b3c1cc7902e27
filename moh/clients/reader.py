"""The base class of the log readers, and helpers for taking values out of JSON of uncertain shape."""

import re
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime

from moh.base.hints import Any, ClassVar, NamedTuple
from moh.clients.events import Event, EventKind, Speaker

Record = dict[str, Any]

_MAX_OPEN_CALLS = 100
_MAX_LANDMARKS = 400
_SUBJECT_KEYS: dict[EventKind, tuple[str, ...]] = {
    "shell": ("command", "cmd"),
    "read": ("file_path", "filePath", "absolute_path", "notebook_path", "path"),
    "edit": ("file_path", "filePath", "notebook_path", "path"),
    "search": ("pattern", "query", "dir_path", "path"),
}


class LogHeader(NamedTuple):
    """What a log says about itself. Any of it may be missing."""

    id: str = ""
    cwd: str = ""
    subagent: bool = False
    speaker: Speaker = "person"
    parent: str = ""
    """The conversation that it was forked from."""


class Unreadable(NamedTuple):
    """The records of one log that its reader could not understand."""

    records: int = 0
    last_line: int = 0
    last_error: str = ""
    """The exception's name alone, as its message may quote the log."""


class Reader:
    """Turns records into events, one record at a time, and can be put down and picked up between any two."""

    agent: ClassVar[str]
    tools: ClassVar[Mapping[str, EventKind]] = {}
    """What each of the client's tools does. Any other is of kind `tool`."""
    file_name_is_id: ClassVar[bool] = False
    """A log that is named by a UUID has that ID, whatever its records say."""
    keeps_whole_output: ClassVar[bool] = False
    deletes_undone_turns: ClassVar[bool] = False
    """The client leaves no trace of a turn that was taken back."""

    def __init__(self, speaker: Speaker = "person") -> None:
        self.speaker = speaker
        self.open_calls: dict[str, Event] = {}
        self.notes: dict[str, Any] = {}
        """What else must outlast a pause. It is stored unredacted, so it holds no text from the log."""
        self.tokens: int | None = None
        """How much of its window the client last said was in use."""
        self.window: int | None = None
        self.unreadable = Unreadable()
        self.line = 0
        self.time = 0.0

    @staticmethod
    def origin(record: Record) -> LogHeader | None:
        """Read the log's header from a record. None unless the record shows that the log is this client's."""
        raise NotImplementedError

    def parse(self, record: Record) -> Iterable[Event]:
        """Give a record's events, and none for a kind that moh has no use for. Raise if it is malformed."""
        raise NotImplementedError

    def read(self, record: Record, line: int) -> list[Event]:
        """Turn one record into events. One of a shape that no known version writes is counted instead."""
        self.line, self.time = line, moment(record.get("timestamp"))
        try:
            return list(self.parse(record))
        except (AttributeError, LookupError, OverflowError, RecursionError, TypeError, ValueError) as error:
            self.unreadable = Unreadable(self.unreadable.records + 1, line, type(error).__name__)
            return []

    def event(self, kind: EventKind, text: str = "", **details: Any) -> Event:
        return Event(kind, text, time=self.time, line=self.line, **details)

    def message(self, kind: EventKind, text: str, *, typed: bool = False, key: str = "") -> list[Event]:
        if not text or text.isspace():
            return []
        if kind != "user":
            return [self.event(kind, text)]
        self.notes["turns"] = self.notes.get("turns", 0) + 1
        if self.speaker != "person":
            typed = typed and self.speaker == "script" and bool(re.search(r"(?i)\bremember\b", text))
        if self.speaker == "script" and not typed:
            self.skip("from capture, prompts that a script gave")
        return [self.event(kind, text, typed=typed, speaker=self.speaker, key=key)]

    def mark(self, *names: str) -> None:
        """Note the names by which a rewind may later point to this place, before the next prompt."""
        landmarks = self.notes.setdefault("landmarks", {})
        for name in names:
            landmarks.setdefault(name, self.notes.get("turns", 0))
        while len(landmarks) > _MAX_LANDMARKS:
            del landmarks[next(iter(landmarks))]

    def is_marked(self, name: object) -> bool:
        return name in self.notes.get("landmarks", ())

    def rewind_to(self, name: str) -> list[Event]:
        """Take back the turns since a marked place."""
        return self.rewind(self.notes.get("turns", 0) - self.notes["landmarks"][name])

    def rewind(self, turns: int) -> list[Event]:
        """Take back the last turns."""
        if turns <= 0:
            return []
        left = self.notes["turns"] = self.notes.get("turns", 0) - turns
        self.notes["landmarks"] = {
            name: at for name, at in self.notes.get("landmarks", {}).items() if at <= left
        }
        self.open_calls = {}
        self.skip("turns that were taken back", turns)
        return [self.event("rewound", undone=turns)]

    def skip(self, what: str, count: int = 1) -> None:
        """Count something that moh passes over. `what` is in the plural."""
        skipped = self.notes.setdefault("skipped", {})
        skipped[what] = skipped.get(what, 0) + count

    def call(self, name: str, arguments: object) -> Event:
        kind = self.tools.get(name, "tool")
        given = mapping(arguments)
        subject = next((given[key] for key in _SUBJECT_KEYS.get(kind, ()) if given.get(key)), None)
        return self.event(kind, subject) if isinstance(subject, str) else self.event("tool", str(name))

    def hold(self, call_id: object, call: Event) -> None:
        """Keep a call until its result comes. For some it never does."""
        self.open_calls[str(call_id)] = call
        if len(self.open_calls) > _MAX_OPEN_CALLS:
            del self.open_calls[next(iter(self.open_calls))]
            self.skip("tool calls without a result")


def finished(call: Event, output: str, *, failed: bool = False, **outcome: Any) -> Event:
    """A call with its result. A file's content is in the repository already, so it is not kept."""
    failed = failed or bool(outcome.get("exit_code") or outcome.get("timed_out") or outcome.get("denied"))
    keep = failed or call.kind not in ("read", "edit")
    return call._replace(output=output if keep else "", failed=failed, **outcome)


def elapsed(start: float, end: float) -> float | None:
    return round(end - start, 3) if 0 < start <= end else None


def mapping(value: object) -> Record:
    return value if isinstance(value, dict) else {}


def whole(value: object) -> int | None:
    return value if type(value) is int else None


def duration(value: object) -> float | None:
    return round(value, 3) if isinstance(value, int | float) and 0 <= value < 1e9 else None


def number_in(pattern: str, text: str) -> int | None:
    found = re.search(pattern, text)
    return int(found[1]) if found else None


def text_of(content: object) -> str:
    """A string, or the text in a list of content blocks."""
    if isinstance(content, list):
        return "\n".join(filter(None, map(text_of, content)))
    if isinstance(content, dict):
        content = None if content.get("thought") else content.get("text")
    return content if isinstance(content, str) else ""


def without_tags(text: str, *names: str) -> str:
    """The text less the elements that a client wraps around its own additions. With none, it is as typed."""
    for name in names:
        first, *rest = text.split(f"<{name}>")
        if rest:
            text = (first + "".join(piece.partition(f"</{name}>")[2] for piece in rest)).strip()
    return text


def patched_paths(patch: str) -> list[str]:
    """The files in a patch of the `apply_patch` tool."""
    return re.findall(r"(?m)^\*\*\* (?:Add|Update|Delete) File: (.*\S)", patch)


def moment(value: object) -> float:
    """Read a time: ISO 8601, or seconds or milliseconds since 1970. Anything else is 0."""
    if isinstance(value, str):
        try:
            time = datetime.fromisoformat(value)
            value = time.replace(tzinfo=time.tzinfo or UTC).timestamp()
        except (OverflowError, ValueError):
            return 0
    if not isinstance(value, int | float) or not 0 < value < 1e13:
        return 0
    return round(value / 1000 if value > 1e10 else value, 3)
