"""The errors that one conversation met, and got past by changing the command."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from moh.clients.events import Event
from moh.retro.evidence.commands import bare, simple_commands, work_in
from moh.retro.evidence.unknown_commands import may_have_failed, right_command, unknown_in
from moh.retro.lessons.changes import (
    CommandChange,
    change_between,
    change_of_folder,
    evades,
    is_same_work,
    work_of,
)
from moh.retro.lessons.errors import error_in, shows_trouble
from moh.syntax.shell import Argv

_PATIENCE = 8
"""How many commands later the one that works may come."""


class Mend(NamedTuple):
    error: str
    change: CommandChange
    log_line: int


class _Failure(NamedTuple):
    event: Event
    error: str
    work: Argv
    number: int


def mends_in(events: Iterable[Event]) -> Iterator[Mend]:
    failures: deque[_Failure] = deque()
    calls = (event for event in events if event.kind in ("shell", "edit") and not event.denied)
    for number, event in enumerate(calls):
        while failures and (event.kind == "edit" or number - failures[0].number > _PATIENCE):
            failures.popleft()  # After an edit, nothing tells whether it was the command that helped.
        if event.kind == "edit" or event.timed_out:
            continue
        if error := _error_of(event):
            failures.append(_Failure(event, error, work_of(event.text), number))
        elif failures and not event.failed and not _hides_a_failure(event):
            yield from _settled_by(event, failures)


def _error_of(event: Event) -> str:
    """What a call failed with. An error in text that it only printed is none of its own."""
    if not may_have_failed(event) or not (error := error_in(event.output, is_failure=event.failed)):
        return ""
    return error if event.failed or work_in(event.text) else ""


def _hides_a_failure(event: Event) -> bool:
    may_hide_one = may_have_failed(event) and shows_trouble(event.output) and work_in(event.text)
    return bool(may_hide_one) or " || " in event.text


def _settled_by(success: Event, failures: deque[_Failure]) -> Iterator[Mend]:
    """Take out the failures that a command settles. Those that it settles unchanged teach nothing."""
    if not (work := work_of(success.text)):
        return
    for failure in list(failures):
        if is_unchanged := is_same_work(work, failure.work):
            change = change_of_folder(failure.event.text, success.text)
        else:
            change = change_between(failure.work, work, failure.error) or _stand_in(failure.event, success)
        if change or is_unchanged:
            failures.remove(failure)
        if change and failure.error != error_in(success.output, is_failure=False):
            yield Mend(failure.error, change, failure.event.line)


def _stand_in(failure: Event, success: Event) -> CommandChange | None:
    """The change from a command that does not exist to one that does its job, however unlike they are."""
    unknown = unknown_in(failure)
    for worked in map(bare, simple_commands(success.text) if unknown else ()):
        if unknown and not unknown.is_run_by(worked) and (right := right_command(unknown, worked)):
            before, after = tuple(unknown.name.split()), tuple(right.split())
            return None if evades(after) else CommandChange(before, after, before, after)
    return None
