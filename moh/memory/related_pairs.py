"""Facts that repeat or contradict each other, found without comparing every pair."""

import heapq
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain

from moh.base.hints import Literal
from moh.instructions.files import kind_of
from moh.language.disagreement import disagreement, may_disagree
from moh.language.relate import relate
from moh.memory.alike import Alike, Terms, terms_to_compare
from moh.memory.fact import INSTRUCTION, Fact

PairRelation = Literal["repeat", "conflict", "doubt"]

_MOST_FOR_LOOSE_PAIRS = 2000
_MOST_COMPARISONS = 1000  # Each costs as much as reading a dozen facts.


def related_pairs(facts: Sequence[Fact]) -> Iterator[tuple[Fact, Fact, PairRelation]]:
    """An older fact, a newer one by the same author, and how the newer stands to it.

    Only facts for the very same files surely repeat or contradict each other.
    """
    ordered = sorted(facts, key=lambda fact: (fact.date or "", fact.file, fact.line))
    words = [terms_to_compare(fact.text) for fact in ordered]
    for older, newer in _closest(ordered, words, _alike_pairs(words)):
        relation = relate(older.text, newer.text)
        if (relation == "repeat" or relation == "conflict") and set(older.paths) == set(newer.paths):
            yield older, newer, relation
        elif may_disagree(older.text, newer.text):
            yield older, newer, "doubt"


def disputed_instructions(facts: Sequence[Fact], instructions: Sequence[Fact]) -> Iterator[tuple[Fact, Fact]]:
    """An instruction, and a fact or an instruction for another tool that may disagree with it."""
    groups: dict[str, list[int]] = {}
    lines = [*instructions, *facts]
    for number, line in enumerate(lines):
        groups.setdefault(_source(line), []).append(number)
    if len(groups) < 2:
        return
    words = [terms_to_compare(line.text) for line in lines]
    written = {(line.file, own) for line, own in zip(lines, words, strict=True)}
    pairs = []
    waiting = list(groups.values())
    while len(waiting) > 1:
        numbers = waiting.pop(0)
        earlier = Alike()
        for number in numbers:
            earlier.add(words[number])
        for number in chain.from_iterable(waiting):
            near = {*earlier.one_term_apart(words[number]), *earlier.much_alike(words[number])}
            pairs += [(number, numbers[at]) for at in near]

    def is_in_both(one: int, other: int) -> bool:
        """A file that has both lines means them both. "Use A, not B" and "Use B, not A" are not one line."""
        is_copied = (lines[other].file, words[one]) in written or (lines[one].file, words[other]) in written
        return is_copied and words[one] != words[other]

    apart = (pair for pair in pairs if lines[pair[0]].text != lines[pair[1]].text and not is_in_both(*pair))
    seen = set()  # Many blocks may share the lead-in that holds a claim.
    for instruction, other in _closest(lines, words, apart):
        claims = disagreement(instruction.text, other.text)
        difference = frozenset(claims[0].words) ^ frozenset(claims[1].words) if claims else None
        if claims and (key := (instruction.file, other.file, difference or claims)) not in seen:
            seen.add(key)
            yield instruction, other


def is_disputed(one: Fact, other: Fact) -> bool:
    """Whether two lines that are served together may disagree."""
    return _comparable(one, other) and may_disagree(one.text, other.text)


def _source(line: Fact) -> str:
    """Memory, or the kind of instruction file. Within a kind, a file may make an exception to another."""
    return _kind(line.file) if line.origin == INSTRUCTION else "memory"


@lru_cache(maxsize=1024)
def _kind(file: str) -> str:
    placed = kind_of(file)
    return placed.kind.place if placed else "imported"


def _closest(
    lines: Sequence[Fact], words: Sequence[Terms], pairs: Iterable[tuple[int, int]]
) -> list[tuple[Fact, Fact]]:
    """The pairs that are closest in wording, each with its earlier line first."""
    closest = heapq.nsmallest(
        _MOST_COMPARISONS,
        (pair for pair in pairs if _comparable(lines[pair[0]], lines[pair[1]])),
        key=lambda pair: (len(words[pair[0]] ^ words[pair[1]]), len(words[pair[0]]), pair),
    )
    return [(lines[earlier], lines[later]) for later, earlier in sorted(closest)]


def _alike_pairs(words: Sequence[Terms]) -> Iterator[tuple[int, int]]:
    """Each text's number, with those of the few earlier ones that are most like it."""
    earlier = Alike()
    for number, own in enumerate(words):
        near = earlier.one_term_apart(own)
        if len(words) <= _MOST_FOR_LOOSE_PAIRS:
            near.update(earlier.much_alike(own))
        yield from ((number, other) for other in near)
        earlier.add(own)


def scopes_overlap(one: Sequence[str], other: Sequence[str]) -> bool:
    """Whether some file may be in both scopes. No globs at all stand for the whole repository."""
    return not one or not other or any(_globs_overlap(a, b) for a in one for b in other)


def _globs_overlap(one: str, other: str) -> bool:
    """Judged by how they start and end: `db/**` meets `**/*.sql`, and `*.py` never meets `*.ts`."""
    (start, *_, end), (other_start, *_, other_end) = (_literal_ends(glob) for glob in (one, other))
    starts_agree = start.startswith(other_start) or other_start.startswith(start)
    return starts_agree and (end.endswith(other_end) or other_end.endswith(end))


def _literal_ends(glob: str) -> list[str]:
    pieces = re.split(r"[*?\[\]{}]", glob)
    return pieces if len(pieces) > 1 else [glob.rstrip("/") + "/", ""]


def leans_on_context(fact: Fact) -> bool:
    """Whether a fact may need its heading to make sense.

    A line written by hand, such as "Runs on port 80", may not say what it is about.
    """
    return fact.date is None and " > " in fact.context


def _comparable(one: Fact, other: Fact) -> bool:
    if INSTRUCTION in (one.origin, other.origin):
        apart = _source(one) == _source(other)
    else:
        apart = (leans_on_context(one) or leans_on_context(other)) and one.context != other.context
    return not apart and one.by == other.by and scopes_overlap(one.paths, other.paths)
