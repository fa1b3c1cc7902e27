"""`moh learn`: what the hooks do turn by turn, done at once for logs that are already there."""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from moh.base.errors import MohError, warn
from moh.base.project import Project
from moh.base.text import counted
from moh.clients.discover import of_project, past_logs
from moh.clients.logs import DamagedLog, Log, database_logs, is_database, open_log, readable
from moh.clients.registry import clients, log_sources
from moh.conversations.archive import Archive
from moh.conversations.compaction import compact_if_due
from moh.conversations.messages import capture_new
from moh.conversations.overview import Overview, overview
from moh.conversations.recording import Recorded, Skipped, record_log, skipped_in
from moh.conversations.replies import suggest_from_replies
from moh.conversations.window import window_notice
from moh.git.runner import git_fields
from moh.memory.fact import Fact
from moh.memory.suggestions import MOST_WAITING, Suggestion
from moh.retro.findings.finding import Finding
from moh.retro.lessons.learning import suggest_lessons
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
    skipped: list[Skipped]
    suggested: list[Suggestion]

    def to_json(self, project: Project) -> dict[str, object]:
        return {
            "conversations": [{**each.to_json(), "new": each.id in self.new} for each in self.conversations],
            "facts": [
                {**fact.to_json(), "conversation": conversation, "log_line": line}
                for fact, conversation, line in self.facts
            ],
            "suggested": [suggestion.to_json(project) for suggestion in self.suggested],
            "findings": [finding.to_json() for finding in self.findings],
            "warnings": self.notices,
            "skipped": [{"log": log, "what": what, "count": count} for log, what, count in self.skipped],
        }


def learn(
    project: Project, paths: Sequence[Path], *, dry_run: bool = False, track: Track = lambda work, _: work
) -> Learned:
    """Archive logs, capture their facts and run retro's checks.

    With no paths, it finds the project's own logs. Every path is checked before anything is written.
    """
    named = [log for path in paths for log in _logs_at(project, path)]
    _distrust_committed(project, named)
    # A parent is read before its fork, so that the turns they share are the parent's.
    logs = sorted(named if paths else past_logs(project), key=_age)
    if not dry_run:
        return _learn(project, logs, track)
    with _stand_in(project, logs) as copy:
        return _moved(_learn(copy, logs, track), copy.home, project.home)


def _logs_at(project: Project, path: Path) -> list[Log]:
    if path.is_dir():
        return _logs_under(path)
    if not path.is_file():
        raise MohError(f"{path} is not a file; give an agent's log, or nothing to find this project's")
    if is_database(path):
        held = database_logs(path)
        own = of_project(project, held)
        if others := len(held) - len(own):
            warn(f"passed over {counted(others, 'conversation')} of other projects or sub-agents in {path}")
        return own
    log = open_log(path)
    if log is None:
        *titles, last = (clients()[name].title for name in log_sources())
        raise MohError(
            f"{path} holds no conversation that moh can read; it takes the logs of {', '.join(titles)} "
            f'and {last}, SpecStory\'s histories, and JSON Lines of {{"role": "user", "content": "…"}}'
        )
    return [log]


def _logs_under(folder: Path) -> list[Log]:
    names = ["*.jsonl", "*.jsonl.zst", "session-*.json"]
    if ".specstory" in folder.resolve().parts:
        names.append("*.md")
    files = {file for name in names for file in folder.rglob(name)}
    logs = list(readable(files))
    if others := sorted(files - {log.path for log in logs}):
        warn(f"passed over {counted(len(others), 'file')} with no conversation to read, such as {others[0]}")
    return logs


def _distrust_committed(project: Project, logs: list[Log]) -> None:
    """Mark the logs that are committed in the project, as anyone who can commit may have written them."""
    tracked = cache(lambda folder: set(git_fields(folder, "ls-files", "-z", "--", ":(glob)*")))
    for log in logs:
        path = log.path.resolve()
        if path.is_relative_to(project.root) and path.name in tracked(path.parent):
            log.origin = log.origin._replace(speaker="anyone")


def _age(log: Log) -> tuple[bool, float]:
    return bool(log.origin.parent), log.path.stat().st_mtime


def _read(project: Project, logs: Iterable[Log]) -> tuple[list[Recorded], list[Skipped]]:
    """Archive the logs. One that breaks off keeps none of the others from being read."""
    recorded: list[Recorded] = []
    skipped: list[Skipped] = []
    for log in logs:
        try:
            if done := record_log(project, log):
                recorded.append(done)
            skipped += skipped_in(project, log)
        except DamagedLog as error:
            warn(str(error))
    return recorded, skipped


def _learn(project: Project, logs: list[Log], track: Track) -> Learned:
    recorded, skipped = _read(project, track(logs, "Reading"))
    by_id = {done.archive.id: done.archive for done in recorded}
    # Oldest first, so that of two facts that conflict the newer wins.
    archives = sorted(by_id.values(), key=lambda archive: archive.header.started)
    facts: list[LearnedFact] = []
    suggested: list[Suggestion] = []
    for archive in track(archives, "Learning"):
        taught = capture_new(archive)
        facts += (LearnedFact(fact, archive.id, line) for fact, line in taught.captured)
        suggested += (*taught.suggested, *suggest_from_replies(archive))
        compact_if_due(archive)
    suggested += suggest_lessons(project)
    findings: list[Finding] = []
    for ids in track([list(by_id)] if by_id else [], "Looking back"):  # The checks compare them all at once.
        findings = conversation_closed(project, *ids)
    notices = [f"{archive.id}: {notice}" for archive in archives if (notice := window_notice(archive))]
    if len(suggested) > MOST_WAITING:
        notices.append(
            f"only the newest {MOST_WAITING} of {len(suggested):,} suggestions wait; the rest lapse"
        )
    return Learned(
        conversations=[overview(archive) for archive in archives],
        new={done.archive.id for done in recorded if done.grew},
        facts=facts,
        findings=findings,
        notices=notices,
        skipped=skipped,
        suggested=suggested,
    )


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
