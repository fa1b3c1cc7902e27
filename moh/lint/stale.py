"""Stale lines as problems."""

from collections.abc import Sequence

from moh.base.project import Project
from moh.git.tree import Tree
from moh.git.view import View
from moh.lint.accepted import covered, read_accepted
from moh.lint.fingerprints import Fingerprints
from moh.lint.problem import Problem, quoted
from moh.memory.fact import INSTRUCTION, Fact
from moh.staleness.change import Change
from moh.staleness.engine import StaleLine, made_stale
from moh.staleness.facts import IsFalseAlarm, history_of
from moh.staleness.gone import StaleFinder, StaleReference
from moh.staleness.lookup import survey
from moh.staleness.named import named_in_facts
from moh.staleness.undated import judge_undated


def stale_problems(project: Project, facts: Sequence[Fact], index: Tree | None) -> list[Problem]:
    """What is stale in the working tree or, given the index, what this commit makes so."""
    found = made_stale(project, index, facts, Change(index.git)) if index else survey(project, facts)
    return list(map(_as_problem, found))


def older_stale_problems(
    project: Project, facts: Sequence[Fact], index: Tree, known: Sequence[Problem]
) -> list[Problem]:
    """The facts that name a path or a task which the index lacks, whichever commit took it away."""
    seen = {(problem.file, problem.line, problem.subject) for problem in known}
    finder = StaleFinder(index, history_of(project), staged=True)
    plain = [one for one in named_in_facts(index, facts) if one.citation.is_plain]
    older = []
    for (_, statement, line, fact), gone, is_plain in judge_undated(finder, index, plain):
        if is_plain and (statement.file, line, gone.name) not in seen:
            seen.add((statement.file, line, gone.name))
            older.append(_as_problem(StaleLine(statement.file, line, gone, fact, is_plain)))
    return older


def unaccepted(found: Sequence[StaleLine], view: View) -> list[StaleLine]:
    """The stale lines that the team has not accepted as false alarms."""
    problems = list(map(_as_problem, found))
    accepted = covered(problems, read_accepted(view), Fingerprints(view))
    return [stale for stale, problem in zip(found, problems, strict=True) if problem not in accepted]


def accepted_in(view: View) -> IsFalseAlarm:
    """A test of whether a view has a record for what is gone from a fact or an instruction."""
    accepted, fingerprints = read_accepted(view), Fingerprints(view)

    def is_accepted(fact: Fact, gone: StaleReference) -> bool:
        whole = None if fact.origin == INSTRUCTION else fact
        lines = (StaleLine(fact.file, line, gone, whole) for line in range(fact.line, fact.end_line + 1))
        return bool(covered(map(_as_problem, lines), accepted, fingerprints))

    return is_accepted


def _as_problem(stale: StaleLine) -> Problem:
    file, line, gone, fact, is_plain, _ = stale
    if fact is None:
        return Problem(file, line, "stale-instruction", stale.reason, subject=gone.name)
    what = "the note" if fact.origin == "notes" else f"fact {fact.id}"
    message = f"{what} {quoted(fact.text)}: {gone.reason}"
    problem = Problem(file, line, "stale-fact", message, end_line=fact.end_line, subject=gone.name)
    return problem if is_plain else problem.at_level("note")
