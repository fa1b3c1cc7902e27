"""Looking through the archive: a line for each conversation, and the places where some text occurs."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime

from moh.base.hints import NamedTuple
from moh.clients.events import Event
from moh.conversations.archive import Archive
from moh.conversations.window import gauge


class Overview(NamedTuple):
    id: str
    agent: str
    title: str
    started: float
    updated: float
    turns: int
    summarised: int
    """The last turn that moh's latest summary covers."""
    tokens: int
    window: int
    cwd: str
    file: str

    def to_json(self) -> dict[str, object]:
        return {**self._asdict(), "started": _iso(self.started), "updated": _iso(self.updated)}


class Mention(NamedTuple):
    conversation: str
    event: Event
    line: str

    def to_json(self) -> dict[str, object]:
        event = self.event
        return {"conversation": self.conversation, "turn": event.turn, "kind": event.kind, "text": self.line}


def overview(archive: Archive) -> Overview:
    header, progress = archive.header, archive.progress()
    updated = progress.updated or archive.path.stat().st_mtime
    return Overview(
        archive.id, header.agent, progress.title, header.started, updated, progress.turns,
        progress.summarised, *gauge(archive, progress), header.cwd, str(archive.path),
    )  # fmt: skip


def mentions(archives: Iterable[Archive], text: str) -> Iterator[Mention]:
    """Each line that holds the text, whatever its case. Summaries only repeat, so they are left out."""
    wanted = text.lower()
    for archive in archives:
        for event in archive.events():
            content = f"{event.text}\n{event.output}"
            if event.kind != "summary" and wanted in content.lower():
                lines = (line.strip() for line in content.split("\n") if wanted in line.lower())
                yield from (Mention(archive.id, event, line) for line in lines)


def _iso(time: float) -> str:
    return datetime.fromtimestamp(time, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
