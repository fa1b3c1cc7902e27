"""Ranked hits in memory and notes."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from moh.base.errors import MohError
from moh.memory.catalog import Catalog
from moh.memory.fact import Fact
from moh.memory.identity import dedupe_key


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


def ranked_hits(catalog: Catalog, query: str, *, all: bool = False) -> Iterator[Hit]:
    """The hits for a query, best first. `all` adds replaced and archived facts."""
    return distinct((Hit(line, match.score, match.weak) for line, match in catalog.matches(query)), all=all)


def pattern_hits(catalog: Catalog, pattern: str, *, all: bool = False) -> Iterator[Hit]:
    """The facts that a regular expression matches, in file order."""
    expression = compile_pattern(pattern)
    return distinct(
        (Hit(line, 1.0, False) for line in catalog.lines() if expression.search(line.text)), all=all
    )


def compile_pattern(pattern: str) -> re.Pattern[str]:
    try:
        return re.compile(pattern, re.IGNORECASE)
    except (re.error, OverflowError, RecursionError) as error:
        raise MohError(f"that is no regular expression ({error}); mend it, or leave out --regex") from None


def distinct(hits: Iterable[Hit], *, all: bool) -> Iterator[Hit]:
    """Each fact once, by whichever copy matched best, since copies may stand under different headings."""
    seen = set()
    for hit in hits:
        fact = hit.fact
        key = (dedupe_key(fact.text, fact.note), fact.status, fact.origin == "notes")
        is_listed = fact.text and fact.shadow != "echo" and (all or fact.status == "active")
        if is_listed and key not in seen:
            seen.add(key)
            yield hit
