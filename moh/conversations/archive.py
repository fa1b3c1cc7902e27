"""A conversation's archive: a JSON Lines file that only ever grows, and that no secret reaches.

Beside it a small file keeps moh's progress, so that a turn costs the same however long the archive is.
That file can be deleted: the archive is then read again from its start.
"""

import json
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import accumulate, islice, takewhile

from moh.base.digest import digest_of_ends, sha256
from moh.base.errors import MohError, Refused, warn
from moh.base.files import write_atomically
from moh.base.hints import Any, NamedTuple
from moh.base.lock import locked
from moh.base.project import Project
from moh.base.state import read_state, write_state
from moh.base.text import estimate_tokens, one_line, shorten
from moh.clients.events import Event
from moh.conversations.limits import limit_in

VERSION = 1
ERASED = "[purged]"
_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False)
_DECODER = json.JSONDecoder()
_BLANK_EVENT = dict.fromkeys(Event._fields) | Event._field_defaults
_PROMPT = b'{"kind":"user"'
_TURN = re.compile(rb'"turn": ?(\d+)')
_REWIND = b'{"kind":"rewound"'


class Header(NamedTuple):
    """An archive's first line."""

    agent: str
    started: float
    cwd: str = ""
    log: str = ""
    """Where the client kept its log."""


class Progress(NamedTuple):
    """What moh knows of an archive without reading it. Offsets are bytes into the archive."""

    # What the events up to `size` add up to.
    size: int = 0
    turns: int = 0
    title: str = ""
    updated: float = 0
    estimate: int = 0
    """Tokens, for a client that reports none."""
    limit: int = 0
    """The lowest window that a provider's error has named."""
    client_compactions: int = 0
    summary_at: int = 0
    summarised: int = 0
    """The last turn that the latest summary covers."""
    summarised_in: int = 0
    """The turn in which it was written."""

    # What only moh and the client know.
    tail_at: int = 0
    """No turn after `summarised` starts before this offset."""
    captured: int = 0
    tokens: int | None = None
    window: int | None = None
    announced_limit: int = 0
    left_full: bool = False
    """The latest summary left the window past the threshold."""
    bookmark: Mapping[str, Any] = {}
    """How far the client's log was read; see `recording`. Older releases allow new keys here alone."""

    def after(self, event: Event, start: int, end: int) -> "Progress":
        changes: dict[str, Any] = {"estimate": self.estimate + tokens_in(event)}
        if event.kind == "user" and not self.title:
            changes["title"] = _title_of(event)
        elif event.kind == "error" and (limit := limit_in(event.text)):
            changes["limit"] = min(limit, self.limit or limit)
        elif event.kind == "compacted":
            changes.update(client_compactions=self.client_compactions + 1, left_full=False)
        elif event.kind == "summary":
            changes.update(summary_at=start, summarised=event.through, summarised_in=event.turn)
        elif event.kind == "rewound":
            changes["title"] = self.title if event.turn else ""
            if self.summarised_in > event.turn:
                changes.update(summary_at=0, summarised=0, summarised_in=0, tail_at=0, left_full=False)
        updated = self.updated if event.kind == "summary" else max(self.updated, event.time)
        return self._replace(size=end, turns=event.turn, updated=updated, **changes)


