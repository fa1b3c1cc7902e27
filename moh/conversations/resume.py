"""Handing a conversation on: to a new one in any agent, or back to a client that has compacted its own."""

import math
import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from moh.base.text import estimate_tokens
from moh.clients.events import Event
from moh.clients.registry import dialects
from moh.conversations.archive import Archive, tokens_in
from moh.conversations.compaction import sections_through, unsummarised
from moh.conversations.summary import render, summarise
from moh.conversations.window import gauge

TOKENS_IN_AN_ARGUMENT = 20_000  # Linux takes 128 KB in one, as in `AGENT "$(moh resume)"`.
_RESTORED = "# This conversation so far, from moh's archive\n\n"


class Exchange(NamedTuple):
    user: str
    assistant: str


class Handover(NamedTuple):
    summary: str
    """Of all before the exchanges; empty where there is nothing before them."""
    exchanges: list[Exchange]
    files: Sequence[str]
    errors: Sequence[str]
    """The files changed and the errors open at the very end, as the exchanges show no tool calls."""
    window: int
    forked_from: str = ""
    """The conversation that has the turns before this one's first."""

    @property
    def tokens(self) -> int:
        return estimate_tokens(self.summary + "".join(user + reply for user, reply in self.exchanges))

    def to_json(self) -> dict[str, object]:
        exchanges = [exchange._asdict() for exchange in self.exchanges]
        return {**self._asdict(), "exchanges": exchanges, "tokens": self.tokens}


def calling_conversation() -> str:
    """The ID of the conversation whose agent runs this command, if any. It wants to resume another."""
    for dialect in dialects().values():
        if conversation := os.environ.get(dialect.conversation_variable):
            return conversation
    return ""


def hand_over(archive: Archive, max_tokens: float = math.inf) -> Handover:
    """Every exchange since the latest summary; where those are too long, a summary made on the spot."""
    progress, config = archive.progress(), archive.project.config
    window = gauge(archive, progress).window
    spoken = (event for event in unsummarised(archive, progress) if event.kind in ("user", "assistant"))
    through = progress.summarised
    if sum(map(tokens_in, spoken)) > min(max_tokens, window * config.threshold):
        through = max(through, progress.turns - config.keep_exchanges)
    older = sections_through(archive, progress, through) if through else {}

    def tail() -> Iterator[Event]:
        return (event for event in unsummarised(archive, progress) if event.turn > through)

    now = summarise(older, tail(), archive.header.cwd)
    files, errors = now.get("files", []), now.get("errors", [])
    return Handover(render(older), _exchanges(tail()), files, errors, window, archive.parent)


def restored_context(archive: Archive, max_bytes: int) -> str:
    """A summary up to this moment, as a client's compaction drops the last exchanges too."""
    if not archive.exists():
        return ""
    progress = archive.progress()
    sections = sections_through(archive, progress, progress.turns)
    if archive.parent:  # The client's window held the parent's turns too, so their rules are being lost.
        parent = Archive(archive.project, archive.parent)
        forked = next(archive.events()).time
        before = takewhile(lambda event: event.time < forked, parent.events())
        sections = {
            **sections,
            "rules": [*summarise({}, before).get("rules", ()), *sections.get("rules", ())],
        }
    summary = render(sections, max_bytes - len(_RESTORED))
    return summary and _RESTORED + summary


def _exchanges(events: Iterable[Event]) -> list[Exchange]:
    turns: list[list[str]] = []
    for event in events:
        if event.kind == "user":
            turns.append([event.text])
        elif event.kind == "assistant" and turns:
            turns[-1].append(event.text)
    return [Exchange(prompt, "\n\n".join(replies)) for prompt, *replies in turns]
