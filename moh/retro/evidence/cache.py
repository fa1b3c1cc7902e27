"""Reading archived conversations with each check, once, and keeping what they noted."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path

from moh.base.project import Project
from moh.clients.events import Event
from moh.conversations.archive import Archive
from moh.retro.checks import coding_standard, ignored_memory, navigation, tool_economy, wrong_command
from moh.retro.evidence.bans import Ban
from moh.retro.evidence.observation import Observation, Reading, portable
from moh.retro.findings.local_state import read_private, write_private

KEPT = 500


def catch_up(
    project: Project, archives: Sequence[Archive], rules: Mapping[Ban, ignored_memory.WatchedRule]
) -> list[Reading]:
    """A reading of each of the latest conversations, oldest first. Only a new or longer one is opened."""
    stored = _stored(project)
    readings = []
    for archive in archives[-KEPT:]:
        known, size = stored.get(archive.id), archive.path.stat().st_size
        readings.append(known if known and known.size == size else _read(project, archive, size, rules))
    if readings != list(stored.values()):
        write_private(project, "readings", {"readings": readings})
    return readings


def _read(
    project: Project, archive: Archive, size: int, rules: Mapping[Ban, ignored_memory.WatchedRule]
) -> Reading:
    header = archive.header
    # The log may come from another checkout, or from a client that was started in a subfolder of this one.
    roots = [str(project.root), *([] if Path(header.cwd).is_relative_to(project.root) else [header.cwd])]

    def events() -> Iterator[Event]:
        return portable(archive.events(), roots, str(Path.home()))

    # Facts are dated in local time.
    day = datetime.fromtimestamp(header.started, UTC).astimezone().date().isoformat()
    observations = [
        *tool_economy.observe(events()),
        *wrong_command.observe(events()),
        *ignored_memory.observe(events(), rules, day),
        *navigation.observe(events()),
        *coding_standard.observe(events()),
    ]
    return Reading(
        archive.id, header.started, archive.progress().updated, size, observations, _opening(archive)
    )


def _opening(archive: Archive) -> str:
    said = (event.text for event in archive.events() if event.kind in ("user", "assistant"))
    return hashlib.sha256(ascii(list(islice(said, 2))).encode()).hexdigest()[:16]


def _stored(project: Project) -> dict[str, Reading]:
    try:
        rows = [Reading(*row) for row in read_private(project, "readings")["readings"]]
        readings = [
            row._replace(observations=[Observation(*seen) for seen in row.observations]) for row in rows
        ]
    except (LookupError, TypeError):
        return {}
    return {reading.conversation: reading for reading in readings}