class Archive:
    """The archive of one conversation, which need not exist yet."""

    def __init__(self, project: Project, conversation: str) -> None:
        self.project = project
        self.id = _as_file_name(conversation)
        self.path = project.home / "conversations" / f"{self.id}.jsonl"
        self.state_folder = self.path.parent / "progress" / self.id
        self._progress_file = self.state_folder / "progress.json"

    def exists(self) -> bool:
        return self.path.is_file()

    @cached_property
    def header(self) -> Header:
        with self.path.open("rb") as file:
            try:
                fields = json.loads(file.readline())
                if fields["version"] > VERSION:
                    raise MohError(f"{self.path} was written by a newer moh; upgrade to read it")
                return Header(**{name: fields[name] for name in Header._fields})
            except (LookupError, TypeError, ValueError):
                raise MohError(f"{self.path} is not a conversation archive; move it out of the way") from None

    @cached_property
    def parent(self) -> str:
        """The ID of the conversation that this one was forked from, if any."""
        first = next(self.events(rewound=True), None)
        return first.text if first and first.kind == "forked" else ""

    def events(self, start: int = 0, *, rewound: bool = False) -> Iterator[Event]:
        """Stream the live events, and with `rewound` the others too.

        `start` is an offset from `Progress` or `entries`.
        """
        return (event for event, _, _ in self.entries(start, rewound=rewound))

    def entries(self, start: int = 0, *, rewound: bool = False) -> Iterator[tuple[Event, int, int]]:
        """Each event with the offsets of its start and its end. A line that a kill tore is passed over."""
        if not (self.exists() and self.header):
            return
        ahead = [] if rewound else self.rewinds(start)
        with self.path.open("rb") as file:
            file.seek(start)
            for line in file:
                while ahead and ahead[-1][0] < start:
                    ahead.pop()
                start += len(line)
                if (event := _event_in(line)) and not (ahead and event.turn > ahead[-1][1]):
                    yield event, start - len(line), start

    def start_of_turns_after(self, turn: int, start: int) -> int:
        """The offset of the first event from `start` on that is of a later turn, or else of the end."""
        with self.path.open("rb") as file:
            file.seek(start)
            return start + sum(map(len, takewhile(lambda line: _turn_in(line) <= turn, file)))

    def rewinds(self, start: int) -> list[tuple[int, int]]:
        """The rewinds from `start` on, the last first.

        Each is its offset, and the last turn that outlives both it and all later ones.
        """
        rewinds: list[tuple[int, int]] = []
        if start >= self.size():
            return rewinds
        with self.path.open("rb") as file:
            file.seek(start)
            for line in file:
                if line.startswith(_REWIND) and (event := _event_in(line)):
                    rewinds.append((start, event.turn))
                start += len(line)
        return list(accumulate(reversed(rewinds), lambda later, this: (this[0], min(this[1], later[1]))))

    def prompts(self) -> Iterator[Event]:
        """Every prompt, live or not, without the cost of reading the other events."""
        with self.path.open("rb") as file:
            yield from filter(None, (_event_in(line) for line in file if line.startswith(_PROMPT)))

    def progress(self) -> Progress:
        saved = self.saved_progress()
        progress = saved or Progress()
        for entry in self.entries(progress.size):
            progress = progress.after(*entry)
        # Capturing again would bring back the facts that the user has since forgotten.
        return progress if saved else progress._replace(captured=progress.size)

    def saved_progress(self) -> Progress | None:
        def unless_ahead(fields: dict[str, Any]) -> Progress | None:
            return Progress(**fields) if fields["size"] <= self.size() else None

        return read_state(self._progress_file, VERSION, unless_ahead)

    def size(self) -> int:
        return self.path.stat().st_size if self.exists() else 0

    def seal(self, size: int) -> str:
        """A digest that changes when the first `size` bytes are no longer those of this archive."""
        with self.path.open("rb") as file:
            return digest_of_ends(file, size)

    def title(self) -> str:
        return next((_title_of(event) for event in self.events() if event.kind == "user"), "")

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Hold this conversation's lock, which `create`, `append` and `save` need."""
        with locked(self.project.private_folder("conversations", "progress", self.id)):
            yield

    def create(self, header: Header) -> None:
        self.save(Progress())
        write_atomically(self.path, as_line({"version": VERSION, "id": self.id, **header._asdict()}), 0o600)

    def append(self, events: Sequence[Event], progress: Progress) -> Progress:
        """Number the turns and store the events, which must have come through `storable`."""
        if not events:
            return progress
        try:
            with self.path.open("r+b") as file:
                file.seek(-1, os.SEEK_END)
                if file.read(1) != b"\n":
                    file.write(b"\n")
                end = file.seek(0, os.SEEK_END)
                for event in events:
                    turn = max(progress.turns + (event.kind == "user") - event.undone, 0)
                    numbered = event._replace(turn=turn)
                    start, end = end, end + file.write(as_line(numbered.to_json()))
                    progress = progress.after(numbered, start, end)
                file.flush()
                os.fsync(file.fileno())
            self.date(progress)
        except OSError as error:
            raise MohError(f"cannot write {self.path}: {error.strerror}; mend that and retry") from error
        return progress

    def date(self, progress: Progress) -> None:
        """Give the file the time of its last event, so that the latest is found without opening any."""
        if progress.updated:
            os.utime(self.path, (progress.updated, progress.updated))

    def save(self, progress: Progress) -> None:
        write_state(self._progress_file, VERSION, progress._asdict())

    def mark_captured(self, offset: int) -> None:
        with self.writing():
            progress = self.progress()
            self.save(progress._replace(captured=max(offset, progress.captured)))


