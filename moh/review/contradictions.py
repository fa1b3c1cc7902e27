"""The contradictions that a branch brings in."""

from collections.abc import Sequence

from moh.git.tree import Tree
from moh.instructions.files import instruction_files
from moh.instructions.finder import InstructionFinder
from moh.lint.accepted import covered, read_accepted
from moh.lint.fingerprints import Fingerprints
from moh.lint.problem import Problem
from moh.lint.relations import relation_problems
from moh.memory.fact import Fact
from moh.memory.instructed import read_instructions

_CODES = ("contradiction", "possible-contradiction")


def changes_instructions(after: Tree, changed: Sequence[str]) -> bool:
    """Whether a change may touch an instruction file, one that it imports, or a link on the way."""
    if instruction_files(changed) or any(map(after.is_link, changed)):
        return True
    finder = InstructionFinder(after)
    finder.find()
    return not finder.consulted.isdisjoint(changed)


def new_contradictions(
    before: Tree, old_lines: Sequence[Fact], after: Tree, new_lines: Sequence[Fact]
) -> list[Problem]:
    """Those that the base did not have, and that the team has not accepted."""

    def found_in(tree: Tree, lines: Sequence[Fact]) -> list[Problem]:
        problems = relation_problems(lines, read_instructions(tree))
        return list(Fingerprints(tree).identified(sorted(p for p in problems if p.code in _CODES)))

    if not (problems := found_in(after, new_lines)):
        return []
    old = {problem.id for problem in found_in(before, old_lines)}
    accepted = covered(problems, read_accepted(after), Fingerprints(after))
    return [problem.printable() for problem in problems if problem.id not in old and problem not in accepted]
