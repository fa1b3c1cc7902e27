"""Whether the applied rules worked: how often each one's problem came up before it, and after."""

import json
import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Literal, NamedTuple

from moh.retro.checks import coding_standard, ignored_memory, missing_guardrail, wrong_command
from moh.retro.evidence.observation import Observation, Reading
from moh.retro.evidence.same_rule import is_same
from moh.retro.findings.finding import AGENTS, Finding

MIN_BEFORE, MIN_AFTER = 3, 5
_COMPARED = 20
"""Conversations on each side of the day on which a rule was applied."""

Trend = Literal["stopped", "fewer", "no-better", "too-few", "enforced", "unenforced"]


class Effect(NamedTuple):
    finding: Finding
    before: Sequence[int] = ()
    """Occurrences in each conversation, oldest first."""
    after: Sequence[int] = ()

    @property
    def verdict(self) -> Trend:
        """A guardrail is judged by the repository, since a line in AGENTS.md does not fix it."""
        if self.finding.category == missing_guardrail.CATEGORY:
            return "enforced" if self.finding.status == "resolved" else "unenforced"
        if (
            len(self.before) < MIN_BEFORE
            or len(self.after) < MIN_AFTER
            or not any([*self.before, *self.after])
        ):
            return "too-few"
        if not any(self.after):
            return "stopped"
        return "fewer" if rate(self.after) < 0.75 * rate(self.before) else "no-better"

    @property
    def still_broken(self) -> bool:
        return self.verdict == "unenforced" or any(self.after[-MIN_AFTER:])

    @property
    def hook(self) -> str | None:
        """What would enforce a rule that is still being broken."""
        if self.verdict == "unenforced":
            return f"moh retro show {self.finding.id} --patch"
        return _agent_hook(self.finding) if self.still_broken else None

    def to_json(self) -> dict[str, object]:
        return {
            "finding": self.finding.to_json(),
            "before": _side(self.before),
            "after": _side(self.after),
            "verdict": self.verdict,
            "still_broken": self.still_broken,
            "hook": self.hook,
        }


def outcomes(
    findings: Iterable[Finding], records: Iterable[Finding], readings: Sequence[Reading]
) -> list[Effect]:
    """One for each applied rule, oldest first."""
    now = {finding.id: finding.status for finding in findings}
    applied = sorted((r for r in records if r.status == "applied" and r.date), key=lambda record: record.date)
    return [_outcome(record._replace(status=now[record.id]), readings) for record in applied]


def rate(counts: Sequence[int]) -> float:
    return sum(counts) / len(counts) if counts else 0


def _outcome(finding: Finding, readings: Sequence[Reading]) -> Effect:
    if finding.category == missing_guardrail.CATEGORY:
        return Effect(finding)
    applied = datetime.fromisoformat(finding.date).timestamp()
    before: list[int] = []
    after: list[int] = []
    for reading in readings:
        count = sum(len(seen.turns) for seen in reading.observations if _is_about(finding, seen))
        # An agent reads its instructions as it starts.
        (after if reading.started > applied else before).append(count)
    return Effect(finding, before[-_COMPARED:], after[-_COMPARED:])


def _is_about(finding: Finding, seen: Observation) -> bool:
    if seen.category == finding.category == coding_standard.CATEGORY:
        wordings = [finding.subject, *([finding.proposal.line] if finding.proposal else [])]
        return coding_standard.is_firm(seen) and any(is_same(wording, seen.subject) for wording in wordings)
    return (seen.category, seen.subject) == (finding.category, finding.subject)


def _side(counts: Sequence[int]) -> dict[str, object]:
    per_conversation = round(rate(counts), 2) if counts else None
    return {
        "occurrences": sum(counts),
        "conversations": len(counts),
        "rate": per_conversation,
        "counts": counts,
    }


def _agent_hook(finding: Finding) -> str | None:
    """A PreToolUse entry that refuses the call. Only plain words go into it, as it is run by a shell."""
    if finding.category not in (wrong_command.CATEGORY, ignored_memory.CATEGORY):
        return None
    is_a_ban = finding.category == ignored_memory.CATEGORY
    action, _, target = finding.subject.partition(" ") if is_a_ban else ("run", "", finding.subject)
    if not re.fullmatch(r"[\w./: *-]+", target, re.ASCII):
        return None
    literal = re.sub(r"\*+/?", '[^"]*', target.replace(".", "[.]").rstrip("/*"))
    if action == "edit":
        matcher, pattern = "Edit|Write", f'"file_path": ?"[^"]*/{literal}[/"]'
    else:
        start = '[^"]* ' if target.startswith("-") else '([^"]*[;&|] *)?'
        matcher, pattern = "Bash", f'"command": ?"{start}' + literal.replace(" ", '( [^";&|]*)? ') + '[ ";]'
    command = f"if grep -qE '{pattern}'; then echo 'Refused by a rule in {AGENTS}' >&2; exit 2; fi"
    return json.dumps({"matcher": matcher, "hooks": [{"type": "command", "command": command}]})
