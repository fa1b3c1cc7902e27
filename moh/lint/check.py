"""`moh check`: lint memory, notes and findings."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from moh.base.edits import Edit, apply_edits
from moh.base.errors import warn
from moh.base.project import Project
from moh.base.text import one_line
from moh.git.repo import Git
from moh.git.tree import Tree
from moh.git.view import DiskView, View
from moh.lint.fingerprints import Fingerprints
from moh.lint.levels import failing_on
from moh.lint.problem import Problem, quoted
from moh.lint.relations import relation_problems
from moh.lint.relevance import Relevant, relevant_to
from moh.lint.repairs import repaired
from moh.lint.rules import lint
from moh.lint.sources import gather, lines_of
from moh.memory.fact import Fact
from moh.memory.store import Store
from moh.secrets.detect import redact
from moh.staleness.facts import history_of
from moh.staleness.gone import StaleFinder


class LintResult(NamedTuple):
    files: int
    problems: list[Problem]
    fixed: list[str]
    reminders: list[Relevant]
    unrelated: frozenset[Problem] = frozenset()
    """The warnings and notes that have nothing to do with what is staged."""

    def passes(self, *, strict: bool) -> bool:
        failing = ("error", "warning") if strict else ("error",)
        return not any(problem.level in failing for problem in self.problems)

    def to_json(self) -> dict[str, object]:
        return {
            "problems": [problem.to_json() for problem in self.problems],
            "fixed": self.fixed,
            "reminders": [reminder.to_json() for reminder in self.reminders],
        }


def lint_project(project: Project, *, staged: bool = False, fix: bool = False) -> LintResult:
    """Lint the working tree or what is staged, after repairing it if asked.

    Repairs are always made in the working tree, and staged by no one but the user.
    """
    fixed = _repair(project) if fix else []
    index = Tree.staged(Git(project.root)) if staged else None
    view: View = index or DiskView(project.root)
    texts, problems = gather(view)
    exists = cache(view.exists)
    problems += [problem for file, text in texts.items() for problem in lint(file, text, exists)]
    lines = lines_of(texts)
    mendable = {(problem.file, problem.line) for problem in problems if problem.code == "merge-leftover"}
    problems += [p for p in relation_problems(lines) if (p.file, p.line) not in mendable]
    facts = [line for line in lines if line.status == "active" and not line.shadow]
    stale = dict(_stale(project, facts, index)) if project.in_git and facts else {}
    found = sorted({*problems, *stale})
    problems = _as_reported(found, Fingerprints(view), project)
    if index is None:
        return LintResult(len(texts), problems, fixed, [])
    changed = index.git.fields("diff", "--cached", "--name-only", "--no-renames", "-z")
    own = [fact for fact in facts if fact.paths and Store(project).is_for_me(fact)]
    touched = set(changed)
    made_stale = {(problem.file, problem.line) for problem, is_new in stale.items() if is_new}
    unrelated = frozenset(
        p for p in problems if p.level != "error" and p.file not in touched and p[:2] not in made_stale
    )
    return LintResult(len(texts), problems, fixed, relevant_to(changed, own), unrelated)


def _stale(project: Project, facts: Sequence[Fact], index: Tree | None) -> Iterator[tuple[Problem, bool]]:
    """Each problem, and whether an uncommitted change is its cause."""
    tree = index or Tree.working(Git(project.root), untracked=True)
    if index is None and tree.git.run("rev-parse", "--is-shallow-repository") == "true":
        warn("this clone is shallow, so stale facts may be missed; run `git fetch --unshallow`")
    finder = StaleFinder(tree, history_of(project), staged=index is not None)
    for fact in facts:
        for gone in finder.named_in(fact.text, fact.paths):
            what = "the note" if fact.origin == "notes" else f"fact {fact.id}"
            problem = Problem(
                fact.file, fact.line, "stale-fact", f"{what} {quoted(fact.text)}: {gone.reason}"
            )
            yield problem._replace(end_line=fact.end_line), gone.commit is None


def _repair(project: Project) -> list[str]:
    with Store(project).writing():
        texts = gather(DiskView(project.root)).texts
        damaged = [file for file, text in texts.items() if repaired(file, text) != text]
        apply_edits(Edit(project.path(file), partial(repaired, file)) for file in damaged)
    return damaged


def _as_reported(found: Sequence[Problem], fingerprints: Fingerprints, project: Project) -> list[Problem]:
    """The problems with their IDs and the project's levels, safe to print."""
    return failing_on(project.config.check_fail_on, map(_safe, fingerprints.identified(found)))


def _safe(problem: Problem) -> Problem:
    return problem._replace(file=redact(problem.file), message=redact(one_line(problem.message)))
