"""The context that an agent should start with, within a budget."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import islice, takewhile
from typing import NamedTuple

from moh.base.text import counted, estimate_tokens, shorten
from moh.memory.catalog import Catalog
from moh.memory.fact import TYPES, USUAL_TOPICS, Fact
from moh.memory.hits import ranked_hits
from moh.memory.identity import dedupe_key
from moh.memory.store import Store
from moh.syntax.globs import matching

Staleness = Callable[[Fact], str | None]
"""Why a fact is stale, if it is."""

_INTRODUCTION = "Project memory. Apply it silently; recite it only when asked."
_NOTES_HEADING = "\nProject notes:"
_BLAND_TITLES = ("notes", "memory", "context", "conventions", "rules", "guidelines")
_LONGEST_LINE = 600
_LONGEST_LABEL = 60
_FEWEST_TOKENS_A_LINE = 4
_NOTES_SHARE = 0.25  # Served ahead of the rules, or a long list of those would crowd the notes out.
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


def recall(
    store: Store,
    task: str | None = None,
    *,
    paths: Sequence[str] = (),
    budget: int | None = None,
    staleness: Staleness = lambda _: None,
) -> Recall:
    """Choose what fits the budget, and lay it out for an agent.

    Facts for the task or paths come first, then standing rules, then the newest. Stale ones come last.
    """
    budget = store.project.config.budget_tokens if budget is None else budget
    most = min(budget // _FEWEST_TOKENS_A_LINE + 1, 2**31)
    found = store.query(lambda catalog: _candidates(store, catalog, task or "", paths, most))
    if found.total < most and not (whole := _lay_out(found, budget, staleness)).omitted:
        return whole
    return _lay_out(found, budget - _cost(_footer(found.total)), staleness)


def _lay_out(found: _Candidates, budget: int, staleness: Staleness) -> Recall:
    room = budget - _cost(_INTRODUCTION)
    if found.notes:
        room -= _cost(_NOTES_HEADING)
    page = _Page(room, staleness)
    page.fill(found.relevant)
    page.fill(found.notes, share=_NOTES_SHARE)
    page.fill(found.others)
    page.fill(found.notes)
    page.fill_stale()
    facts = [fact for fact in page.lines if fact.origin != "notes"]
    notes = [note for note in reversed(found.notes) if note in page.lines]
    omitted = found.total - len(page.lines)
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
    warning = f" [stale: {stale}]" if stale else ""
    return f"- {text}{scope}{warning}"


def context_label(fact: Fact) -> str:
    """The heading or parent bullet without which a line written by hand may make no sense."""
    above, _, nearest = fact.context.rpartition(" > ")
    says_nothing = fact.topic in USUAL_TOPICS or nearest.lower().endswith(_BLAND_TITLES)
    is_title = not above and (fact.origin != "topic" or says_nothing)
    is_section_of_index = fact.origin == "index" and nearest.lower() in TYPES
    if fact.date or is_title or is_section_of_index:
        return ""
    return shorten(nearest.replace("**", "").rstrip(":："), _LONGEST_LABEL)


def _footer(omitted: int) -> str:
    return f"\n{counted(omitted, 'more entry', 'more entries')} left out. To look: moh search QUERY"


def _candidates(store: Store, catalog: Catalog, task: str, paths: Sequence[str], most: int) -> _Candidates:
    author = store.author if catalog.has_authors() else None
    named = [*paths, *re.findall(_PATH, task[:4000])]
    scoped = catalog.scoped_for(author) if named else []
    relevant = [fact for fact in scoped if any(any(matching(glob, named)) for glob in fact.paths)]
    for query in filter(None, (task, " ".join(paths))):
        strong = takewhile(lambda hit: not hit.weak, islice(ranked_hits(catalog, query), most))
        relevant += [hit.fact for hit in strong if store.is_for_me(hit.fact)]
    notes = catalog.notes()[::-1]
    return _Candidates(
        relevant, catalog.foremost_for(author, most), notes, catalog.count_for(author) + len(notes)
    )


class _Page:
    """Takes lines in the order offered, for as long as they fit."""

    def __init__(self, tokens: int, staleness: Staleness) -> None:
        self.lines: dict[Fact, str] = {}
        self.stale: dict[Fact, str] = {}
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
            if fact.origin != "notes" and (reason := self._staleness(fact)):
                self.stale[fact] = reason
            else:
                self._put(fact, recalled_line(fact))

    def fill_stale(self) -> None:
        for fact, reason in self.stale.items():
            self._put(fact, recalled_line(fact, reason))

    def _put(self, fact: Fact, line: str) -> None:
        if _cost(line) <= self._tokens:
            self._tokens -= _cost(line)
            self.lines[fact] = line


def _cost(line: str) -> int:
    return estimate_tokens(line + "\n")
