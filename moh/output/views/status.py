"""The state of a project's memory, as a page and as one line."""

from collections.abc import Iterator, Sequence

from moh.base.hints import NamedTuple
from moh.base.text import counted
from moh.conversations.overview import Overview
from moh.output.formats.plain import HANG, Row, Span
from moh.output.views.found import Discovered, tallies

_BAR_CELLS = 20


class ProjectStatus(NamedTuple):
    facts: int
    private: int
    captured: int
    unfiled: int
    uncommitted: list[str]
    recall_tokens: int
    recall_budget: int
    recall_omitted: int
    conversation: Overview | None
    """The latest."""
    threshold: float
    findings: int
    obstacles: Sequence[str] = ()
    """What keeps memory from reaching the team, each with its cure."""
    suggested: int = 0
    minor_findings: int = 0
    """Those of `findings` that are not worth anyone's attention."""

    @property
    def findings_to_read(self) -> int:
        return self.findings - self.minor_findings

    def to_json(self) -> dict[str, object]:
        return {**self._asdict(), "conversation": self.conversation and self.conversation.to_json()}


def status_rows(status: ProjectStatus, found: Discovered) -> Iterator[Row]:
    private = f" ({status.private:,} private)" if status.private else ""
    yield _row("Memory", counted(status.facts, "fact") + private, "" if status.facts else 'moh remember "…"')
    yield from (_row(*tally) for tally in tallies(found))
    if status.captured:
        yield _row("Captured", f"{status.captured:,} not shared yet", "moh share")
    if status.suggested:
        yield _row("Suggested", f"{status.suggested:,} waiting for you", "moh share")
    if status.unfiled:
        yield _row("Unfiled", f"{counted(status.unfiled, 'fact')} in new/", "moh tidy")
    if status.uncommitted:
        yield _row("Uncommitted", counted(len(status.uncommitted), "file"), "git add .agents")
    for obstacle in status.obstacles:
        yield [*_row("Not shared", ""), HANG, (obstacle, "yellow")]
    left_out = f", {status.recall_omitted:,} left out" if status.recall_omitted else ""
    yield _row("Recall", f"{status.recall_tokens:,} of {status.recall_budget:,} tokens{left_out}")
    if latest := status.conversation:
        share = latest.tokens / latest.window
        filled = min(_BAR_CELLS, round(share * _BAR_CELLS))
        yield [
            *_row("Context", ""),
            ("█" * filled, "red" if share > status.threshold else "green"),
            ("░" * (_BAR_CELLS - filled), "dim"),
            f" {share:.0%} of {latest.window:,} tokens",
            (f" ({latest.agent})", "dim"),
        ]
    else:
        yield _row("Context", "no conversation archived yet", "moh learn")
    yield _row("Findings", f"{status.findings_to_read or 'none'} waiting", "moh retro")


def status_line(status: ProjectStatus) -> str:
    latest = status.conversation
    parts = [
        counted(status.facts, "fact"),
        status.captured and f"{status.captured:,} to share",
        status.suggested and f"{status.suggested:,} suggested",
        status.unfiled and f"{status.unfiled:,} unfiled",
        status.uncommitted and f"{len(status.uncommitted):,} uncommitted",
        status.obstacles and "cannot reach git",
        latest and f"context {latest.tokens / latest.window:.0%}",
        status.findings_to_read and counted(status.findings_to_read, "finding"),
    ]
    return "moh: " + " · ".join(str(part) for part in parts if part)


def _row(label: str, text: str, command: str = "") -> list[Span]:
    return [(f"{label:<13}", "bold"), *([f"{text:<32} ", (command, "cyan")] if command else [text])]
