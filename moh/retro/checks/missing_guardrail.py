"""A check that the repository defines, and that a hook or CI does not run."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from moh.base.errors import MohError, Refused
from moh.base.progress import working
from moh.base.text import one_line
from moh.guardrails.cache import cached_trace
from moh.guardrails.report import Column, Guardrail, Report, from_root
from moh.instructions.finder import find_instructions
from moh.memory.fact import Fact
from moh.memory.instructed import parse_instructions
from moh.memory.store import Store
from moh.retro.checks.protocol import Check, CheckInput
from moh.retro.evidence.told import is_settled
from moh.retro.findings.finding import AGENTS, Finding, Proposal

CATEGORY = "missing-guardrail"
_CHAINS_SHOWN = 2
_MINOR_CONFIDENCE = 0.45
_PLACES: dict[Column, str] = {"defined": "defined", "hook": "in a hook", "ci": "in CI"}


class _Gap(NamedTuple):
    confidence: float
    summary: str
    missing_from: Literal["hook", "ci"]


_GAPS = {
    "unguarded": _Gap(0.80, "{kinds} defined, no pre-commit hook or CI job runs {them}", "ci"),
    "no-ci": _Gap(0.60, "a hook runs {kinds}, but no CI job does", "ci"),
    "no-hook": _Gap(0.40, "CI runs {kinds}, but no pre-commit hook does", "hook"),
}


class MissingGuardrail(Check):
    category = CATEGORY
    description = "A check is defined, but a hook or CI does not run it"
    stage = "files"

    def find(self, given: CheckInput) -> Iterable[Finding]:
        for finding in find(given.once(_traced), given.records, lambda: given.once(_instructions)):
            what = "CI job" if _gap_named(finding).missing_from == "ci" else "hook"
            if _patch(given, finding):
                yield finding._replace(advice=f"Add the {what} that `{self.enforcement(finding)}` prints.")
            else:
                yield finding._replace(advice=f"Add a {what} by hand; moh has no patch that fits.")

    def enforcement(self, finding: Finding) -> str:
        return f"moh retro show {finding.id} --patch"

    def patch(self, given: CheckInput, finding: Finding) -> str:
        if text := _patch(given, finding):
            return text
        if _gap_named(finding).missing_from == "hook":
            raise Refused(f"{finding.id} has no patch that fits this project's hooks; add the check by hand")
        raise Refused(f"{finding.id} has no patch, as no file says how to run the check; add a script for it")


def find(
    report: Report, records: Iterable[Finding], instructions: Callable[[], list[Fact]]
) -> Iterator[Finding]:
    """Give a finding for each kind of gap between the defined checks and the enforced ones.

    A dismissal covers those checks in that gap, whatever other checks join or leave it later.
    """
    subjects = [r.subject.split() for r in records if r.category == CATEGORY and r.status == "dismissed"]
    dismissed = {(subject[0], kind) for subject in subjects for kind in subject[1:]}
    for gap in _GAPS:
        checks = {
            kind: check
            for kind, check in report.checks.items()
            if _gap_of(kind, check) == gap and (gap, kind) not in dismissed
        }
        by_reason: dict[str, dict[str, Guardrail]] = {}
        for kind, check in checks.items():
            by_reason.setdefault(check.minor if gap == "unguarded" else "", {})[kind] = check
        for minor, group in sorted(by_reason.items()):
            if not minor:
                yield _finding(gap, group, _proposal(group, instructions()))
                continue
            # No line, as it would have every commit run a check that the project does without.
            finding = _finding(gap, group, None)
            summary = finding.summary.replace(" defined,", f" defined {minor},")
            yield finding._replace(confidence=_MINOR_CONFIDENCE, summary=summary)


def _gap_named(finding: Finding) -> _Gap:
    return _GAPS.get(finding.subject.partition(" ")[0], _GAPS["unguarded"])


def _patch(given: CheckInput, finding: Finding) -> str:
    from moh.guardrails.patch.propose import patch

    kinds = finding.subject.split()[1:]
    with suppress(MohError):  # A file that it would change cannot be read.
        return patch(given.tree, given.once(_traced), kinds, _gap_named(finding).missing_from)
    return ""


def _traced(given: CheckInput) -> Report:
    if not given.tracked_only:
        return cached_trace(given.project, given.tree, given.config.tools, in_clone=True)
    from moh.guardrails.engine.tracer import trace

    with working("Tracing hooks and CI"):
        return trace(given.tree, tools=given.config.tools)


def _instructions(given: CheckInput) -> list[Fact]:
    """The instructions that hold for the whole repository, and the facts in memory that do."""
    files = [file for file in find_instructions(given.tree) if not file.paths]
    told = [fact for file in files for fact in parse_instructions(file, given.tree.read(file.name) or "")]
    remembered = [] if given.tracked_only else Store(given.project).facts()
    return [*told, *(fact for fact in remembered if not fact.paths and not fact.private)]


def _proposal(checks: dict[str, Guardrail], instructions: Sequence[Fact]) -> Proposal | None:
    """The line for AGENTS.md, with those commands on which the instructions are silent."""
    gates = {kind: from_root(check.gate) for kind, check in checks.items() if check.gate}
    commands: list[str] = []
    for kind, check in checks.items():
        makes_two_checks = [*gates.values()].count(gates.get(kind, "")) > 1
        command = gates[kind] if makes_two_checks else check.command
        if command and not is_settled(kind, command, check.commands, instructions):
            commands.append(f"`{one_line(command)}`")
    commands = list(dict.fromkeys(commands))
    return Proposal(AGENTS, f"Run {_listed(commands)} before you commit.") if commands else None


def _gap_of(kind: str, check: Guardrail) -> str | None:
    if not check.defined or check.hook is None or check.ci is None:
        return None
    if not check.ci:
        return "no-ci" if check.hook else "unguarded"
    return "no-hook" if not check.hook and kind in ("lint", "format") else None


def _finding(name: str, checks: dict[str, Guardrail], proposal: Proposal | None) -> Finding:
    gap = _GAPS[name]
    chains = (chain for check in checks.values() for chain in (*check.chains("defined"), *check.evidence))
    first = next(chains, None)
    return Finding(
        CATEGORY,
        " ".join([name, *checks]),
        gap.confidence,
        gap.summary.format(kinds=_listed(list(checks)), them="them" if len(checks) > 1 else "it"),
        tuple(line for kind, check in checks.items() for line in _evidence(kind, check)),
        proposal,
        file=first.file if first else None,
        line=first.line if first else None,
    )


def _evidence(kind: str, check: Guardrail) -> Iterator[str]:
    for place, label in _PLACES.items():
        for chain in check.chains(place)[: 1 if place == "defined" else _CHAINS_SHOWN]:
            yield one_line(f"{kind} {label}: {chain.text}")


def _listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))
