"""Whether the applied rules worked: how often each one's problem came up before it, and after."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Literal, NamedTuple

from moh.base.project import Project
from moh.enforce.actions import redacted
from moh.enforce.ban_rules import unenforced
from moh.enforce.rule import EnforcedRule
from moh.enforce.suggest.offer import command_that_adds
from moh.memory.ledger import recorded_conversations
from moh.retro.checks.registry import check_of, is_about_files
from moh.retro.enforcement import PREFIX
from moh.retro.evidence.observation import Reading
from moh.retro.findings.finding import Finding

MIN_BEFORE, MIN_AFTER = 3, 5
_FEWER = 0.75
"""A rate under this share of the earlier one counts as an improvement."""
_COMPARED = 20
"""Conversations on each side of the day on which a rule was applied."""

Trend = Literal["stopped", "fewer", "no-better", "too-few", "enforced", "unenforced"]


class Effect(NamedTuple):
    finding: Finding
    before: Sequence[int] = ()
    """Occurrences in each conversation, oldest first."""
    after: Sequence[int] = ()
    is_enforced: bool = False
    """Whether a rule of `moh enforce` stops it now."""

    @property
    def verdict(self) -> Trend:
        """Whether the rule worked. A finding about files is judged by the files, which no rule mends."""
        if is_about_files(self.finding):
            return "enforced" if self.finding.status == "resolved" else "unenforced"
        has_enough = len(self.before) >= MIN_BEFORE and len(self.after) >= MIN_AFTER
        if not has_enough or not any([*self.before, *self.after]):
            return "too-few"
        if not any(self.after):
            return "stopped"
        return "fewer" if rate(self.after) < _FEWER * rate(self.before) else "no-better"

    @property
    def still_broken(self) -> bool:
        return self.verdict == "unenforced" or any(self.after[-MIN_AFTER:])

    @property
    def hook(self) -> str | None:
        """What would enforce a rule that is still being broken."""
        return check_of(self.finding).enforcement(self.finding) if self.still_broken else None

    @property
    def enforce(self) -> str | None:
        """The `moh enforce` command for a rule that is still being broken."""
        rule = check_of(self.finding).enforced_rule(self.finding)
        return command_that_adds(rule) if rule and self.still_broken and not self.is_enforced else None

    def to_json(self) -> dict[str, object]:
        return {
            "finding": self.finding.to_json(),
            "before": _side(self.before),
            "after": _side(self.after),
            "verdict": self.verdict,
            "still_broken": self.still_broken,
            "hook": self.hook,
            "enforce": self.enforce,
        }


class Stops(NamedTuple):
    """The calls that one enforced rule stopped on this machine."""

    rule: EnforcedRule
    calls: int
    conversations: int

    def to_json(self) -> dict[str, object]:
        return {**self.rule.to_json(), "stopped": self.calls, "conversations": self.conversations}


def stops_by(project: Project, rules: Sequence[EnforcedRule]) -> list[Stops]:
    """Count each rule's denials in the hooks' ledgers, the busiest rule first."""
    calls: Counter[str] = Counter()
    conversations: Counter[str] = Counter()
    for entries in recorded_conversations(project):
        denials = [entry.denied[0] for entry in entries if entry.denied]
        calls.update(denials)
        conversations.update(set(denials))
    stops = (Stops(redacted(rule), calls[rule.id], conversations[rule.id]) for rule in rules)
    return sorted(stops, key=lambda each: -each.calls)


def effects(
    findings: Iterable[Finding],
    records: Iterable[Finding],
    readings: Sequence[Reading],
    enforced: Sequence[EnforcedRule] = (),
) -> list[Effect]:
    """Give the effect of each applied rule, oldest first."""
    now = {finding.id: finding.status for finding in findings}
    lines = (
        record for record in records if not record.subject.startswith(PREFIX)
    )  # `stops_by` has the rest.
    applied = sorted((r for r in lines if r.status == "applied" and r.date), key=lambda record: record.date)
    return [_effect(record._replace(status=now[record.id]), readings, enforced) for record in applied]


def rate(counts: Sequence[int]) -> float:
    return sum(counts) / len(counts) if counts else 0


def _effect(finding: Finding, readings: Sequence[Reading], enforced: Sequence[EnforcedRule]) -> Effect:
    if is_about_files(finding):
        return Effect(finding)
    applied = datetime.fromisoformat(finding.date).timestamp()
    before: list[int] = []
    after: list[int] = []
    for reading in readings:
        # An agent reads its instructions as it starts.
        side = after if reading.started > applied else before
        side.append(_count(finding, reading))
    rule = check_of(finding).enforced_rule(finding)
    is_enforced = rule is not None and not unenforced(rule, enforced).matchers()
    return Effect(finding, before[-_COMPARED:], after[-_COMPARED:], is_enforced)


def _count(finding: Finding, reading: Reading) -> int:
    """Count how often a finding's problem came up in one conversation."""
    check = check_of(finding)
    own = (seen for seen in reading.observations if seen.category == check.category)
    return sum(len(seen.turns) for seen in own if check.is_occurrence(finding, seen))


def _side(counts: Sequence[int]) -> dict[str, object]:
    per_conversation = round(rate(counts), 2) if counts else None
    return {
        "occurrences": sum(counts),
        "conversations": len(counts),
        "rate": per_conversation,
        "counts": counts,
    }
