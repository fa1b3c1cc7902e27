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
_HOME = re.compile(
    r"(?<![\w.~-])(?:(?:[A-Za-z]:|/mnt/[a-z]|/[a-z])[\\/]+Users[\\/]+(?:[\w.-]+ (?=[\w.-]+[\\/]))?[\w.-]+"
    r"|(?:/var)?/(?:home|Users)/[\w.@-]+|/root\b)"
)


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
        where = (
            f"conversation {self.reading.conversation[:13]} ({day}), turn{'s' * (len(turns) > 1)} {listed}"
        )
        return f"{where}: {shorten(one_line(what), 240)}{lost}"


def sightings(readings: Iterable[Reading], category: str) -> dict[str, list[Occurrence]]:
    """By subject, oldest first. What a forked or resumed log repeats of its parent counts once."""
    by_subject: dict[str, list[Occurrence]] = {}
    for reading in readings:
        for seen in (seen for seen in reading.observations if seen.category == category):
            group = by_subject.setdefault(seen.subject, [])
            if not any(_is_replayed(Occurrence(reading, seen), other) for other in group):
                group.append(Occurrence(reading, seen))
    return by_subject


def conversations_of(group: Iterable[Occurrence]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(sighting.reading.conversation for sighting in group))


def latest(evidence: Sequence[str]) -> tuple[str, ...]:
    left_out = len(evidence) - _EVIDENCE_SHOWN
    return (*evidence[-_EVIDENCE_SHOWN:], *([f"and {left_out} earlier"] if left_out > 0 else []))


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
    either = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True))) or "(?!)"
    root = re.compile(rf"(?<![\w.-])(?:{either})(?:([\\/])(?=[^\s\"'])|[\\/]?(?![\w.-]))", re.IGNORECASE)
    own_home = re.compile(rf"(?<![\w.-]){re.escape(home)}(?![\w.-])" if len(home) > 3 else "(?!)")
    for event in events:
        text = root.sub(lambda found: "" if found[1] else ".", event.text)
        text = _HOME.sub("~", own_home.sub("~", text))
        yield event._replace(text=text.replace("\\", "/") if event.kind in ("read", "edit") else text)


def _is_replayed(one: Occurrence, other: Occurrence) -> bool:
    """Two conversations often open alike, but do not go on to do the very same thing in the same turn."""
    is_fork = one.reading.started == other.reading.started and one.reading.ended != other.reading.ended
    is_copy = one.seen == other.seen and one.reading.opening == other.reading.opening
    return is_copy and (is_fork or max(one.seen.turns) > _EARLY_TURNS)
