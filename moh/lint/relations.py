"""Facts that repeat, contradict or compete with each other."""

from collections.abc import Iterator, Sequence

from moh.lint.problem import Problem, quoted
from moh.memory.fact import Fact
from moh.memory.identity import dedupe_key
from moh.memory.related_pairs import related_pairs

_LONGEST_RULE = 500


def relation_problems(lines: Sequence[Fact]) -> Iterator[Problem]:
    live = [line for line in lines if line.status == "active" and line.origin != "notes" and line.movable]
    facts = [fact for fact in live if not fact.shadow and 0 < len(fact.text) <= _LONGEST_RULE]
    yield from _rivals(lines)
    yield from _copies(live, facts)
    for old, new, relation in related_pairs(facts):
        if relation == "conflict":
            advice = f"`moh forget` the wrong one ({new.id} or {old.id})"
            yield _at(new, "contradiction", f"disagrees with {quoted(old.text)} at {old.location}; {advice}")
        elif (old.origin == "index") == (new.origin == "index"):  # Many an index paraphrases its topics.
            yield _at(new, "repeat", f"says the same as {old.location}; run `moh forget {new.id}`")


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
