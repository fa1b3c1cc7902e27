"""What `init` or `uninstall` did, and what is left for the user to do."""

import shlex
from collections.abc import Iterator
from typing import Literal, NamedTuple

from moh.base.console import complain
from moh.base.errors import MohError
from moh.base.text import counted
from moh.output.formats.plain import HANG, Copyable, Row, Span

Action = Literal["created", "updated", "removed", "unchanged"]

_STYLES = {"created": "green", "updated": "yellow", "removed": "red"}


class Touched(NamedTuple):
    file: str
    action: Action
    purpose: str


class SetupResult(NamedTuple):
    files: list[Touched]
    commands: list[str]
    to_commit: list[str]
    notes: list[str]
    dry_run: bool
    failures: list[str]

    def to_json(self) -> dict[str, object]:
        return {**self._asdict(), "files": [file._asdict() for file in self.files]}


def init_rows(outcome: SetupResult) -> Iterator[Row]:
    return _rows(outcome, idle="Everything was in place already.")


def uninstall_rows(outcome: SetupResult) -> Iterator[Row]:
    """A file's purpose is what it did before, so it is not repeated here."""
    files = [
        touched._replace(purpose="moh's part is taken out" if touched.action == "updated" else "")
        for touched in outcome.files
        if touched.action != "unchanged"
    ]
    return _rows(outcome._replace(files=files), idle="moh is not wired in here.")


def _rows(outcome: SetupResult, *, idle: str) -> Iterator[Row]:
    """Lay out the result. `idle` is what to say if there was nothing to do."""
    if outcome.dry_run:
        yield [("Dry run: nothing is changed.", "bold")]
    changed = [touched for touched in outcome.files if touched.action != "unchanged"]
    if outcome.failures and not (changed or outcome.commands):
        return  # Only the failures are news.
    width = max((len(touched.file) for touched in changed), default=0)
    for file, action, purpose in changed:
        rest: list[Span] = [f"{file:<{width}}  ", HANG, (purpose, "dim")] if purpose else [file]
        yield [(f"{action:<9} ", _STYLES[action]), *rest]
    for command in outcome.commands:
        yield [("would run " if outcome.dry_run else "ran       ", "green"), command]
    if not (changed or outcome.commands):
        yield idle
    elif kept := len(outcome.files) - len(changed):
        yield [(f"{counted(kept, 'file was', 'files were')} in place already.", "dim")]
    if outcome.notes:
        yield ""
        yield from outcome.notes
    if outcome.to_commit:
        yield ""
        yield "Nothing was committed. To share this, stage it from the root and commit:"
        yield Copyable([(f"  git add -- {shlex.join(outcome.to_commit)}", "cyan")])


def raise_failures(outcome: SetupResult) -> None:
    """End a command that has shown what it did with what it could not do."""
    for failure in outcome.failures:
        complain(failure)
    if outcome.failures:
        parts = counted(len(outcome.failures), "part")
        rest = "cannot be done; the rest can" if outcome.dry_run else "could not be done; the rest is done"
        raise MohError(f"{parts} {rest}. Mend what is named above, and run this again")
