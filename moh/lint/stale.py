"""Stale lines as problems."""

from collections.abc import Sequence

from moh.base.project import Project
from moh.git.repo import Git
from moh.git.tree import Tree
from moh.lint.problem import Problem, quoted
from moh.memory.fact import Fact
from moh.staleness.change import Change
from moh.staleness.engine import StaleLine, made_stale, stale_lines


def stale_problems(project: Project, facts: Sequence[Fact], index: Tree | None) -> list[Problem]:
    """What is stale in the working tree or, given the index, what this commit makes so."""
    if not project.in_git:
        return []
    if index:
        found = made_stale(project, index, facts, Change(index.git))
    else:
        found = stale_lines(project, Tree.working(Git(project.root), untracked=True), facts)
    return list(map(as_problem, found))


def as_problem(stale: StaleLine) -> Problem:
    file, line, gone, fact, is_plain, _ = stale
    if fact is None:
        return Problem(file, line, "stale-instruction", stale.reason, subject=gone.name)
    what = "the note" if fact.origin == "notes" else f"fact {fact.id}"
    message = f"{what} {quoted(fact.text)}: {gone.reason}"
    problem = Problem(file, line, "stale-fact", message, end_line=fact.end_line, subject=gone.name)
    return problem if is_plain else problem.at_level("note")
