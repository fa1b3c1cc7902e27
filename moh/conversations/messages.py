"""Handing a conversation's live messages to capture, each once, and taking back what a rewind undid."""

import re
from collections.abc import Iterator
from itertools import groupby

from moh.base.hints import Literal
from moh.base.state import read_state, write_state
from moh.capture.saving import Taught, capture, withdraw
from moh.clients.events import Event, Said
from moh.conversations.archive import Archive
from moh.conversations.skimming import skimmed

_VERSION = 1
_BATCH_BYTES = 4 * 1024 * 1024
_BATCH_MESSAGES = 500


def capture_new(
    archive: Archive, *, use_model: bool = True, only: str | None = None, is_live: bool = False
) -> Taught:
    """Capture from the messages that are new. With `only`, no other message counts as the user's.

    `is_live` says that the last turn has only just ended.
    """
    _withdraw_rewound(archive)
    taught = Taught([], [])
    for batch in uncaptured(archive):
        messages = [said for said in batch if only in (None, said.text.strip())]
        if messages and is_live:
            messages[-1] = messages[-1]._replace(is_live=True)
        captured, suggested = capture(archive.project, messages, conversation=archive.id, use_model=use_model)
        lines = {each.fact.id: each.log_line for each in captured}
        lines |= {each.id: each.log_line for each in suggested}
        if lines:
            _save_sources(archive, _sources(archive) | lines)
        taught.captured.extend(captured)
        taught.suggested.extend(suggested)
    return taught


def uncaptured(archive: Archive) -> Iterator[list[Said]]:
    """The messages to capture facts from, in batches.

    A batch counts as done once the next is asked for, so one that a kill interrupts comes again.
    """
    batch: list[Said] = []
    size = 0
    start = end = archive.progress().captured
    entries = skimmed(archive.entries(start), lambda entry: entry[0], "capture")
    for _, turn in groupby(entries, key=lambda entry: entry[0].turn):
        said, error = Said(0, ""), ""
        for event, _, end in turn:  # noqa: B007
            if event.kind == "user":
                counts = event.typed or event.speaker == "anyone"
                said = Said(event.line, event.text if counts else "", event.speaker)
            elif (deed := _remembering(event)) == "suggests":
                said = said._replace(suggesting=[*said.suggesting, event.text], error=error)
            elif deed == "saves":  # A capture would save the turn's fact twice.
                said = said._replace(text="")
            elif event.failed:
                error = f"{event.text} → {event.output}"
        if said.text or said.suggesting:
            batch.append(said)
            size += len(said.text) + sum(map(len, said.suggesting))
        if len(batch) == _BATCH_MESSAGES or size > _BATCH_BYTES:
            yield batch
            archive.mark_captured(end)
            batch, size = [], 0
    if batch:
        yield batch
    if end > start:
        archive.mark_captured(end)


def _remembering(event: Event) -> Literal["saves", "suggests", ""]:
    """What a call of the agent's does with `moh remember`."""
    if event.denied or "remember" not in event.text:
        return ""
    if event.kind == "shell":
        from moh.capture.suggest_calls import remember_calls, suggests

        calls = list(remember_calls(event.text))
        if calls and all(map(suggests, calls)):
            return "suggests"  # Even if it failed, as it may in a sandbox.
        return "saves" if calls and not event.failed else ""
    is_the_tool = event.kind == "tool" and re.search(r"moh[\W_]+remember$", event.text)
    return "saves" if is_the_tool and not event.failed else ""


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
    """The line in the log that each capture and suggestion came from, by its ID."""
    return (
        read_state(archive.state_folder / "captures.json", _VERSION, lambda kept: dict(kept["lines"])) or {}
    )


def _save_sources(archive: Archive, sources: dict[str, int]) -> None:
    with archive.writing():
        write_state(archive.state_folder / "captures.json", _VERSION, {"lines": sources})
