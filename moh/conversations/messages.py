"""Handing a conversation's live messages to capture, each once, and taking back what a rewind undid."""

import re
from collections.abc import Iterator
from itertools import groupby

from moh.base.state import read_state, write_state
from moh.capture.saving import Captured, capture, withdraw
from moh.clients.events import Event, Said
from moh.conversations.archive import Archive

_VERSION = 1
_BATCH_BYTES = 4 * 1024 * 1024
_BATCH_MESSAGES = 500
_RUNS_REMEMBER = r"""(?x)
    (?:^|[\s;&|(/\\"']) moh (?:\.exe)? ["']?    # the program, perhaps by a quoted path
    (?:\s+ -C \s* (?:"[^"]*"|'[^']*'|\S+))*     # any -C DIR
    \s+ remember\b
"""


def capture_new(archive: Archive, *, use_model: bool = True, only: str | None = None) -> list[Captured]:
    """Capture from the messages that are new. With `only`, no other message counts as the user's."""
    _withdraw_rewound(archive)
    captured: list[Captured] = []
    for batch in uncaptured(archive):
        messages = [said for said in batch if only in (None, said.text.strip())]
        if found := capture(archive.project, messages, use_model=use_model):
            _save_sources(archive, _sources(archive) | {each.fact.id: each.log_line for each in found})
            captured += found
    return captured


def uncaptured(archive: Archive) -> Iterator[list[Said]]:
    """The messages to capture facts from, in batches.

    A batch counts as done once the next is asked for, so one that a kill interrupts comes again.
    """
    batch: list[Said] = []
    size = 0
    start = end = archive.progress().captured
    for _, turn in groupby(archive.entries(start), key=lambda entry: entry[0].turn):
        prompt = None
        for event, _, end in turn:  # noqa: B007
            if event.typed or (event.kind == "user" and event.speaker == "anyone"):
                prompt = event
            elif _saves_a_fact(event):
                prompt = None
        if prompt:
            batch.append(Said(prompt.line, prompt.text, prompt.speaker))
            size += len(prompt.text)
        if len(batch) == _BATCH_MESSAGES or size > _BATCH_BYTES:
            yield batch
            archive.mark_captured(end)
            batch, size = [], 0
    if batch:
        yield batch
    if end > start:
        archive.mark_captured(end)


def _saves_a_fact(event: Event) -> bool:
    """Whether the agent ran `remember` itself, so that a capture would save the turn's fact twice."""
    if event.failed or "remember" not in event.text:
        return False
    pattern = {"shell": _RUNS_REMEMBER, "tool": r"moh[\W_]+remember$"}.get(event.kind)
    return bool(pattern and re.search(pattern, event.text))


def _withdraw_rewound(archive: Archive) -> None:
    """Withdraw what was captured from turns that have since been taken back."""
    captured = archive.progress().captured
    if not archive.rewinds(captured) or not (sources := _sources(archive)):
        return
    live = {event.line for event, _, end in archive.entries() if event.kind == "user" and end <= captured}
    if undone := [id for id, line in sources.items() if line not in live]:
        withdraw(archive.project, undone)
        _save_sources(archive, {id: line for id, line in sources.items() if line in live})


def _sources(archive: Archive) -> dict[str, int]:
    """The line in the log that each capture came from, by its ID."""
    return (
        read_state(archive.state_folder / "captures.json", _VERSION, lambda kept: dict(kept["lines"])) or {}
    )


def _save_sources(archive: Archive, sources: dict[str, int]) -> None:
    with archive.writing():
        write_state(archive.state_folder / "captures.json", _VERSION, {"lines": sources})
