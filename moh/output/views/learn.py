"""The layout for `learn`."""

from collections.abc import Iterator, Sequence

from moh.base.text import counted
from moh.conversations.overview import Overview
from moh.conversations.recording import Skipped
from moh.memory.fact import Fact
from moh.memory.suggestions import Suggestion
from moh.output.formats.plain import HANG, Row
from moh.retro.findings.finding import Finding

_SUGGESTIONS_SHOWN = 10


def left_out(skipped: Sequence[Skipped]) -> Iterator[str]:
    """A line for each reason for which something was left out, however many logs it holds for."""
    by_reason: dict[str, list[Skipped]] = {}
    for each in skipped:
        by_reason.setdefault(each.what, []).append(each)
    for what, found in by_reason.items():
        others = f" and {counted(len(found) - 1, 'more log')}" if found[1:] else ""
        yield f"{found[0].log}{others}: left out {what}: {sum(each.number for each in found):,}"


def learned(
    conversations: Sequence[Overview],
    new: int,
    facts: Sequence[Fact],
    suggested: Sequence[Suggestion],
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
        yield ["  ", (fact.id, "yellow"), "  ", HANG, fact.text]
    if suggested:
        yield ""
        waits = ", which no agent gets until you accept in `moh share`:"
        yield [(counted(len(suggested), "suggestion"), "bold"), waits]
    for suggestion in suggested[-_SUGGESTIONS_SHOWN:]:
        yield ["  ", (suggestion.id, "yellow"), "  ", HANG, suggestion.text]
    if earlier := suggested[:-_SUGGESTIONS_SHOWN]:
        yield [(f"  and {len(earlier):,} earlier", "dim")]
    if findings:
        yield ""
        yield [(counted(len(findings), "finding"), "bold"), " for `moh retro`:"]
    for finding in findings:
        yield ["  ", (f"{finding.confidence:.2f}", "yellow"), "  ", HANG, finding.summary]
    if dry_run:
        yield ""
        yield [("A dry run: nothing was written.", "dim")]
