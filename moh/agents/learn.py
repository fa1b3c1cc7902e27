"""`moh learn`: what the hooks do turn by turn, done at once for logs that are already there."""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from moh.base.errors import MohError
from moh.base.project import Project
from moh.capture.saving import capture
from moh.clients.discover import of_project, past_logs
from moh.clients.logs import Log, database_logs, is_database, open_log, readable
from moh.clients.registry import clients, log_sources
from moh.conversations.archive import Archive
from moh.conversations.compaction import compact_if_due
from moh.conversations.overview import Overview, overview
from moh.conversations.recording import record_log, uncaptured
from moh.conversations.window import window_notice
from moh.memory.fact import Fact
from moh.retro.findings.finding import Finding
from moh.retro.notices import conversation_closed

Track = Callable[[Sequence[Any], str], Iterable[Any]]
"""Wraps a list of work, and its description, to show progress."""


class LearnedFact(NamedTuple):
    fact: Fact
    conversation: str
    log_line: int


class Learned(NamedTuple):
    conversations: list[Overview]
    new: set[str]
    """The IDs of those in which anything was new."""
    facts: list[LearnedFact]
    findings: list[Finding]
    notices: list[str]

    def to_json(self) -> dict[str, object]:
        return {
            "conversations": [{**each.to_json(), "new": each.id in self.new} for each in self.conversations],
            "facts": [
                {**fact.to_json(), "conversation": conversation, "log_line": line}
                for fact, conversation, line in self.facts
            ],
            "findings": [finding.to_json() for finding in self.findings],
            "warnings": self.notices,
        }


def learn(
    project: Project, paths: Sequence[Path], *, dry_run: bool = False, track: Track = lambda work, _: work
) -> Learned:
    """Archive logs, capture their facts and run retro's checks.

    With no paths, it finds the project's own logs. Every path is checked before anything is written.
    """
    logs = [log for path in paths for log in _logs_at(project, path)] if paths else past_logs(project)
    if not dry_run:
        return _learn(project, logs, track)
    with _stand_in(project, logs) as copy:
        return _moved(_learn(copy, logs, track), copy.home, project.home)


def _logs_at(project: Project, path: Path) -> list[Log]:
    if path.is_dir():
        return list(readable([*path.rglob("*.jsonl"), *path.rglob("session-*.json")]))
    if not path.is_file():
        raise MohError(f"{path} is not a file; give an agent's log, or nothing to find this project's")
    if is_database(path):
        return of_project(project, database_logs(path))
    log = open_log(path)
    if log is None:
        *titles, last = (clients()[name].title for name in log_sources())
        raise MohError(
            f"{path} holds no conversation that moh can read; it takes the logs of {', '.join(titles)} "
            f'and {last}, and JSON Lines of {{"role": "user", "content": "…"}}'
        )
    return [log]


def _learn(project: Project, logs: list[Log], track: Track) -> Learned:
    recorded = [done for log in track(logs, "Reading") if (done := record_log(project, log))]
    by_id = {done.archive.id: done.archive for done in recorded}
    # Oldest first, so that of two facts that conflict the newer wins.
    archives = sorted(by_id.values(), key=lambda archive: archive.header.started)
    facts: list[LearnedFact] = []
    for archive in track(archives, "Learning"):
        facts += _capture(project, archive)
        compact_if_due(archive)
    findings: list[Finding] = []
    for ids in track([list(by_id)] if by_id else [], "Looking back"):  # The checks compare them all at once.
        findings = conversation_closed(project, *ids)
    return Learned(
        conversations=[overview(archive) for archive in archives],
        new={done.archive.id for done in recorded if done.grew},
        facts=facts,
        findings=findings,
        notices=[f"{archive.id}: {notice}" for archive in archives if (notice := window_notice(archive))],
    )


def _capture(project: Project, archive: Archive) -> Iterator[LearnedFact]:
    for messages in uncaptured(archive):
        for fact, line in capture(project, messages):
            yield LearnedFact(fact, archive.id, line)


@contextmanager
def _stand_in(project: Project, logs: list[Log]) -> Iterator[Project]:
    """The project with a passing copy of its private folder, so that a dry run is the real thing."""
    changing = {Archive(project, log.origin.id).path for log in logs}

    def copy_file(source: str, target: str) -> None:
        only_read = Path(source).parent.name == "conversations" and Path(source) not in changing
        if only_read and os.name != "nt":
            os.symlink(source, target)
        else:
            shutil.copy2(source, target)

    with tempfile.TemporaryDirectory(prefix="moh-dry-run-", ignore_cleanup_errors=True) as folder:
        copy = Project(project.root)
        copy.home, copy.common_git_dir = Path(folder, project.home.name), None
        if project.home.is_dir():
            shutil.copytree(project.home, copy.home, copy_function=copy_file, ignore_dangling_symlinks=True)
        yield copy


def _moved(learned: Learned, old: Path, new: Path) -> Learned:
    def move(file: str) -> str:
        return file.replace(str(old), str(new)).replace(old.as_posix(), new.as_posix())

    return learned._replace(
        conversations=[each._replace(file=move(each.file)) for each in learned.conversations],
        facts=[each._replace(fact=each.fact._replace(file=move(each.fact.file))) for each in learned.facts],
    )
