"""Secrets on the lines that a change adds."""

from collections.abc import Iterable, Sequence

from moh.base.text import split_lines
from moh.git.view import View
from moh.lint.fingerprints import Fingerprints
from moh.lint.problem import Problem
from moh.lint.sources import gather


def on_added_lines(
    problems: Iterable[Problem], fingerprints: Fingerprints, parents: Sequence[View]
) -> list[Problem]:
    """The problems with a line that none of the parents has, in any checked file.

    So a line that only moves, or that a merge brings in, is not added.
    """
    old = {
        line.strip()
        for parent in parents
        for text in gather(parent).texts.values()
        for line in split_lines(text)
    }
    added = []
    for problem in problems:
        excerpt = fingerprints.excerpt(problem)
        if excerpt and not old.issuperset(excerpt.written.split("\n")):
            added.append(problem)
    return added
