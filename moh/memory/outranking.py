"""Which of the user's global facts give way in a project, as one of its own lines speaks to the same."""

from collections.abc import Callable, Iterable
from itertools import islice

from moh.language.disagreement import may_disagree
from moh.language.relate import relate
from moh.memory.fact import Fact

_MOST_COMPARED = 8


def as_it_stands_here(fact: Fact, search: Callable[[str], Iterable[Fact]]) -> Fact:
    """A global fact, which counts as replaced if a fact or an instruction repeats or contradicts it."""
    if fact.status != "active" or fact.shadow:
        return fact
    rivals = (line for line in search(fact.text) if _may_outrank(line, fact))
    for line in islice(rivals, _MOST_COMPARED):
        if relate(fact.text, line.text) in ("repeat", "conflict") or may_disagree(fact.text, line.text):
            return fact._replace(status="replaced", replaced_by=line.id)
    return fact


def _may_outrank(line: Fact, fact: Fact) -> bool:
    """A line for a few files, or for one teammate, leaves the global fact standing for the rest."""
    is_served = line.status == "active" and line.origin != "notes" and not line.shadow
    return is_served and not line.is_global and not line.by and line.paths in ((), fact.paths)
