"""Which facts still stand, given all that every merged branch saved, replaced and forgot.

The answer depends only on the set of lines, never on their order or on which file a merge left them in.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from moh.memory.fact import Fact, FactStatus, Replaces
from moh.memory.identity import ByMatchKey, dedupe_key, earlier_id, stands_for


def resolve(lines: Sequence[Fact]) -> list[Fact]:
    """The same lines in the same order, each with its status."""
    resolver = _Resolver([line for line in lines if line.origin != "notes"])
    return [line if line.origin == "notes" else resolver.verdict(line) for line in lines]


class _Resolver:
    """Works out which lines are archived, replaced, or only copies of others."""

    def __init__(self, lines: Sequence[Fact]) -> None:
        self._by_id: dict[str, list[Fact]] = defaultdict(list)
        self._copies: dict[str, list[Fact]] = defaultdict(list)
        self._entries = ByMatchKey(line for line in lines if line.origin == "index")
        self._facts = ByMatchKey(line for line in lines if line.origin != "index" and line.text)
        self._echoes = {line for line in lines if line.origin == "index" and any(self._summed_up_by(line))}
        for line in lines:
            if line not in self._echoes:
                self._by_id[line.id].append(line)
                self._copies[_key(line)].append(line)
                if earlier := earlier_id(line):
                    self._by_id[earlier].append(line)
        self._archived = {
            copy for line in lines if line.origin == "archive" for copy in self._forgotten(line)
        }
        self._successors: dict[Fact, Fact] = {}
        self._outvoted: set[Fact] = set()
        self._best_copies: dict[tuple[str, int | None], Fact] = {}
        self._apply_replacements(sorted((line for line in lines if line.note.replaces), key=_seniority))
        for line in sorted((line for line in lines if line not in self._echoes), key=_precedence):
            self._best_copies.setdefault(self._generation(line), line)

    def verdict(self, line: Fact) -> Fact:
        if line in self._echoes:
            stands = any(self._stands(fact) for fact in self._summed_up_by(line))
            return line._replace(shadow="echo", status="active" if stands else "replaced")
        successor = self._successors.get(line)
        status: FactStatus = "active"
        if line in self._archived:
            status = "archived"
        elif successor:
            status = "replaced"
        return line._replace(
            status=status,
            replaced_by=successor.id if successor else None,
            outvoted=line in self._outvoted,
            shadow=None if line is self._best_copies[self._generation(line)] else "copy",
        )

    def _stands(self, line: Fact) -> bool:
        return line not in self._archived and line not in self._successors

    def _generation(self, line: Fact) -> tuple[str, int | None]:
        """A key that is equal for lines which count as one fact.

        Copies that stand are one fact. So are those that were retired together.
        """
        return _key(line), None if self._stands(line) else line.note.again

    def _summed_up_by(self, entry: Fact) -> Iterator[Fact]:
        return (fact for fact in self._facts.matching(entry.text) if fact.private == entry.private)

    def _forgotten(self, entry: Fact) -> Iterator[Fact]:
        """The lines that an entry in the archive retires. A private one has no say over the team's."""
        same = [line for line in self._by_id[entry.id] if not entry.text or _key(line) == _key(entry)]
        copies = self._copies_until(entry, entry.note.archived or entry.date) if entry.text else ()
        return (line for line in (*same, *copies) if line.private or not entry.private)

    def _copies_until(self, fact: Fact, date: str | None) -> Iterator[Fact]:
        for copy in self._copies[_key(fact)]:
            if (copy.date or "") <= (date or "") and copy.note.again <= fact.note.again:
                yield copy

    def _withdrawn(self) -> set[Fact]:
        """Private facts that were forgotten, and the private ones that those had replaced."""
        found: set[Fact] = set()
        pending = list(self._archived)
        while pending:
            if (line := pending.pop()).private and line not in found:
                found.add(line)
                pending += [earlier for old in line.note.replaces for earlier in self._by_id[old.id]]
        return found

    def _apply_replacements(self, successors: Iterable[Fact]) -> None:
        withdrawn = self._withdrawn()
        claims: dict[tuple[str, int], list[Fact]] = defaultdict(list)
        for successor in successors:
            for old in successor.note.replaces:
                for line in self._replaced(successor, old):
                    if not line.private and successor in withdrawn:
                        continue  # Forgetting an override gives its owner the team's fact back.
                    self._successors[line] = successor
                    if successor not in self._archived:
                        claims[_key(line), line.note.again].append(successor)
        for rivals in claims.values():
            self._outvote(rivals)

    def _outvote(self, rivals: list[Fact]) -> None:
        """Of facts that replaced the same one, given oldest first, let the last replace the rest."""
        open_rivals = [rival for rival in rivals if self._successors.get(rival) not in rivals]
        for loser in open_rivals:
            winner = open_rivals[-1]
            if _key(loser) != _key(winner) and loser not in self._successors:
                self._successors[loser] = winner
                self._outvoted.add(loser)

    def _replaced(self, successor: Fact, old: Replaces) -> Iterator[Fact]:
        """The lines that one `replaces` retires: those with its ID or its quote, and their earlier copies."""
        named = [line for line in self._by_id[old.id] if line.text]
        # Seven digits can collide; the quote then tells which fact was meant.
        named = [line for line in named if old.quote and stands_for(old.quote, line)] or named
        yield from named
        if named:
            copies = list(self._copies_until(named[0], successor.date))
        elif old.quote:
            quoted = [*self._facts.matching(old.quote), *self._entries.matching(old.quote)]
            copies = [f for f in quoted if (f.date or "") <= (successor.date or "") and not f.note.again]
        else:
            return
        yield from (f for f in copies if _key(f) != _key(successor) and not _answers(f, successor))


def _key(line: Fact) -> str:
    return dedupe_key(line.text, line.note) if line.text else line.id


def _answers(line: Fact, successor: Fact) -> bool:
    """Whether a line replaces the successor in its turn, as the second A of A, B, A does."""
    is_later = _seniority(line) > _seniority(successor)
    return any(
        old.id == successor.id or (is_later and old.quote and stands_for(old.quote, successor))
        for old in line.note.replaces
    )


def _seniority(line: Fact) -> tuple[bool, str, str]:
    """Sorts replacements so that the one to win comes last: a private one, else the latest."""
    return line.private, line.date or "", line.id


def _precedence(line: Fact) -> tuple[object, ...]:
    """Sorts the copies of a fact so that the one to show comes first."""
    filed = ("archive", "topic", "index", "new").index(line.origin)
    return (
        line.private,
        -line.note.again,
        -len(line.note.replaces),
        filed,
        line.date or "",
        line.id,
        line.file,
    )
