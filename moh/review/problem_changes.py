"""What a branch does to `moh check`: the secrets that it adds, and the problems that it accepts."""

from moh.git.tree import Tree
from moh.lint.accepted import Acceptance, acceptance_of, covered, read_accepted
from moh.lint.additions import on_added_lines
from moh.lint.fingerprints import Fingerprints
from moh.lint.problem import Problem
from moh.lint.sources import gather
from moh.lint.standing import file_problems


def problem_changes(before: Tree, after: Tree) -> tuple[list[Problem], list[Acceptance]]:
    """The secrets that are added and not accepted, and the acceptances that are new."""
    fingerprints, accepted = Fingerprints(after), read_accepted(after)
    problems = list(fingerprints.identified(sorted(set(file_problems(gather(after).texts, after)))))
    waved = covered(problems, accepted, fingerprints)
    secrets = [problem for problem in problems if problem.code == "secret" and problem not in waved]
    added = on_added_lines(secrets, fingerprints, [before]) if secrets else []

    old = {(each.id, each.seal) for each in read_accepted(before)}
    # A record's words could be edited to mislead a reviewer, so the line that it covers speaks for it.
    actual = {record: acceptance_of(problem, fingerprints) for problem, record in waved.items()}
    new = [
        actual.get(each, each)._replace(record=each.record)
        for each in accepted
        if (each.id, each.seal) not in old
    ]
    return [problem.at_level("error").printable() for problem in added], new
