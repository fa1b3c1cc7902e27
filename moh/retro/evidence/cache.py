"""Reading archived conversations with each check, once, and keeping what they noted."""

import hashlib
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path

from moh.base.errors import warn
from moh.base.project import Project
from moh.clients.events import Event
from moh.conversations.archive import Archive
from moh.conversations.skimming import skimmed
from moh.retro.checks.protocol import Check, CheckInput
from moh.retro.checks.registry import FIRST_OBSERVERS, checks_at
from moh.retro.evidence.observation import Observation, Reading, portable
from moh.retro.findings.local_state import read_private, write_private

KEPT = 500
_BYTES_READ = 6_000_000


def catch_up(given: CheckInput, archives: Sequence[Archive]) -> list[Reading]:
    """Give a reading of each of the latest conversations, oldest first.

    A conversation is opened only if it is new or longer, or if a check has not read it yet.
    """
    checks = checks_at("conversations", "second pass")
    stored, read_by = _stored(given.project)
    new_checks = [check for check in checks if check.category not in read_by]
    readings = []
    for archive in archives[-KEPT:]:
        reading, size = stored.get(archive.id), archive.path.stat().st_size
        if reading is None or reading.size != size:
            noted = _observe(given, archive, checks)
            ended = archive.progress().updated
            reading = Reading(archive.id, archive.header.started, ended, size, noted, _opening(archive))
        elif new_checks:
            kept = [seen for seen in reading.observations if seen.category in read_by]
            reading = reading._replace(observations=[*kept, *_observe(given, archive, new_checks)])
        readings.append(reading)
    if new_checks or readings != list(stored.values()):
        categories = [check.category for check in checks]
        write_private(given.project, "readings", {"readings": readings, "checks": categories})
    return readings


def portable_events(archive: Archive) -> Iterator[Event]:
    """As much of an archive as is read, in the form that `portable` gives."""
    header, root = archive.header, archive.project.root
    roots = [str(root)]
    if not Path(header.cwd).is_relative_to(root):  # The log comes from another checkout.
        roots.append(header.cwd)
    return portable(_events_to_read(archive), roots, str(Path.home()))


def _observe(given: CheckInput, archive: Archive, checks: Sequence[Check]) -> list[Observation]:
    # Facts are dated in local time.
    day = datetime.fromtimestamp(archive.header.started, UTC).astimezone().date().isoformat()
    events = list(portable_events(archive))
    observations: list[Observation] = []
    for check in checks:
        observations += check.observe(given, events, day)
    return observations


def _events_to_read(archive: Archive) -> Iterator[Event]:
    start = max(archive.size() - _BYTES_READ, 0)
    if start:
        warn(
            f"retro passed over the first {start:,} bytes of {archive.id}, and read the last {_BYTES_READ:,}"
        )
    return skimmed(archive.events(start), lambda event: event, "retro")


def _opening(archive: Archive) -> str:
    said = (event.text for event in archive.events() if event.kind in ("user", "assistant"))
    return hashlib.sha256(ascii(list(islice(said, 2))).encode()).hexdigest()[:16]


def _stored(project: Project) -> tuple[dict[str, Reading], set[str]]:
    """Give the cached readings by conversation, and the categories of the checks that made them."""
    stored = read_private(project, "readings")
    readings = {}
    try:
        for row in stored["readings"]:
            reading = Reading(*row)
            observations = [Observation(*seen) for seen in reading.observations]
            readings[reading.conversation] = reading._replace(observations=observations)
        return readings, set(stored.get("checks", FIRST_OBSERVERS))
    except (LookupError, TypeError):
        return {}, set()
