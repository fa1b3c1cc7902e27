"""The agent did what is forbidden. A fact then belongs in AGENTS.md, and an instruction needs enforcing."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from moh.base.text import one_line, shorten
from moh.clients.events import Event
from moh.enforce.ban_rules import breaks
from moh.enforce.bans import Ban, bans_in, commands_asked_for
from moh.enforce.calls import STOPPED
from moh.enforce.folder import rules_in
from moh.enforce.rule import EnforcedRule
from moh.enforce.suggest.offer import command_that_adds
from moh.language.terms import terms
from moh.memory.fact import Fact
from moh.memory.store import Store
from moh.retro.agent_hook import refusing_hook
from moh.retro.checks.protocol import Check, CheckInput
from moh.retro.enforcement import (
    PREFIX,
    InstructedBan,
    ban_of,
    instructed_bans,
    rule_against,
    rule_to_offer,
    still_broken,
    subject_of,
)
from moh.retro.evidence.observation import (
    Observation,
    Occurrence,
    Reading,
    conversations_of,
    latest,
    occurrences,
    rising,
    times,
)
from moh.retro.findings.finding import AGENTS, Finding, Proposal

CATEGORY = "ignored-memory"


class WatchedRule(NamedTuple):
    text: str
    date: str
    """The day from which it holds. Empty for a fact that has none."""
    source: str
    is_private: bool = False


class IgnoredMemory(Check):
    category = CATEGORY
    description = "The agent did what a fact or an instruction forbids"
    stage = "conversations"

    def observe(self, given: CheckInput, events: Iterable[Event], day: str) -> Iterable[Observation]:
        told = {ban: WatchedRule(each.text, "", each.source) for ban, each in given.once(_instructed).items()}
        return observe(events, told | given.once(_watched_rules), day)

    def find(self, given: CheckInput) -> Iterable[Finding]:
        enforced = rules_in(given.tree).rules
        yield from find(given.readings, given.once(_watched_rules), enforced)
        yield from find_unenforced(given.readings, given.once(_instructed), enforced)

    def is_said(self, finding: Finding, rule: str, text: str) -> bool:
        return not finding.subject.startswith(PREFIX) and super().is_said(finding, rule, text)

    def enforced_rule(self, finding: Finding) -> EnforcedRule | None:
        return rule_against(finding.proposal.line, [ban_of(finding.subject)]) if finding.proposal else None

    def enforcement(self, finding: Finding) -> str | None:
        return refusing_hook(*ban_of(finding.subject))


def rules_from(facts: Iterable[Fact], records: Iterable[Finding]) -> dict[Ban, WatchedRule]:
    """Collect the bans to watch for.

    Applied rules are watched too, for the report. What one person prefers is no rule for the team.
    """
    rules = {
        ban_of(record.subject): WatchedRule(record.proposal.line, record.date[:10], AGENTS)
        for record in records
        if record.category == CATEGORY and record.status == "applied" and record.proposal
    }
    for fact in facts:
        if fact.type != "user":
            source = f"{'private fact' if fact.private else 'fact'} {fact.id}"
            scope = f" (paths {', '.join(f'`{glob}`' for glob in fact.paths)})" if fact.paths else ""
            rule = WatchedRule(one_line(fact.text) + scope, fact.date or "", source, fact.private)
            rules |= {ban: rule for ban in bans_in(fact.text, fact.paths) if ban.action != "add"}
    return rules


def observe(events: Iterable[Event], rules: Mapping[Ban, WatchedRule], day: str) -> Iterator[Observation]:
    """Note each ban that a conversation broke.

    `day` is when the conversation started. What came before a fact was known breaks no rule.
    """
    breaches: dict[Ban, list[Event]] = {ban: [] for ban, rule in rules.items() if rule.date <= day}
    asked_for: set[Ban] = set()
    for event in events if breaches else ():
        teaches = event.kind == "user" or (event.kind == "shell" and "moh remember" in event.text)
        taught = set(bans_in(event.text.replace('"', "\n"))) if teaches else set()
        if event.kind == "user":
            asked_for = {ban for ban in breaches if ban not in taught and _is_named(ban, event.text)}
        for ban, seen in breaches.items():
            if ban in taught and rules[ban].date == day:
                seen.clear()
            elif ban not in asked_for and _is_breach(event, ban, rules[ban]):
                seen.append(event._replace(text=shorten(one_line(event.text[:500]), 80), output=""))
    for ban, seen in breaches.items():
        if seen:
            yield Observation(
                CATEGORY, subject_of(ban), [event.turn for event in seen], words={"did": seen[0].text}
            )


def find(
    readings: Sequence[Reading], rules: Mapping[Ban, WatchedRule], enforced: Sequence[EnforcedRule] = ()
) -> Iterator[Finding]:
    """Propose each broken fact for AGENTS.md."""
    for subject, group in occurrences(readings, CATEGORY).items():
        ban = ban_of(subject)
        if rule := rules.get(ban):
            finding = _finding(ban, group, f"{rule.source}: {rule.text}", "a fact")
            offered = None if rule.is_private else rule_to_offer(rule.text, ban, group, enforced)
            advice = f"To stop such calls: {command_that_adds(offered)}" if offered else ""
            yield finding._replace(proposal=Proposal(AGENTS, rule.text), advice=advice)


def find_unenforced(
    readings: Sequence[Reading], instructed: Mapping[Ban, InstructedBan], enforced: Sequence[EnforcedRule]
) -> Iterator[Finding]:
    """Propose each instruction that keeps being broken for enforcement."""
    for ban, rule, group in still_broken(occurrences(readings, CATEGORY), instructed, enforced):
        finding = _finding(ban, group, f"{instructed[ban].source}: {rule.text}", "an instruction")
        yield finding._replace(
            subject=PREFIX + finding.subject,
            proposal=Proposal(rule.file, rule.text),
            advice=f"Applying this enforces it, as would: {command_that_adds(rule)}",
        )


def _finding(ban: Ban, group: Sequence[Occurrence], rule: str, forbidder: str) -> Finding:
    did = "ran" if ban.action == "run" else "edited"
    evidence = [
        s.evidence(f"{did} `{s.seen.words['did']}`; broken {times(len(s.seen.turns))}") for s in group
    ]
    return Finding(
        CATEGORY,
        subject_of(ban),
        rising(0.60, 2 * min(len(group) - 1, 3)),
        f"the agent {did} `{ban.target}`, which {forbidder} forbids",
        (rule, *latest(evidence)),
        conversations=conversations_of(group),
    )


def _watched_rules(given: CheckInput) -> dict[Ban, WatchedRule]:
    return rules_from(Store(given.project).facts(), given.records)


def _instructed(given: CheckInput) -> dict[Ban, InstructedBan]:
    return instructed_bans(Store(given.project), given.tree, given.records, CATEGORY)


def _is_breach(event: Event, ban: Ban, rule: WatchedRule) -> bool:
    """A call that did not run is none, nor is `npx jest` under "Use npx jest, not jest"."""
    if event.denied or (event.failed and STOPPED in event.output) or not breaks(event, ban):
        return False
    asked = [Ban("run", command) for command in commands_asked_for(rule.text)]
    wrapped = (each for each in asked if breaks(Event("shell", each.target), ban))
    return not any(breaks(event, each) for each in wrapped)


def _is_named(ban: Ban, message: str) -> bool:
    """Whether a message names what a ban forbids.

    A user who names the thing, and not to forbid it, is making an exception.
    """
    return set(terms(message[:2000])).issuperset(terms(ban.target)[-2:])
