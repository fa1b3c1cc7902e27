"""The layout for `learn`."""

from collections.abc import Iterator, Sequence

from moh.base.text import counted
from moh.conversations.overview import Overview
from moh.memory.fact import Fact
from moh.output.formats.plain import Row
from moh.retro.findings.finding import Finding


def learned(
    conversations: Sequence[Overview],
    new: int,
    facts: Sequence[Fact],
    findings: Sequence[Finding],
    *,
    dry_run: bool,
) -> Iterator[Row]:
    if not conversations:
        yield "Found no conversation of this project. `moh learn LOG` reads any log."
        return
    archive, capture = ("Would archive", "Would capture") if dry_run else ("Archived", "Captured")
    agents = ", ".join(sorted({each.agent for each in conversations}))
    turns = counted(sum(each.turns for each in conversations), "turn")
    read = f"Read {counted(len(conversations), 'conversation')} ({agents}; {turns})."
    yield [(read, "bold"), f" {archive} what was new in {new:,}." if new else " Nothing was new."]
    if facts:
        yield ""
        yield [(f"{capture} {counted(len(facts), 'fact')}", "bold"), ", private until `moh share`:"]
    for fact in facts:
        yield ["  ", (fact.id, "yellow"), "  ", fact.text]
    if findings:
        yield ""
        yield [(counted(len(findings), "finding"), "bold"), " for `moh retro`:"]
    for finding in findings:
        yield ["  ", (f"{finding.confidence:.2f}", "yellow"), "  ", finding.summary]
    if dry_run:
        yield ""
        yield [("A dry run: nothing was written.", "dim")]
