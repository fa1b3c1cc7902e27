"""The context that an agent should start with, within a budget."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import islice, takewhile

from moh.base.hints import NamedTuple
from moh.base.text import counted, estimate_tokens
from moh.memory.catalog import Catalog
from moh.memory.disputes import with_disputes
from moh.memory.fact import INSTRUCTION, Fact
from moh.memory.hits import Twins, ranked_hits
from moh.memory.identity import dedupe_key
from moh.memory.labels import NEW_LINE, context_label, recalled_line
from moh.memory.recipient import Loaded, Recipient
from moh.memory.store import Store
from moh.syntax.globs import matching

Staleness = Callable[[Fact], str | None]
"""Why a fact is stale, if it is."""

_INTRODUCTION = "Project memory. Apply it silently; recite it only when asked."
_NOTES_HEADING = "\nProject notes:"
_FEWEST_TOKENS_A_LINE = 4
_SURELY_SHOWN = 300  # Characters of a fact, however its line is shortened.
_NOTES_SHARE = 0.25  # Served ahead of the rules, or a long list of those would crowd the notes out.
_INSTRUCTIONS_SHARE = 0.7  # Or one long guide would crowd out the standing rules.
_RULES_SHARE = 0.6  # Memory's rules leave the rest to those of instruction files, if any wait.
_PATH = r"[\w@.-]+(?:/[\w@.\[\]-]+)+"


class Recall(NamedTuple):
    facts: Sequence[Fact] = ()
    omitted: int = 0
    tokens: int = 0
    text: str = ""
    notes: Sequence[Fact] = ()
    stale: Sequence[str] = ()
    """The IDs of the recalled facts that are stale."""
    known_rules: Collection[Fact] = ()
    """Facts that the cache has as standing rules, which spares judging them again."""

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
    rules: list[Fact]
    others: list[Fact]
    notes: list[Fact]
    total: int
    for_paths: list[Fact]
    """The instructions in scope for the paths that were asked about."""
    lacked_rules: Sequence[Fact] = ()
    """The rules among the general instructions that the client does not load."""
    lacked: Sequence[Fact] = ()
    """The rest of those."""


def recall(
    store: Store,
    task: str | None = None,
    *,
    paths: Sequence[str] = (),
    budget: int | None = None,
    staleness: Staleness = lambda _: None,
    recipient: Recipient | None = None,
) -> Recall:
    """Choose what fits the budget, and lay it out for an agent.

    Facts for the task or paths come first, then standing rules, then the newest. Stale ones come last.
    A `recipient` also gets the general instructions that its client does not load, and no copy of the rest.
    """
    budget = store.project.config.budget_tokens if budget is None else budget
    most = min(budget // _FEWEST_TOKENS_A_LINE + 1, 2**31)
    found = store.query(
        lambda catalog: _candidates(store, catalog, task or "", paths, most, recipient), near=paths
    )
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
    page.fill((line for line in found.for_paths if line.paths), share=_INSTRUCTIONS_SHARE)
    asked_for = set(page.lines)
    page.fill(_without_examples(found.rules), share=_RULES_SHARE if found.lacked_rules else 1)
    page.fill(_without_examples([*found.lacked_rules, *found.rules]))
    page.fill([*found.rules, *found.lacked_rules])
    rules = page.lines.keys() - asked_for
    page.fill(fact for fact in found.others if not fact.paths)
    page.fill(found.lacked)
    page.fill(found.others)
    page.fill(found.notes)
    page.fill(found.for_paths)
    page.fill_stale()
    page.arrange(asked_for, rules)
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
    return Recall(facts, omitted, estimate_tokens(text), text, notes, stale, frozenset(found.rules))


def _without_examples(rules: Iterable[Fact]) -> list[Fact]:
    """The rules that hold no block of code. Those that do wait, as each takes the room of several."""
    return [rule for rule in rules if NEW_LINE not in rule.text]


def _footer(omitted: int) -> str:
    return f"\n{counted(omitted, 'more entry', 'more entries')} left out. To look: moh search QUERY"


def _candidates(
    store: Store, catalog: Catalog, task: str, paths: Sequence[str], most: int, recipient: Recipient | None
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
    loaded = Loaded(catalog, recipient) if recipient else None
    rules, others = catalog.foremost_for(author, most + len(loaded or ()))
    total = catalog.count_for(author) + len(notes) + len(instructions)
    if loaded is None:
        return _Candidates(relevant, rules, others, notes, total, instructions)
    copies = set(filter(loaded.says, {*relevant, *rules, *others}))
    relevant, rules, others = (
        [fact for fact in facts if fact not in copies] for facts in (relevant, rules, others)
    )
    lacked_rules, lacked = _lacked(catalog, loaded)
    total += len(lacked_rules) + len(lacked) - len(copies)
    return _Candidates(relevant, rules, others, notes, total, instructions, lacked_rules, lacked)


def _lacked(catalog: Catalog, loaded: Loaded) -> tuple[list[Fact], list[Fact]]:
    """The general instructions that a client does not load, each once: the rules, and the rest."""
    rules: list[Fact] = []
    rest: list[Fact] = []
    seen = set()
    for line, is_rule in catalog.instructions_in(loaded.lacking):
        if line.text not in seen and not loaded.says(line):
            seen.add(line.text)
            (rules if is_rule else rest).append(line)
    return rules, rest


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


def _reading_order(
    chosen: list[Fact], asked_for: Collection[Fact], rules: Collection[Fact], stale: Collection[Fact]
) -> list[Fact]:
    """What was asked for, the rules, the rest, what has paths, and what is stale.

    All but the first stand in the order written. A section stays whole, since its lines may be steps.
    """
    sections = {_section(rule) for rule in rules}

    def place(fact: Fact) -> tuple[bool, bool, bool, bool, bool, str, int]:
        part = (fact in stale, bool(fact.paths), _section(fact) not in sections)
        return (*part, fact.origin == INSTRUCTION, fact.private, fact.file, fact.line)

    first = [fact for fact in chosen if fact in asked_for]
    return first + sorted((fact for fact in chosen if fact not in asked_for), key=place)


def _section(fact: Fact) -> tuple[str, str]:
    """What a fact shares with the others under its heading. An import puts that heading before a colon."""
    is_under_a_heading = " > " in fact.context or context_label(fact)
    return fact.file, fact.context if is_under_a_heading else fact.text.partition(": ")[0]


class _Page:
    """Takes lines in the order offered, for as long as they fit."""

    def __init__(self, tokens: int, staleness: Staleness) -> None:
        self.lines: dict[Fact, str] = {}
        self.stale: dict[Fact, str] = {}
        self.twins_left_out = 0
        self._twins = Twins()
        self._taken: set[object] = set()
        self._tokens = tokens
        self._staleness = staleness

    def fill(self, facts: Iterable[Fact], share: float = 1) -> None:
        reserve = self._tokens * (1 - share)
        for fact in facts:
            if estimate_tokens(fact.text[:_SURELY_SHOWN]) > self._tokens - reserve:
                continue  # Most candidates find the page full, and need no laying out.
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

    def arrange(self, asked_for: Collection[Fact], rules: Collection[Fact]) -> None:
        """Put the lines in reading order, and date those that may disagree. The last chosen make room."""
        room = self._tokens + sum(map(_cost, self.lines.values()))
        chosen = list(self.lines)
        order = _reading_order(chosen, asked_for, rules, self.stale)
        self.lines = with_disputes({fact: self.lines[fact] for fact in order})
        while self.lines and sum(map(_cost, self.lines.values())) > room:
            del self.lines[chosen.pop()]

    def _put(self, fact: Fact, line: str) -> None:
        if _cost(line) <= self._tokens:
            self._tokens -= _cost(line)
            self.lines[fact] = line


def _cost(line: str) -> int:
    return estimate_tokens(line + "\n")
