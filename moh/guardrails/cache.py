"""Earlier reports, kept for as long as the repository gives the same answers to what their traces asked."""

import json
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, Self

from moh import __version__
from moh.base.digest import sha256
from moh.base.errors import MohError, held_warnings, warn
from moh.base.progress import working
from moh.base.project import Project
from moh.base.state import read_state, write_state
from moh.git.tree import Tree
from moh.guardrails.engine import tracer
from moh.guardrails.engine.questions import Question
from moh.guardrails.engine.repository import Repository
from moh.guardrails.hooks.installed import installed_hooks
from moh.guardrails.report import Report
from moh.secrets.detect import find_secrets

_VERSION = 3
_KEPT = 6
_COMMITS_KEPT = 50


class _Trace(NamedTuple):
    setup: str
    """A digest of what a trace depends on besides the repository's files."""
    questions: list[Question]
    answers: str
    """A digest of the answers, in the order of the questions."""
    report: Report
    warnings: list[str]
    commits: tuple[str, ...] = ()
    """The latest commits that gave those answers, and so need not be asked again."""

    def to_json(self) -> dict[str, object]:
        return {**self._asdict(), "report": self.report.stored()}

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> Self:
        questions, report = list(map(tuple, fields["questions"])), Report.restored(fields["report"])
        said, commits = list(fields["warnings"]), tuple(fields["commits"])
        return cls(fields["setup"], questions, fields["answers"], report, said, commits)


def cached_trace(project: Project, tree: Tree, tools: Mapping[str, str], *, in_clone: bool = False) -> Report:
    """What `trace` gives, without the work where an earlier run did it. `in_clone` adds installed hooks."""
    hooks = installed_hooks(tree) if in_clone else []
    setup, repo = _digest([_tracer_stamp(), tools, hooks]), Repository(tree)
    path = project.home / "cache" / "guardrails.json"
    known = read_state(path, _VERSION, lambda fields: list(map(_Trace.from_json, fields["traces"]))) or []
    earlier = found = _current([old for old in known if old.setup == setup], repo)
    if found is None:
        repo.asked.clear()
        with working("Tracing hooks and CI"), held_warnings() as said:
            report = tracer.trace_repository(repo, tools, hooks)
        found = _Trace(setup, list(repo.asked), _digest(repo.asked.values()), report, said)
    if tree.commit and tree.commit not in found.commits and not repo.has_unreadable:
        found = found._replace(commits=(tree.commit, *found.commits)[:_COMMITS_KEPT])
    if found is not earlier and (earlier or not _asks_for_a_secret(found)):
        traces = [found, *(old for old in known if old is not earlier)][:_KEPT]
        with suppress(MohError, OSError):
            project.private_folder("cache")
            write_state(path, _VERSION, {"traces": [one.to_json() for one in traces]})
    for message in found.warnings:
        warn(message)
    return found.report


def _current(traces: Sequence[_Trace], repo: Repository) -> _Trace | None:
    by_commit = (old for old in traces if repo.tree.commit in old.commits)
    return next(chain(by_commit, (old for old in traces if _answers_alike(old, repo))), None)


def _answers_alike(old: _Trace, repo: Repository) -> bool:
    try:
        return _digest(map(repo.answer, old.questions)) == old.answers
    except (AttributeError, LookupError, TypeError):  # The file is damaged.
        return False


def _asks_for_a_secret(trace: _Trace) -> bool:
    """Whether a word of a command, which was looked up in case it is a file, must not be stored."""
    return bool(find_secrets("\n".join(dict.fromkeys(chain.from_iterable(trace.questions)))))


def _digest(values: Iterable[object]) -> str:
    return sha256(json.dumps(list(values)).encode()).hexdigest()


def _tracer_stamp() -> tuple[str, int]:
    """Changes with the tracer, also between releases."""
    sources = (file for file in Path(__file__).parent.rglob("*") if file.suffix in (".py", ".toml"))
    return __version__, sum(file.stat().st_size for file in sources)