def tokens_in(event: Event) -> int:
    return estimate_tokens(event.text + event.output)


def archives(project: Project) -> list[Archive]:
    """The project's conversations, oldest first. Only their headers are read."""
    found = []
    for path in sorted((project.home / "conversations").glob("*.jsonl")):
        archive = Archive(project, path.stem)
        try:
            found.append((archive.header.started, archive))
        except (MohError, OSError) as error:
            warn(str(error))
    return [archive for _, archive in sorted(found, key=lambda pair: pair[0])]


def bookmarks(project: Project) -> Iterator[Mapping[str, Any]]:
    """Give the saved bookmark of each log that was read, whether or not any of it was archived."""
    for folder in sorted((project.home / "conversations" / "progress").glob("*")):
        if progress := Archive(project, folder.name).saved_progress():
            yield progress.bookmark


def latest_archive(project: Project, *, rather_not: str = "") -> Archive | None:
    """The conversation in which something happened last, passing over `rather_not` if there is another."""
    paths = (project.home / "conversations").glob("*.jsonl")
    path = max(paths, key=lambda path: (path.stem != rather_not, path.stat().st_mtime_ns), default=None)
    return Archive(project, path.stem) if path else None


def find_archive(project: Project, prefix: str | None, *, rather_not: str = "") -> Archive:
    """Find a conversation by any unique start of its ID. None means the latest."""
    if not prefix:
        if latest := latest_archive(project, rather_not=rather_not):
            return latest
        raise Refused("no conversation is archived yet; `moh learn` reads this project's past ones")
    if (exact := Archive(project, prefix)).exists():
        return exact
    matches = [archive for archive in archives(project) if archive.id.startswith(prefix)]
    if not matches:
        raise Refused(f"no conversation has the ID {prefix}; `moh log` lists them")
    if len(matches) > 1:
        raise MohError(f"{len(matches)} conversations start with {prefix}; give more of the ID")
    return matches[0]


def _title_of(prompt: Event) -> str:
    return shorten(one_line(prompt.text[:1000]), 100)


def _as_file_name(conversation: str) -> str:
    if re.fullmatch(r"\w[\w.-]{0,99}", conversation, re.ASCII):
        return conversation
    digest = sha256(conversation.encode(errors="replace")).hexdigest()[:8]
    return "-".join([digest, *re.findall(r"\w+", conversation[:60], re.ASCII)])


def as_line(fields: Mapping[str, object]) -> bytes:
    return _ENCODER.encode(fields).encode(errors="replace") + b"\n"


def _event_in(line: bytes) -> Event | None:
    try:
        fields = _BLANK_EVENT | _DECODER.raw_decode(line.decode())[0]
    except (TypeError, ValueError):
        return None
    # Fields that a newer moh added come last, and are dropped.
    return Event._make(islice(fields.values(), len(_BLANK_EVENT))) if fields["kind"] else None


def _turn_in(line: bytes) -> int:
    """An event's turn, at a fraction of the cost of reading it. Quotes within a text are escaped."""
    found = _TURN.search(line)
    return int(found[1]) if found else 0
