"""Ranked hits in memory, notes and instructions."""

import re
from collections.abc import Iterable, Iterator

from moh.base.errors import MohError
from moh.base.hints import NamedTuple
from moh.memory.catalog import Catalog
from moh.memory.fact import INSTRUCTION, Fact
from moh.memory.identity import dedupe_key
from moh.memory.labels import wordings


class Hit(NamedTuple):
    fact: Fact
    score: float
    weak: bool
    """A poor match: worth showing to someone who asked, never worth injecting."""

    @property
    def text(self) -> str:
        return self.fact.text

    def to_json(self) -> dict[str, object]:
        return self.fact.to_json() | {"score": round(self.score, 3), "weak": self.weak}


def ranked_hits(
    catalog: Catalog, query: str, *, all: bool = False, instructions: bool = False
) -> Iterator[Hit]:
    """The hits for a query, best first. `all` adds replaced and archived facts."""
    found = catalog.matches(query, instructions=instructions)
    return distinct((Hit(line, match.score, match.weak) for line, match in found), all=all)


def pattern_hits(
    catalog: Catalog, pattern: str, *, all: bool = False, instructions: bool = False
) -> Iterator[Hit]:
    """The facts that a regular expression matches, in file order."""
    expression = compile_pattern(pattern)
    lines = catalog.lines() + (catalog.instructions() if instructions else [])
    return distinct((Hit(line, 1.0, False) for line in lines if expression.search(line.text)), all=all)


def compile_pattern(pattern: str) -> re.Pattern[str]:
    try:
        return re.compile(pattern, re.IGNORECASE)
    except (re.error, OverflowError, RecursionError) as error:
        raise MohError(f"that is no regular expression ({error}); mend it, or leave out --regex") from None


class Twins:
    """Lets through an instruction or its copy in memory, whichever comes first."""

    def __init__(self) -> None:
        self._instructed: set[str] = set()
        self._remembered: set[str] = set()

    def is_first(self, fact: Fact) -> bool:
        if fact.status != "active" or fact.origin == "notes":
            return True
        own, others = self._remembered, self._instructed
        if fact.origin == INSTRUCTION:
            own, others = others, own
        keys = wordings(fact)
        if not keys.isdisjoint(others):
            return False
        own.update(keys)
        return True


def distinct(hits: Iterable[Hit], *, all: bool) -> Iterator[Hit]:
    """Each fact once, by whichever copy matched best, since copies may stand under different headings."""
    seen = set()
    twins = Twins()
    for hit in hits:
        fact = hit.fact
        key = (dedupe_key(fact.text, fact.note), fact.status, fact.origin == "notes")
        is_listed = fact.text and fact.shadow != "echo" and (all or fact.status == "active")
        if is_listed and key not in seen and twins.is_first(fact):
            seen.add(key)
            yield hit
