"""The last step for a rule: agents break it though an instruction has it, so moh offers to enforce it.

These findings share the category of `ignored-memory`, since moh 0.1 reads no record of a new one.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from moh.base.errors import MohError
from moh.enforce.actions import checked
from moh.enforce.ban_rules import rule_of, stops, unenforced
from moh.enforce.bans import Ban, bans_in, commands_asked_for
from moh.enforce.rule import EnforcedRule
from moh.enforce.suggest.habits import Habits
from moh.enforce.suggest.said import said_offers
from moh.git.view import View
from moh.memory.store import Store
from moh.retro.evidence.observation import Occurrence
from moh.retro.findings.finding import Finding

PREFIX = "enforce "
"""What the subject of such a finding has before that of its ban."""
_CONVERSATIONS = 2
"""A rule that this many conversations broke keeps being broken."""


class InstructedBan(NamedTuple):
    text: str
    source: str
    since: float = 0
    """When retro added it. Nothing says when any other instruction was written."""


def subject_of(ban: Ban) -> str:
    return " ".join(ban)


def ban_of(subject: str) -> Ban:
    action, _, target = subject.removeprefix(PREFIX).partition(" ")
    return Ban("edit" if action == "edit" else "run", target)


def instructed_bans(
    store: Store, view: View, records: Iterable[Finding], category: str
) -> dict[Ban, InstructedBan]:
    """The commands and edits that instruction files forbid, with those that retro put there."""
    instructions = store.instructions()
    found: dict[Ban, InstructedBan] = {}
    for offer in said_offers(store.project, view, instructions, Habits(view, instructions)):
        bans = (ban for ban in offer.bans if ban.action != "add")
        found |= dict.fromkeys(bans, InstructedBan(offer.rule.text, f"{offer.file}:{offer.line}"))
    for record in records:
        if record.status == "applied" and record.proposal and record.date:
            file, line = record.proposal
            applied = InstructedBan(line, file, datetime.fromisoformat(record.date).timestamp())
            found |= {ban: applied for ban in bans_in(line) if ban in found}
            if record.category == category:
                found[ban_of(record.subject)] = applied
    return found


def rule_against(text: str, bans: Iterable[Ban]) -> EnforcedRule | None:
    """The rule that would enforce a sentence. None if it would also stop what the sentence asks for."""
    rule = rule_of(text, bans)
    if any(stops(rule, command) for command in commands_asked_for(text)):
        return None
    try:
        return checked(rule)
    except MohError:
        return None


def rule_to_offer(
    text: str, ban: Ban, broken: Sequence[Occurrence], enforced: Sequence[EnforcedRule]
) -> EnforcedRule | None:
    """The rule for a ban that keeps being broken, unless it is enforced already."""
    rule = rule_against(text, [ban]) if len(broken) >= _CONVERSATIONS else None
    return rule if rule and unenforced(rule, enforced).matchers() else None


def still_broken(
    groups: Mapping[str, Sequence[Occurrence]],
    instructed: Mapping[Ban, InstructedBan],
    enforced: Sequence[EnforcedRule],
) -> Iterator[tuple[Ban, EnforcedRule, list[Occurrence]]]:
    """Each instructed ban that is worth enforcing, its rule, and where it was broken since it was added."""
    for ban, told in instructed.items():
        since = [each for each in groups.get(subject_of(ban), ()) if each.reading.started > told.since]
        if rule := rule_to_offer(told.text, ban, since, enforced):
            yield ban, rule, since
