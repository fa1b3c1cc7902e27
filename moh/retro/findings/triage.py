"""Which findings are open, given what the checks see now and what the team has decided."""

from collections.abc import Mapping, Sequence

from moh.retro.checks.registry import is_about_files
from moh.retro.findings.finding import Finding, surest_first
from moh.retro.findings.local_state import LocalState

LOWEST_BAR, BAR_STEP, HIGHEST_BAR = 0.40, 0.05, 0.90
_SEEN_KEPT = 200


def bar(category: str, records: Sequence[Finding]) -> float:
    """The confidence that a category needs to be listed."""
    dismissals = sum(record.category == category and record.status == "dismissed" for record in records)
    return min(round(LOWEST_BAR + BAR_STEP * dismissals, 2), HIGHEST_BAR)


def settle(found: Sequence[Finding], records: Sequence[Finding], state: LocalState) -> list[Finding]:
    """Every finding that is known, with the status that it has now."""
    recorded = {record.id: record for record in records}
    gone = {finding.id: finding._replace(status="resolved") for finding in state.seen}
    absent = {record.id: _absent(record, seen_here=record.id in gone) for record in records}
    present = {finding.id: _present(finding, recorded.get(finding.id), state.lapsed) for finding in found}
    return surest_first((gone | absent | present).values())


def waiting(findings: Sequence[Finding], records: Sequence[Finding]) -> list[Finding]:
    return [f for f in findings if f.status == "open" and f.confidence >= bar(f.category, records)]


def next_state(found: Sequence[Finding], records: Sequence[Finding], state: LocalState) -> LocalState:
    findings = settle(found, records, state)
    resolved = {finding.id for finding in findings if finding.status == "resolved"}
    lapsed = {r.id: r.date for r in records if r.status == "applied" and r.id in resolved}
    present = {finding.id for finding in found}
    seen = [*found, *(finding for finding in state.seen if finding.id not in present)]
    return LocalState(tuple(waiting(findings, records)), tuple(seen[:_SEEN_KEPT]), {**state.lapsed, **lapsed})


def _present(finding: Finding, record: Finding | None, lapsed: Mapping[str, str]) -> Finding:
    if record and record.status == "dismissed":
        return record
    if record and record.status == "applied" and lapsed.get(record.id) != record.date:
        return finding._replace(status="applied", date=record.date, proposal=record.proposal)
    return finding


def _absent(record: Finding, *, seen_here: bool) -> Finding:
    """Give the status of a recorded finding that no check sees now.

    A finding from someone else's conversations is not resolved because this machine never saw it.
    """
    if is_about_files(record):
        is_gone = record.status != "dismissed"
    else:
        is_gone = record.status == "open" and seen_here
    return record._replace(status="resolved") if is_gone else record
