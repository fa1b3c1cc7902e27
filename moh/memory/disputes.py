"""Serving facts that may disagree: side by side, with their dates, the newest first."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, combinations, islice, product

from moh.base.hints import NamedTuple
from moh.language.alternatives import family_mark
from moh.memory.fact import INSTRUCTION, Fact

_MOST_LINES = 200
_MOST_COMPARISONS = 20
_STEM_LENGTH = 4
_NEGATIONS = frozenset(("not", "no", "never", "don't", "dont", "avoid", "instead", "disabled", "off"))
_FILLERS = frozenset(("always", "with", "uses", "used", "runs", "must", "should", "longer", "from", "that"))


class _Sketch(NamedTuple):
    """A rough reading of a fact, which spares a hook the word lists unless two facts look opposed."""

    fact: Fact
    subject: frozenset[str]
    values: tuple[str, ...]


def with_disputes(lines: Mapping[Fact, str]) -> dict[Fact, str]:
    """The same served lines. Those that may disagree are dated, and stand where the first of them did."""
    groups: dict[Fact, set[Fact]] = {}
    for one, other in _disputed([fact for fact in lines if fact.origin != "notes"][:_MOST_LINES]):
        group = groups.get(one, {one}) | groups.get(other, {other})
        groups.update(dict.fromkeys(group, group))
    served = {}
    for fact, line in lines.items():
        if fact not in groups:
            served[fact] = line
        elif fact not in served:
            newest_first = sorted(groups[fact], key=lambda f: (f.date or "", f.line, f.id), reverse=True)
            served |= {each: f"{lines[each]} [disputed; {_dated(each)}]" for each in newest_first}
    return served


def _dated(fact: Fact) -> str:
    if fact.origin == INSTRUCTION:
        return f"in {fact.file}"
    return f"saved {fact.date}" if fact.date else "undated"


def _disputed(facts: Sequence[Fact]) -> Iterator[tuple[Fact, Fact]]:
    for one, other in islice(_suspects(facts), _MOST_COMPARISONS):
        from moh.memory.related_pairs import is_disputed

        if is_disputed(one, other):
            yield one, other


def _suspects(facts: Sequence[Fact]) -> Iterator[tuple[Fact, Fact]]:
    """Pairs with other values and the same subject, give or take a word."""
    by_subject: dict[frozenset[str], list[_Sketch]] = {}
    for sketch in map(_sketch, facts):
        if sketch.subject:
            by_subject.setdefault(sketch.subject, []).append(sketch)
    for subject, own in by_subject.items():
        shorter = [sketch for word in sorted(subject) for sketch in by_subject.get(subject - {word}, ())]
        pairs = islice(chain(combinations(own, 2), product(own, shorter)), _MOST_COMPARISONS)
        yield from ((one.fact, other.fact) for one, other in pairs if _look_opposed(one, other))


def _look_opposed(one: _Sketch, other: _Sketch) -> bool:
    """Whether two facts have other values, and are not two of a numbered series."""
    if one.values == other.values:
        return False
    numbers = [value for value in {*one.values} ^ {*other.values} if any(map(str.isdigit, value))]
    return len(numbers) <= 2 and all(value[0].isdigit() or value[0] in "v$€£" for value in numbers)


def _sketch(fact: Fact) -> _Sketch:
    subject, values = set(), []
    for piece in fact.text.lower().split():
        word = piece.strip("`\"'(),.;:")
        if mark := family_mark(word):
            subject.add(mark)
        if mark or word in _NEGATIONS or not word.replace("-", "").replace("'", "").isalpha():
            values.append(word)
        elif len(word) >= _STEM_LENGTH and word not in _FILLERS:
            subject.add(word[:_STEM_LENGTH])
    return _Sketch(fact, frozenset(subject), tuple(values))
