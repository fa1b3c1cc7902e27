"""What is known while facts are being saved: the catalog, and the saves that are planned but not written."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import islice

from moh.base.errors import MohError
from moh.memory.alike import ALIKE_SHARE, Alike, share_of, terms_to_compare
from moh.memory.catalog import Catalog
from moh.memory.fact import Fact, FactMeta
from moh.memory.identity import dedupe_key
from moh.memory.store import find, stands_for_team

_CANDIDATES = 25
_ALWAYS_COMPARED = 5  # Reading a line as claims is dear, so the rest must share many of its words.
_MOST_SEARCHES = 20  # Beyond that, reading every line once costs less than a search for each fact.


class Known:
    def __init__(self, catalog: Catalog, facts_to_save: int, *, is_global: bool = False) -> None:
        """A project's facts and the global ones never repeat or replace each other."""
        self._is_global = is_global
        self._catalog = catalog
        self._searches = facts_to_save <= _MOST_SEARCHES
        self._successors: dict[str, Fact] = {}
        self._planned: dict[str, list[Fact]] = defaultdict(list)
        self._held: list[Fact] = []
        self._alike = Alike()
        if not self._searches:
            for line in dict.fromkeys([*catalog.searchable().values(), *catalog.instructions()]):
                if self._is_comparable(line):
                    self._hold(line)

    def add(self, fact: Fact, replaced: Iterable[Fact]) -> None:
        """Count a fact as saved, for the ones that come after it."""
        self._planned[_key(fact)].append(fact)
        self._hold(fact)
        for old in replaced:
            self._successors[old.id] = fact

    def find(self, id: str) -> Fact:
        line = find(self._catalog, id)
        if line.is_global != self._is_global:
            raise MohError(f"{line.id} is global, so only a fact saved with --global can replace it")
        return self._now(line)

    def is_purged(self, id: str) -> bool:
        return any(not line.text for line in self._catalog.with_id(id))

    def copies(self, text: str, meta: FactMeta) -> list[Fact]:
        planned = self._planned.get(dedupe_key(text, meta), [])
        written = [line for line in self._catalog.copies(text, meta) if line.is_global == self._is_global]
        return [self._now(line) for line in (*written, *planned)]

    def stands(self, line: Fact, *, for_team: bool) -> bool:
        """Whether a line is in force here. `for_team` adds those that only a private fact overrides."""
        if successor := self._successors.get(line.id):
            return for_team and successor.private and not line.private
        return line.status == "active" or (for_team and stands_for_team(self._catalog, line))

    def near(self, text: str, *, for_team: bool) -> list[Fact]:
        """The standing lines that a text may repeat or contradict, the closest first."""
        lines: list[Fact] = []
        if self._held:
            own = terms_to_compare(text)
            numbers = [*self._alike.much_alike(own), *sorted(self._alike.one_term_apart(own))]
            lines += [self._held[number] for number in dict.fromkeys(numbers)]
        lines = [line for line in lines if self.stands(line, for_team=for_team)]
        if self._searches:
            matches = self._catalog.matches(text, instructions=True)
            found = (line for line, _ in matches if self._is_comparable(line))
            best = list(islice((line for line in found if self.stands(line, for_team=for_team)), _CANDIDATES))
            lines += best[:_ALWAYS_COMPARED]
            lines += [line for line in best[_ALWAYS_COMPARED:] if share_of(line.text, text) >= ALIKE_SHARE]
        return [self._now(line) for line in lines]

    def _hold(self, line: Fact) -> None:
        self._held.append(line)
        self._alike.add(terms_to_compare(line.text))

    def _now(self, line: Fact) -> Fact:
        successor = self._successors.get(line.id)
        return line._replace(status="replaced", replaced_by=successor.id) if successor else line

    def _is_comparable(self, line: Fact) -> bool:
        return line.origin != "notes" and not line.shadow and line.is_global == self._is_global


def _key(line: Fact) -> str:
    return dedupe_key(line.text, line.note)
