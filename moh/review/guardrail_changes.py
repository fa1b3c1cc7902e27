"""The checks that a branch starts or stops enforcing."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from moh.base.config import CHECK_KINDS, repository_config
from moh.base.errors import MohError, warn
from moh.base.project import Project
from moh.git.tree import Tree
from moh.guardrails.cache import cached_trace
from moh.guardrails.report import Column, Guardrail, Report
from moh.secrets.detect import redact

Direction = Literal["gained", "lost", "unclear"]

# From what could not be told there is nothing to report: it may have been so all along.
_DIRECTIONS: dict[tuple[bool | None, bool | None], Direction] = {
    (False, True): "gained",
    (True, False): "lost",
    (True, None): "unclear",
}
_FAILURES = {
    "lint": "lint fails",
    "test": "tests fail",
    "typecheck": "the type check fails",
    "format": "code is not formatted",
}
_SUMMARIES = {
    ("ci", "gained"): "CI now fails when {failure}",
    ("ci", "lost"): "CI no longer fails when {failure}",
    ("ci", "unclear"): "It can no longer be told whether CI fails when {failure}",
    ("hook", "gained"): "A git hook now runs the {kind} check",
    ("hook", "lost"): "No git hook runs the {kind} check any more",
    ("hook", "unclear"): "It can no longer be told whether a git hook runs the {kind} check",
    ("defined", "gained"): "The repository now has a {kind} check, which nothing enforces yet",
    ("defined", "lost"): "The repository no longer has a {kind} check",
}


class GuardrailChange(NamedTuple):
    change: Direction
    check: str
    place: Column
    summary: str
    evidence: str | None
    file: str | None
    line: int | None


def guardrail_changes(project: Project, before: Tree, after: Tree) -> list[GuardrailChange]:
    old, new = _traced(project, before).checks, _traced(project, after).checks
    changes = [change for kind in CHECK_KINDS for change in _changes(kind, old[kind], new[kind])]
    return sorted(changes, key=lambda change: change.change == "gained")


def _traced(project: Project, tree: Tree) -> Report:
    try:
        tools = repository_config(tree.read("moh.json") or "").tools
    except MohError as error:  # The branch under review may be the one that mends the file.
        warn(f"{error} (ignored)")
        tools = {}
    return cached_trace(project, tree, tools)


def _changes(kind: str, old: Guardrail, new: Guardrail) -> Iterator[GuardrailChange]:
    enforced = any(answer is not False for answer in (old.ci, old.hook, new.ci, new.hook))
    places: tuple[Column, ...] = ("ci", "hook") if enforced else ("defined",)
    for place in places:
        direction = _DIRECTIONS.get((getattr(old, place), getattr(new, place)))
        if direction and (summary := _SUMMARIES.get((place, direction))):
            summary = summary.format(kind=kind, failure=_FAILURES[kind])
            yield GuardrailChange(direction, kind, place, summary, *_evidence(old, new, place))


def _evidence(old: Guardrail, new: Guardrail, place: Column) -> tuple[str | None, str | None, int | None]:
    """The step as it is now, which says why it does or does not count; failing that, as it was."""
    for check, prefix in ((new, ""), (old, "was ")):
        for chain in check.chains(place):
            if chain.holds is getattr(check, place):
                return prefix + redact(chain.text), chain.file, None if prefix else chain.line
    return None, None, None
