"""The context that an agent should start with, within a budget."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import islice, takewhile
from typing import NamedTuple

from moh.base.text import counted, estimate_tokens, shorten
from moh.memory.catalog import Catalog
from moh.memory.disputes import with_disputes
from moh.memory.fact import INSTRUCTION, Fact
from moh.memory.hits import Twins, ranked_hits
from moh.memory.identity import dedupe_key
from moh.memory.labels import context_label, stale_mark
from moh.memory.store import Store
from moh.syntax.globs import matching

Staleness = Callable[[Fact], str | None]
"""Why a fact is stale, if it is."""

_INTRODUCTION = "Project memory. Apply it silently; recite it only when asked."
_NOTES_HEADING = "\nProject notes:"
_LONGEST_LINE = 600
_FEWEST_TOKENS_A_LINE = 4
_NOTES_SHARE = 0.25  # Served ahead of the rules, or a long list of those would crowd the notes out.
_INSTRUCTIONS_SHARE = 0.7  # Or one long guide would crowd out the standing rules.
_PATH = r"[\w@.-]+(?:/[\w@.\[\]-]+)+"


class Recall(NamedTuple):
    facts: Sequence[Fact] = ()
    omitted: int = 0
    tokens: int = 0
    text: str = ""
    notes: Sequence[Fact] = ()
    stale: Sequence[str] = ()
    """The IDs of the recalled facts that are stale."""

    def to_json(self) -> dict[str, object]:
        return {
            "facts": [fact.to_json() | {"stale": fact.id in self.stale} for fact in self.facts],
            "omitted": self.omitted,
            "tokens": self.tokens,
            "notes": [note.to_json() for note in self.notes],
            "text": self.text,
        }


class _Candidates(NamedTuple):
    relevant: list[Fact]
    others: list[Fact]
    notes: list[Fact]
    total: int
    instructions: list[Fact]
    loaded: list[Fact]
    """The instructions that the agent has already."""


def recall(
    store: Store,
    task: str | None = None,
    *,
    paths: Sequence[str] = (),
    budget: int | None = None,
    staleness: Staleness = lambda _: None,
    client: str = "",
) -> Recall:
    """Choose what fits the budget, and lay it out for an agent.

    Facts for the task or paths come first, then standing rules, then the newest. Stale ones come last.
    Instructions come only for `paths`, since a client loads the general ones by itself.
    Imported copies of what `client` loads are left out too.
    """
    budget = store.project.config.budget_tokens if budget is None else budget
    most = min(budget // _FEWEST_TOKENS_A_LINE + 1, 2**31)
    found = store.query(
        lambda catalog: _candidates(store, catalog, task or "", paths, most, client), near=paths
    )
    if found.total < most and not (whole := _lay_out(found, budget, staleness)).omitted:
        return whole
    return _lay_out(found, budget - _cost(_footer(found.total)), staleness)


def _lay_out(found: _Candidates, budget: int, staleness: Staleness) -> Recall:
    room = budget - _cost(_INTRODUCTION)
    if found.notes:
        room -= _cost(_NOTES_HEADING)
    page = _Page(room, staleness, Twins(found.loaded))
    page.fill(found.relevant)
    page.fill(found.notes, share=_NOTES_SHARE)
    page.fill((line for line in found.instructions if line.paths), share=_INSTRUCTIONS_SHARE)
    page.fill(found.others)
    page.fill(found.notes)
    page.fill(found.instructions)
    page.fill_stale()
    page.mark_disputes()
    facts = [fact for fact in page.lines if fact.origin != "notes"]
    notes = [note for note in reversed(found.notes) if note in page.lines]
    omitted = found.total - len(page.lines) - page.twins_left_out
    if not page.lines:
        return Recall(omitted=omitted)
    rows = [_INTRODUCTION, *(page.lines[fact] for fact in facts)]
    if notes:
        rows += [_NOTES_HEADING, *(page.lines[note] for note in notes)]
    if omitted:
        rows.append(_footer(omitted))
    text = "\n".join(rows) + "\n"
    stale = [fact.id for fact in facts if fact in page.stale]
    return Recall(facts, omitted, estimate_tokens(text), text, notes, stale)


def recalled_line(fact: Fact, stale: str | None = None) -> str:
    """A fact as an agent reads it."""
    label = context_label(fact)
    text = shorten(f"{label}: {fact.text}" if label else fact.text, _LONGEST_LINE)
    scope = f" (for {', '.join(fact.paths)})" if fact.paths else ""
    return f"- {text}{scope}{stale_mark(stale)}"


def _footer(omitted: int) -> str:
    return f"\n{counted(omitted, 'more entry', 'more entries')} left out. To look: moh search QUERY"


def _candidates(
    store: Store, catalog: Catalog, task: str, paths: Sequence[str], most: int, client: str
) -> _Candidates:
    author = store.author if catalog.has_authors() else None
    named = [*paths, *re.findall(_PATH, task[:4000])]
    scoped = catalog.scoped_for(author) if named else []
    relevant = [fact for fact in scoped if any(any(matching(glob, named)) for glob in fact.paths)]
    instructions = instructions_for(catalog, paths) if paths else []
    in_scope = {line.id for line in instructions}
    for query in filter(None, (task, " ".join(paths))):
        hits = islice(ranked_hits(catalog, query, instructions=bool(instructions)), most)
        strong = [hit.fact for hit in takewhile(lambda hit: not hit.weak, hits) if store.is_for_me(hit.fact)]
        relevant += [fact for fact in strong if fact.origin != INSTRUCTION or fact.id in in_scope]
    notes = catalog.notes()[::-1]
    total = catalog.count_for(author) + len(notes) + len(instructions)
    files = {
        name for name, file in catalog.instruction_files.items() if file.loaded_by.get(client) == "start"
    }
    loaded = [line for name in files for line in catalog.lines_in(name)]
    others = catalog.foremost_for(author, most + len(loaded))
    return _Candidates(relevant, others, notes, total, instructions, loaded)


def instructions_for(catalog: Catalog, paths: Sequence[str]) -> list[Fact]:
    """The instructions for any of these paths, each once: the narrowest scope first, and its rules first."""
    narrowness = {}
    for name, file in catalog.instruction_files.items():
        fitting = [len(glob) - glob.count("*") for glob in file.paths if any(matching(glob, paths))]
        if fitting or not (file.paths or file.on_request):
            narrowness[name] = max(fitting, default=-1)
    lines = [line for line in catalog.instructions(rules_first=True) if line.file in narrowness]
    by_text: dict[str, Fact] = {}
    for line in sorted(lines, key=lambda line: -narrowness[line.file]):
        by_text.setdefault(line.text, line)
    return list(by_text.values())


class _Page:
    """Takes lines in the order offered, for as long as they fit."""

    def __init__(self, tokens: int, staleness: Staleness, twins: Twins) -> None:
        self.lines: dict[Fact, str] = {}
        self.stale: dict[Fact, str] = {}
        self.twins_left_out = 0
        self._twins = twins
        self._taken: set[object] = set()
        self._tokens = tokens
        self._staleness = staleness

    def fill(self, facts: Iterable[Fact], share: float = 1) -> None:
        reserve = self._tokens * (1 - share)
        for fact in facts:
            key = fact if fact.origin == "notes" else dedupe_key(fact.text, fact.note)
            if key in self._taken or _cost(recalled_line(fact)) > self._tokens - reserve:
                continue
            self._taken.add(key)
            if not self._twins.is_first(fact):
                self.twins_left_out += 1
            elif fact.origin != "notes" and (reason := self._staleness(fact)):
                self.stale[fact] = reason
            else:
                self._put(fact, recalled_line(fact))

    def fill_stale(self) -> None:
        for fact, reason in self.stale.items():
            self._put(fact, recalled_line(fact, reason))

    def mark_disputes(self) -> None:
        """Date the lines that may disagree. The last lines make room for that."""
        room = self._tokens + sum(map(_cost, self.lines.values()))
        self.lines = with_disputes(self.lines)
        while self.lines and sum(map(_cost, self.lines.values())) > room:
            self.lines.popitem()

    def _put(self, fact: Fact, line: str) -> None:
        if _cost(line) <= self._tokens:
            self._tokens -= _cost(line)
            self.lines[fact] = line


def _cost(line: str) -> int:
    return estimate_tokens(line + "\n")
