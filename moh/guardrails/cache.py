"""Earlier reports, kept for as long as the files that they were traced from stay the same."""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, Self

from moh import __version__
from moh.base.digest import sha256
from moh.base.errors import MohError, held_warnings, warn
from moh.base.progress import working
from moh.base.project import Project
from moh.base.state import read_state, write_state
from moh.git.tree import Tree
from moh.guardrails.hooks.installed import installed_hooks
from moh.guardrails.report import Report

_VERSION = 1
_KEPT = 6


class _Trace(NamedTuple):
    layout: str
    """A digest of all that a trace depends on, but for the contents of files."""
    read: dict[str, str]
    """A digest of each file that it read."""
    report: Report
    warnings: list[str]

    def to_json(self) -> dict[str, object]:
        return {**self._asdict(), "report": self.report.stored()}

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> Self:
        report = Report.restored(fields["report"])
        return cls(fields["layout"], dict(fields["read"]), report, list(fields["warnings"]))


def cached_trace(project: Project, tree: Tree, tools: Mapping[str, str], *, in_clone: bool = False) -> Report:
    """What `trace` gives, without the work where an earlier run did it. `in_clone` adds installed hooks."""
    hooks = installed_hooks(tree) if in_clone else []
    layout = sha256(json.dumps([_tracer_stamp(), tools, hooks, tree.layout]).encode()).hexdigest()
    path = project.home / "cache" / "guardrails.json"
    known = read_state(path, _VERSION, lambda fields: list(map(_Trace.from_json, fields["traces"]))) or []
    found = next((old for old in known if old.layout == layout and _is_current(old, tree)), None)
    if found is None:
        from moh.guardrails.engine.repository import Repository
        from moh.guardrails.engine.tracer import trace_repository

        repo = Repository(tree)
        with working("Tracing hooks and CI"), held_warnings() as said:
            report = trace_repository(repo, tools, hooks)
        found = _Trace(layout, {file: _digest(tree, file) for file in repo.files_read}, report, said)
        with suppress(MohError, OSError):
            project.private_folder("cache")
            write_state(path, _VERSION, {"traces": [one.to_json() for one in [found, *known][:_KEPT]]})
    for message in found.warnings:
        warn(message)
    return found.report


def _is_current(old: _Trace, tree: Tree) -> bool:
    return all(_digest(tree, file) == digest for file, digest in old.read.items())


def _digest(tree: Tree, file: str) -> str:
    try:
        real = tree.resolve(file)
        return (real in tree and tree.object_id(real)) or sha256(tree.read_bytes(real) or b"").hexdigest()
    except MohError as error:
        return str(error)


def _tracer_stamp() -> tuple[str, int]:
    """Changes with the tracer, also between releases."""
    sources = (file for file in Path(__file__).parent.rglob("*") if file.suffix in (".py", ".toml"))
    return __version__, sum(file.stat().st_size for file in sources)
