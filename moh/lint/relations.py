"""Facts that repeat, contradict or compete with each other."""

from collections.abc import Iterable, Iterator, Sequence

from moh.language.relate import relate
from moh.lint.problem import Problem, quoted
from moh.memory.fact import INSTRUCTION, Fact
from moh.memory.identity import dedupe_key
from moh.memory.related_pairs import disputed_instructions, related_pairs

_LONGEST_RULE = 500


def relation_problems(lines: Sequence[Fact], instructions: Sequence[Fact] = ()) -> Iterator[Problem]:
    live = [line for line in lines if line.status == "active" and line.origin != "notes" and line.movable]
    facts = [fact for fact in live if not fact.shadow and 0 < len(fact.text) <= _LONGEST_RULE]
    yield from _rivals(lines)
    yield from _copies(live, facts)
    for old, new, relation in related_pairs(facts):
        if relation == "conflict":
            advice = f"`moh forget` the wrong one ({new.id} or {old.id})"
            message = f"disagrees with {quoted(old.text)} at {old.location}; {advice}"
            yield _as_sure_as(old, new, _at(new, "contradiction", message))
        elif relation == "doubt":
            yield _doubt(new, old, f"if it does, `moh edit` or `moh forget` one ({new.id} or {old.id})")
        elif (old.origin == "index") == (new.origin == "index"):  # Many an index paraphrases its topics.
            message = f"says the same as {old.location}; run `moh forget {new.id}`"
            yield _as_sure_as(old, new, _at(new, "repeat", message))
    for instruction, other in disputed_instructions(facts, instructions):
        mend = "mend one of them" if other.origin == INSTRUCTION else f"mend that, or `moh edit {other.id}`"
        yield _doubt(other, instruction, f"if it does, {mend}")


def left_behind_problems(left: Iterable[Fact]) -> Iterator[Problem]:
    for line in left:
        message = f"{quoted(line.text)} is no longer in its topic, and an older moh still serves it"
        yield _at(line, "left-behind", message)._replace(fixable=line.movable)


def _as_sure_as(old: Fact, new: Fact, problem: Problem) -> Problem:
    """A shorter form or another literal is only a note, so that a build which passed with it still does."""
    is_sure = relate(old.text, new.text, strictly=True) in ("repeat", "conflict")
    return problem if is_sure else problem.at_level("note")


def _doubt(line: Fact, other: Fact, advice: str) -> Problem:
    message = f"{quoted(line.text)} may disagree with {quoted(other.text)} at {other.location}; {advice}"
    return _at(line, "possible-contradiction", message)._replace(subject=other.id)


def _rivals(lines: Sequence[Fact]) -> Iterator[Problem]:
    live = {line.id: line for line in lines if line.status == "active"}
    for loser in lines:
        winner = live.get(loser.replaced_by or "")
        if winner and loser.outvoted and loser.status == "replaced" and not loser.shadow:
            message = (
                f"{quoted(loser.text)} lost to {quoted(winner.text)} at {winner.location}, which replaced the"
                f" same fact; `moh forget` the wrong one ({loser.id} or {winner.id})"
            )
            yield _at(loser, "rival-replacement", message)


def _copies(live: Sequence[Fact], facts: Sequence[Fact]) -> Iterator[Problem]:
    """Find the facts that are exact copies of another.

    Two branches may well save the same fact in new/. That is for `tidy`, and no problem.
    """
    originals = {dedupe_key(fact.text, fact.note): fact for fact in facts}
    for copy in live:
        original = originals.get(dedupe_key(copy.text, copy.note)) if copy.shadow == "copy" else None
        if original is None or copy.origin == "new":
            continue
        # A line such as "None yet" says something else under each heading.
        if copy.date or copy.context == original.context or _is_a_sentence(copy):
            yield _at(copy, "repeat", f"says the same as {original.location}; delete one of them")


def _is_a_sentence(fact: Fact) -> bool:
    return len(fact.text.split()) > 3


def _at(fact: Fact, code: str, message: str) -> Problem:
    return Problem(fact.file, fact.line, code, message, end_line=fact.end_line)
