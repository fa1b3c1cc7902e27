"""Layouts for `why` and `list --unused`."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime

from moh.base.text import counted, one_line, shorten
from moh.memory.fact import Fact
from moh.memory.ledger import LedgerEntry
from moh.output.formats.plain import HANG, Row
from moh.output.views.conversations import short_ids
from moh.output.views.memory import list_rows

_OCCASIONS = {
    "start": "At the start",
    "prompt": "With a prompt",
    "tool": "With tool calls",
    "subagent": "At the start",
}
_WIDTH = 80
_NOT_RECORDED = "No hook has recorded a conversation here yet. `moh doctor` checks that they run."


def why_rows(entries: Sequence[LedgerEntry], sentences: Mapping[str, str]) -> Iterator[Row]:
    """Lay out a conversation. `sentences` has the words of each rule that is still enforced, by its ID."""
    if not entries:
        yield _NOT_RECORDED
        return
    first = entries[0]
    ids = short_ids({first.conversation, *(entry.agent for entry in entries)} - {""})
    yield [(ids[first.conversation], "yellow"), "  ", (first.client, "cyan"), (_day(first), "dim")]
    for entry in _joined(entries):
        yield ""
        yield from _entry_rows(entry, f", in sub-agent {ids[entry.agent]}" if entry.agent else "")
        if entry.denied and (sentence := sentences.get(entry.denied[0])):
            yield [("  The rule: ", "dim"), HANG, one_line(sentence)]
    facts = len({each.id for entry in entries for each in entry.given})
    denials = sum(bool(entry.denied) for entry in entries)
    yield [(f"\n{counted(facts, 'fact')} given, {counted(denials, 'call')} denied", "dim")]


def _joined(entries: Sequence[LedgerEntry]) -> list[LedgerEntry]:
    """The entries that did something. Tool calls in a row share the first one's heading."""
    joined: list[LedgerEntry] = []
    for entry in (entry for entry in entries if entry.given or entry.denied):
        pair = [*joined[-1:], entry]
        if joined and all(e.moment == "tool" and not e.denied and e.agent == entry.agent for e in pair):
            joined[-1] = joined[-1]._replace(given=[*joined[-1].given, *entry.given])
        else:
            joined.append(entry)
    return joined


def _entry_rows(entry: LedgerEntry, who: str) -> Iterator[Row]:
    clock = (f"{datetime.fromtimestamp(entry.time):%H:%M}  ", "dim")
    if entry.denied:
        rule, call = entry.denied
        yield [clock, (f"Denied by rule {rule}{who}", "bold red")]
        yield f"  {shorten(one_line(call), _WIDTH - 2)}"
        return
    is_compaction = entry.empties_window and not entry.agent
    yield [clock, (("After a compaction" if is_compaction else _OCCASIONS[entry.moment]) + who, "bold")]
    for reason in dict.fromkeys(each.reason for each in entry.given):
        yield [(f"  {one_line(reason)}", "cyan")]
        for each in (each for each in entry.given if each.reason == reason):
            yield ["    ", (each.id, "yellow"), "  ", shorten(one_line(each.text), _WIDTH - 6 - len(each.id))]


def _day(entry: LedgerEntry) -> str:
    return f"  {datetime.fromtimestamp(entry.time):%Y-%m-%d}"


def unused_rows(facts: Sequence[Fact], conversations: int) -> Iterator[Row]:
    period = f"your last {conversations} conversations" if conversations > 1 else "your last conversation"
    if not conversations:
        yield _NOT_RECORDED
    elif facts:
        yield from list_rows(facts)
        yield [(f"No hook gave these in {period}. Teammates may still need them.", "dim")]
    else:
        yield f"Every fact was given in {period}."
