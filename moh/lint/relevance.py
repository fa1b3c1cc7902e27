"""The facts that someone who changes certain files should have in mind."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from moh.memory.fact import Fact
from moh.staleness.mentions import references
from moh.syntax.globs import matching


class Relevant(NamedTuple):
    fact: Fact
    files: list[str]

    def to_json(self) -> dict[str, object]:
        return {**self.fact.to_json(), "files": self.files}


def relevant_to(files: Sequence[str], facts: Iterable[Fact], *, by_text: bool = False) -> list[Relevant]:
    """Give the facts whose `paths` match one of the files or, with `by_text`, that name one in full."""
    matched = cache(lambda glob: list(matching(glob, files)))
    changed = set(files)
    found = []
    for fact in facts:
        mentioned = references(fact.text) if by_text else []
        named = {name.removeprefix("./") for kind, name in mentioned if kind == "path"}
        if hits := {file for glob in fact.paths for file in matched(glob)} | (named & changed):
            found.append(Relevant(fact, sorted(hits)))
    return found
