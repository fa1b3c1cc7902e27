"""Telling a fork's copy of its parent from its own turns, so that the copy is archived only once.

A list of digests says which conversation had each prompt first. It is made again when it is missing.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from moh.base.digest import sha256
from moh.base.errors import MohError
from moh.base.files import write_atomically
from moh.base.project import Project
from moh.clients.events import Event
from moh.clients.reader import Reader
from moh.conversations.archive import Archive, archives

_LIST = "prompts-1.txt"


class ForkFilter:
    """Leaves out the turns at the start of a log that another conversation's archive already has."""

    def __init__(self, archive: Archive, reader: Reader, named_parent: str, *, from_start: bool) -> None:
        self._archive, self._reader, self._named_parent = archive, reader, named_parent
        self._is_at_start = from_start
        self._parent = ""

    def own(self, events: list[Event]) -> list[Event]:
        """The next events, less any copy. A `forked` event stands before the first turn of a fork's own."""
        if not self._is_at_start:
            return events
        before_any_prompt: list[Event] = []
        for at, event in enumerate(events):
            if event.kind != "user":
                before_any_prompt.append(event)
            elif parent := self._first_to_have(event):
                self._parent = parent
                self._reader.skip("turns copied from the conversation that it was forked from")
            else:
                self._is_at_start = False
                if not self._parent:
                    return events
                return [Event("forked", self._parent, time=event.time, line=event.line), *events[at:]]
        return [] if self._parent else before_any_prompt

    def note(self, events: Iterable[Event]) -> None:
        """Add archived prompts to the list, for the forks to come."""
        lines = b"".join(_entry(event, self._archive.id) for event in events if event.key)
        if lines:
            with self._list.open("ab") as file:
                file.write(lines)

    def _first_to_have(self, prompt: Event) -> str:
        """The ID of the other conversation from which a prompt was copied, if it was."""
        if prompt.key:
            # A list that was made from the archives has no keys, as they keep none.
            for digest in (_digest(prompt), _digest(prompt._replace(key=""))):
                if (at := self._owners.find(digest)) >= 0:
                    owner = (
                        self._owners[at + len(digest) : at + 200].partition(b"\n")[0].decode(errors="replace")
                    )
                    is_other = owner != self._archive.id and Archive(self._archive.project, owner).exists()
                    return owner if is_other else ""
            return ""
        # Codex gives copied records new times, so only their words and their order tell.
        return self._named_parent if prompt.text in self._parents_prompts else ""

    @cached_property
    def _owners(self) -> bytes:
        return self._list.read_bytes()

    @cached_property
    def _list(self) -> Path:
        project = self._archive.project
        path = project.private_folder("conversations", "index") / _LIST
        if not path.is_file():
            write_atomically(path, b"".join(_entries_of_archives(project)), 0o600)
        return path

    @cached_property
    def _parents_prompts(self) -> Iterator[str]:
        """What was asked in the named parent and its own parents. `in` uses it up, which keeps the order."""
        prompts: list[str] = []
        parent, met = self._named_parent, {"", self._archive.id}
        while parent not in met:
            met.add(parent)
            events = Archive(self._archive.project, parent).events(rewound=True)
            told = [event for event in events if event.kind in ("user", "forked")]
            prompts[:0] = (event.text for event in told if event.kind == "user")
            parent = next((event.text for event in told if event.kind == "forked"), "")
        return iter(prompts)


def _entries_of_archives(project: Project) -> Iterator[bytes]:
    for archive in archives(project):
        with suppress(MohError, OSError):
            yield from (_entry(prompt, archive.id) for prompt in archive.prompts() if prompt.time)


def _entry(prompt: Event, conversation: str) -> bytes:
    return _digest(prompt) + conversation.encode() + b"\n"


def _digest(prompt: Event) -> bytes:
    told = f"{prompt.key} {float(prompt.time)} {prompt.text}".encode(errors="replace")
    return sha256(told).hexdigest()[:16].encode() + b" "
