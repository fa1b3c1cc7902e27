"""What a check notes about one conversation. Findings and the report are both sums over these."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from moh.base.text import one_line, shorten
from moh.clients.events import Event

_EVIDENCE_SHOWN = 5
_TURNS_SHOWN = 4
_EARLY_TURNS = 4
_WINDOWS_DRIVE = r"(?:[A-Za-z]:|/mnt/[a-z]|/[a-z])"  # Also as WSL and Git Bash spell it.
_FIRST_NAME = r"(?:[\w.-]+ (?=[\w.-]+[\\/]))?"  # A Windows user's name may hold a space.
_WINDOWS_HOME = rf"{_WINDOWS_DRIVE}[\\/]+Users[\\/]+{_FIRST_NAME}[\w.-]+"
_UNIX_HOME = r"(?:/var)?/(?:home|Users)/[\w.@-]+|/root\b"
_HOME = re.compile(rf"(?<![\w.~-])(?:{_WINDOWS_HOME}|{_UNIX_HOME})")
_MATCHES_NOTHING = "(?!)"
_END_OF_ROOT = r"""(?:(?P<inside>[\\/])(?=[^\s"'])|[\\/]?(?![\w.-]))"""


class Observation(NamedTuple):
    category: str
    subject: str
    turns: Sequence[int]
    """One for each time that it happened."""
    seconds: float = 0
    """Time lost."""
    words: Mapping[str, str] = {}
    counts: Mapping[str, int] = {}


class Reading(NamedTuple):
    """A conversation, as far as it had got when it was read."""

    conversation: str
    started: float
    ended: float
    size: int
    observations: Sequence[Observation]
    opening: str = ""
    """A digest of the first request and its answer, which a fork shares with its parent."""


class Occurrence(NamedTuple):
    reading: Reading
    seen: Observation

    def evidence(self, what: str) -> str:
        turns = sorted(set(self.seen.turns))
        listed = ", ".join(map(str, turns[:_TURNS_SHOWN])) + ("…" if turns[_TURNS_SHOWN:] else "")
        day = datetime.fromtimestamp(self.reading.started, UTC).date()
        lost = f", {duration(self.seen.seconds)} lost" if self.seen.seconds >= 1 else ""
        noun = "turns" if len(turns) > 1 else "turn"
        where = f"conversation {self.reading.conversation[:13]} ({day}), {noun} {listed}"
        return f"{where}: {shorten(one_line(what), 240)}{lost}"


def occurrences(readings: Iterable[Reading], category: str) -> dict[str, list[Occurrence]]:
    """Group a check's observations by subject, oldest first.

    What a forked or resumed log repeats of its parent counts once.
    """
    by_subject: dict[str, list[Occurrence]] = {}
    for reading in readings:
        for seen in (seen for seen in reading.observations if seen.category == category):
            group = by_subject.setdefault(seen.subject, [])
            if not any(_is_replayed(Occurrence(reading, seen), other) for other in group):
                group.append(Occurrence(reading, seen))
    return by_subject


def conversations_of(group: Iterable[Occurrence]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(occurrence.reading.conversation for occurrence in group))


def latest(evidence: Sequence[str]) -> tuple[str, ...]:
    """Keep the last few pieces of evidence, and count the rest."""
    shown = tuple(evidence[-_EVIDENCE_SHOWN:])
    left_out = len(evidence) - len(shown)
    return (*shown, f"and {left_out} earlier") if left_out else shown


def rising(base: float, *steps: int) -> float:
    """A confidence: 0.05 more for each step, and never certainty."""
    return round(min(base + 0.05 * sum(steps), 0.95), 2)


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def duration(seconds: float) -> str:
    return f"{seconds:.0f} s" if seconds < 120 else f"{seconds / 60:.0f} min"


def portable(events: Iterable[Event], roots: Sequence[str], home: str) -> Iterator[Event]:
    """Events with paths from the project's root, and no one's home folder: evidence gets committed."""
    spellings = {form for root in roots if len(root) > 3 for form in (root, root.replace("\\", "/"))}
    either = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True))) or _MATCHES_NOTHING
    root = re.compile(rf"(?<![\w.-])(?:{either}){_END_OF_ROOT}", re.IGNORECASE)
    own_home = re.compile(rf"(?<![\w.-]){re.escape(home)}(?![\w.-])" if len(home) > 3 else _MATCHES_NOTHING)
    for event in events:
        text = root.sub(lambda found: "" if found["inside"] else ".", event.text)
        text = _HOME.sub("~", own_home.sub("~", text))
        yield event._replace(text=text.replace("\\", "/") if event.kind in ("read", "edit") else text)


def _is_replayed(one: Occurrence, other: Occurrence) -> bool:
    """Whether one occurrence is a forked or resumed log's copy of the other.

    Two conversations often open alike, but do not go on to do the very same thing in the same turn.
    """
    is_fork = one.reading.started == other.reading.started and one.reading.ended != other.reading.ended
    is_copy = one.seen == other.seen and one.reading.opening == other.reading.opening
    return is_copy and (is_fork or max(one.seen.turns) > _EARLY_TURNS)
