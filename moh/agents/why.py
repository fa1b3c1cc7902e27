"""What a conversation was given and why, and which facts none was given."""

from collections.abc import Sequence
from typing import NamedTuple

from moh.base.errors import MohError, Refused
from moh.base.project import Project
from moh.memory.fact import Fact
from moh.memory.ledger import RECENT_CONVERSATIONS, LedgerEntry, recorded_conversations
from moh.memory.store import Store


class Unused(NamedTuple):
    facts: list[Fact]
    conversations: int
    """How many were looked at."""


def conversation_entries(project: Project, conversation: str | None = None) -> list[LedgerEntry]:
    """The ledger of the conversation whose ID starts so, or of the latest."""
    if not conversation:
        return next(iter(recorded_conversations(project, 1)), [])
    by_id = {entries[0].conversation: entries for entries in reversed(recorded_conversations(project))}
    ids = (
        [conversation] if conversation in by_id else sorted(id for id in by_id if id.startswith(conversation))
    )
    if not ids:
        raise Refused(f"no hook has recorded a conversation {conversation} here; `moh log` lists them")
    if ids[1:]:
        raise MohError(f"{conversation} could be {' or '.join(ids[:3])}; give more of the ID")
    return by_id[ids[0]]


def why_json(entries: Sequence[LedgerEntry]) -> dict[str, object]:
    given: list[dict[str, object]] = []
    denied: list[dict[str, object]] = []
    for entry in entries:
        occasion = {"agent": entry.agent or None, "time": entry.time}
        given += ({**each._asdict(), "moment": entry.moment, **occasion} for each in entry.given)
        if entry.denied:
            rule, call = entry.denied
            denied.append({"rule": rule, "call": call, **occasion})
    return {
        "conversation": entries[0].conversation if entries else None,
        "client": entries[0].client if entries else None,
        "given": given,
        "denied": denied,
    }


def unused_among(project: Project, facts: Sequence[Fact]) -> Unused:
    """Keep the facts that no hook gave lately. A teammate's personal facts were never this user's to get."""
    store, recent = Store(project), recorded_conversations(project, RECENT_CONVERSATIONS)
    used = {each.id for entries in recent for entry in entries for each in entry.given}
    return Unused([fact for fact in facts if fact.id not in used and store.is_for_me(fact)], len(recent))
