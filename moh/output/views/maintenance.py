"""How a fact's history reads, and what tidy, prune and import are about to do."""

from collections.abc import Iterator, Sequence

from moh.base.text import counted, shorten
from moh.memory.actions.history import FactHistory, Topic
from moh.memory.actions.importing import Preview
from moh.memory.actions.prune import PruneProposal
from moh.memory.actions.remember import Saved
from moh.memory.actions.tidy import Tidied
from moh.memory.fact import Fact
from moh.output.formats.plain import Row
from moh.output.views.memory import fact_row

_SHOWN = 10


def history_rows(history: FactHistory, stale: Sequence[str] = ()) -> Iterator[Row]:
    fact, commit = history.fact, history.commit
    yield [(fact.id, "yellow"), "  ", (fact.text or "(purged)", "bold")]
    uncommitted = "never: it is private" if fact.private else "not yet"
    details = [
        ("Status", fact.status),
        *(("Stale", reason) for reason in stale),
        ("Scope", "global: all your projects" if fact.is_global else ""),
        ("Type", fact.type),
        ("Topic", fact.topic),
        ("Under", fact.context),
        ("Paths", ", ".join(fact.paths)),
        ("File", fact.location),
        ("Saved", " by ".join(filter(None, (fact.date, fact.by)))),
        (
            "Committed",
            f"{commit.id} {commit.date} {commit.author}: {commit.subject}" if commit else uncommitted,
        ),
        *(("Replaces", f"{old.id} {old.text}") for old in history.replaced),
        ("Replaced by", f"{history.successor.id} {history.successor.text}" if history.successor else ""),
    ]
    for name, value in details:
        if value:
            yield [(f"  {name:<13}", "dim"), value]


def topic_rows(topic: Topic) -> Iterator[Row]:
    for name, text in topic.files.items():
        yield [(name, "cyan")]
        yield from ([(line, "bold" * line.startswith("#"))] for line in text.split("\n"))
    if elsewhere := [fact for fact in topic.facts if fact.file not in topic.files]:
        yield [("\n" * bool(topic.files) + "Not yet filed in this topic", "cyan")]
        yield from map(fact_row, elsewhere)


def tidied_rows(tidied: Tidied, *, dry_run: bool) -> Iterator[Row]:
    if not tidied.filed and not tidied.dropped:
        yield "Memory is tidy."
    if tidied.filed:
        yield [(f"{'Would file' if dry_run else 'Filed'} {counted(len(tidied.filed), 'fact')}", "bold")]
        yield from (
            fact_row(fact, text=[fact.text, (f" → {fact.topic}.md", "cyan")]) for fact in tidied.filed
        )
    if tidied.dropped:
        lines = counted(len(tidied.dropped), "line")
        yield f"{'Would drop' if dry_run else 'Dropped'} {lines} already filed, replaced or archived"
    if tidied.commit:
        yield f"Committed as {tidied.commit}"


def proposal_rows(proposal: PruneProposal) -> Iterator[Row]:
    yield [(proposal.summary, "bold")]
    yield from _first_few(() if proposal.kind == "fold" else proposal.facts)


def preview_rows(preview: Preview) -> Iterator[Row]:
    yield [(f"{counted(len(preview.drafts), 'fact')} to import", "bold")]
    for new in preview.drafts:
        scope = f" (paths {', '.join(new.meta.paths)})" if new.meta.paths else ""
        yield [(f"  {new.type:<10}", "yellow"), new.text, (scope, "dim")]
        for warning in new.warnings:
            yield [("    Warning: ", "yellow"), warning]
    if preview.skipped:
        yield [(f"{len(preview.skipped)} skipped", "bold")]
    for skipped in preview.skipped:
        yield [f"  {shorten(skipped.text, 50)} ", (f"({skipped.reason.partition(';')[0]})", "dim")]


def imported_rows(saves: Sequence[Saved]) -> Iterator[Row]:
    saved = [save for save in saves if save.action == "saved"]
    yield [(f"Imported {counted(len(saved), 'fact')}.", "bold green")] if saved else "Nothing was imported."
    if any(save.similar for save in saved):
        yield "Some resemble facts that were already there; `moh check` lists any that contradict."
    yield from (warning for save in saved[-1:] for warning in save.warnings if "index" in warning)


def _first_few(facts: Sequence[Fact]) -> Iterator[Row]:
    yield from map(fact_row, facts[:_SHOWN])
    if len(facts) > _SHOWN:
        yield [(f"  and {len(facts) - _SHOWN} more; --json lists them all", "dim")]
