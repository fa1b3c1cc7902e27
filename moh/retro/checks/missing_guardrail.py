"""A check that the repository defines, and that a hook or CI does not run."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from moh.base.errors import Refused
from moh.base.text import one_line
from moh.guardrails.engine.tracer import trace
from moh.guardrails.patch.propose import patch
from moh.guardrails.report import Column, Guardrail, Report
from moh.retro.checks.protocol import Check, CheckInput
from moh.retro.findings.finding import AGENTS, Finding, Proposal
from moh.retro.findings.instructions import prose_lines

CATEGORY = "missing-guardrail"
_CHAINS_SHOWN = 2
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
        return find(given.once(_traced), given.records)

    def is_said(self, finding: Finding, rule: str, text: str) -> bool:
        commands = re.findall(r"`[^`]+`", rule)
        for line in prose_lines(text):
            if "commit" in line and all(command in line for command in commands):
                return True
        return super().is_said(finding, rule, text)

    def enforcement(self, finding: Finding) -> str:
        return f"moh retro show {finding.id} --patch"

    def patch(self, given: CheckInput, finding: Finding) -> str:
        name, _, kinds = finding.subject.partition(" ")
        gap = _GAPS.get(name, _GAPS["unguarded"])
        if text := patch(given.tree, given.once(_traced), kinds.split(), gap.missing_from):
            return text
        raise Refused(f"{finding.id} has no patch, as no file says how to run the check; add a script for it")


def find(report: Report, records: Iterable[Finding]) -> Iterator[Finding]:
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
        if checks:
            yield _finding(gap, checks)


def _traced(given: CheckInput) -> Report:
    return trace(given.tree, tools=given.config.tools, installed_hooks=not given.tracked_only)


def _gap_of(kind: str, check: Guardrail) -> str | None:
    if not check.defined or check.hook is None or check.ci is None:
        return None
    if not check.ci:
        return "no-ci" if check.hook else "unguarded"
    return "no-hook" if not check.hook and kind in ("lint", "format") else None


def _finding(name: str, checks: dict[str, Guardrail]) -> Finding:
    gap = _GAPS[name]
    commands = list(dict.fromkeys(f"`{one_line(c.command)}`" for c in checks.values() if c.command))
    chains = (chain for check in checks.values() for chain in (*check.chains("defined"), *check.evidence))
    first = next(chains, None)
    finding = Finding(
        CATEGORY,
        " ".join([name, *checks]),
        gap.confidence,
        gap.summary.format(kinds=_listed(list(checks)), them="them" if len(checks) > 1 else "it"),
        tuple(line for kind, check in checks.items() for line in _evidence(kind, check)),
        Proposal(AGENTS, f"Run {_listed(commands)} before you commit.") if commands else None,
        file=first.file if first else None,
        line=first.line if first else None,
    )
    what = "CI job" if gap.missing_from == "ci" else "hook"
    return finding._replace(advice=f"Add the {what} that `moh retro show {finding.id} --patch` prints.")


def _evidence(kind: str, check: Guardrail) -> Iterator[str]:
    for place, label in _PLACES.items():
        for chain in check.chains(place)[: 1 if place == "defined" else _CHAINS_SHOWN]:
            yield one_line(f"{kind} {label}: {chain.text}")


def _listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))
