"""The agent did what a fact forbids, so recall is not enough and the fact belongs in AGENTS.md."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from moh.base.text import one_line, shorten
from moh.clients.events import Event
from moh.language.terms import terms
from moh.memory.fact import Fact
from moh.memory.store import Store
from moh.retro.agent_hook import refusing_hook
from moh.retro.checks.protocol import Check, CheckInput
from moh.retro.evidence.bans import Ban, bans_in
from moh.retro.evidence.observation import (
    Observation,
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


class IgnoredMemory(Check):
    category = CATEGORY
    description = "The agent did what a fact forbids"
    stage = "conversations"

    def observe(self, given: CheckInput, events: Iterable[Event], day: str) -> Iterable[Observation]:
        return observe(events, given.once(_watched_rules), day)

    def find(self, given: CheckInput) -> Iterable[Finding]:
        return find(given.readings, given.once(_watched_rules))

    def enforcement(self, finding: Finding) -> str | None:
        return refusing_hook(*_ban_of(finding.subject))


def rules_from(facts: Iterable[Fact], records: Iterable[Finding]) -> dict[Ban, WatchedRule]:
    """Collect the bans to watch for.

    Applied rules are watched too, for the report. What one person prefers is no rule for the team.
    """
    rules = {
        _ban_of(record.subject): WatchedRule(record.proposal.line, record.date[:10], AGENTS)
        for record in records
        if record.category == CATEGORY and record.status == "applied" and record.proposal
    }
    for fact in facts:
        if fact.type != "user":
            source = f"{'private fact' if fact.private else 'fact'} {fact.id}"
            scope = f" (paths {', '.join(f'`{glob}`' for glob in fact.paths)})" if fact.paths else ""
            rule = WatchedRule(one_line(fact.text) + scope, fact.date or "", source)
            rules |= dict.fromkeys(bans_in(fact.text, fact.paths), rule)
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
            elif ban not in asked_for and not event.denied and ban.is_broken_by(event):
                seen.append(event._replace(text=shorten(one_line(event.text[:500]), 80), output=""))
    for ban, seen in breaches.items():
        if seen:
            yield Observation(
                CATEGORY, " ".join(ban), [event.turn for event in seen], words={"did": seen[0].text}
            )


def find(readings: Sequence[Reading], rules: Mapping[Ban, WatchedRule]) -> Iterator[Finding]:
    for subject, group in occurrences(readings, CATEGORY).items():
        ban = _ban_of(subject)
        if (rule := rules.get(ban)) is None:
            continue
        did = "ran" if ban.action == "run" else "edited"
        evidence = [
            s.evidence(f"{did} `{s.seen.words['did']}`; broken {times(len(s.seen.turns))}") for s in group
        ]
        yield Finding(
            CATEGORY,
            subject,
            rising(0.60, 2 * min(len(group) - 1, 3)),
            f"the agent {did} `{ban.target}`, which a fact forbids",
            (f"{rule.source}: {rule.text}", *latest(evidence)),
            Proposal(AGENTS, rule.text),
            conversations=conversations_of(group),
        )


def _watched_rules(given: CheckInput) -> dict[Ban, WatchedRule]:
    return rules_from(Store(given.project).facts(), given.records)


def _ban_of(subject: str) -> Ban:
    action, _, target = subject.partition(" ")
    return Ban(action, target)


def _is_named(ban: Ban, message: str) -> bool:
    """Whether a message names what a ban forbids.

    A user who names the thing, and not to forbid it, is making an exception.
    """
    return set(terms(message[:2000])).issuperset(terms(ban.target)[-2:])
