"""`moh check`: lint memory, notes and findings."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from moh.base.edits import Edit, apply_edits
from moh.base.errors import MohError, Refused, warn
from moh.base.project import Project
from moh.enforce.rule import ENFORCED
from moh.git.runner import GitRunner
from moh.git.tree import Tree
from moh.git.view import DiskView, View
from moh.lint.accepted import Acceptance, acceptance_of, covered, read_accepted
from moh.lint.additions import on_added_lines
from moh.lint.enforced import enforcement_problems
from moh.lint.false_alarms import ACCEPTED
from moh.lint.fingerprints import Fingerprints
from moh.lint.levels import failing_on
from moh.lint.problem import Problem
from moh.lint.relevance import Relevant, relevant_to
from moh.lint.settings import settings_of
from moh.lint.sources import is_gathered
from moh.lint.stale import older_stale_problems, stale_problems
from moh.lint.standing import staged_standing, standing_in
from moh.memory.fact import Fact
from moh.secrets.detect import redact


class LintResult(NamedTuple):
    files: int
    problems: list[Problem]
    fixed: list[str]
    reminders: list[Relevant]
    unrelated: frozenset[Problem] = frozenset()
    """The warnings and notes that have nothing to do with what is staged."""
    accepted: int = 0
    """How many more problems there are, which the team has accepted."""

    def passes(self, *, strict: bool) -> bool:
        failing = ("error", "warning") if strict else ("error",)
        return not any(problem.level in failing for problem in self.problems)

    def to_json(self) -> dict[str, object]:
        return {
            "problems": [problem.to_json() for problem in self.problems],
            "fixed": self.fixed,
            "reminders": [reminder.to_json() for reminder in self.reminders],
        }


class _Found(NamedTuple):
    files: int
    problems: list[Problem]
    facts: list[Fact]
    made_stale: set[tuple[str, int]]
    """The files and lines that are stale. Of an index, only those that it makes so are found."""


def lint_project(
    project: Project, *, staged: bool = False, fix: bool = False, thorough: bool = False
) -> LintResult:
    """Lint the working tree or what is staged, after repairing it if asked.

    Repairs are always made in the working tree, and staged by no one but the user.
    A commit's check spares itself the facts that were stale before, unless it is to be `thorough`.
    """
    fixed = []
    if fix:
        from moh.lint.fixing import repair  # A commit's check has no time to load what writes memory.

        fixed = repair(project)
    index = _staged(project) if staged else None
    view: View = index or DiskView(project.root)
    files, found, facts, made_stale = _find(project, view, index)
    if index and (thorough or "stale-fact" in settings_of(project).check_fail_on):
        found = sorted([*found, *older_stale_problems(project, facts, index, found)])
    problems, accepted = _as_reported(project, found, view, index)
    if index is None:
        return LintResult(files, problems, fixed, [], accepted=accepted)
    changed = index.git.fields("diff", "--cached", "--name-only", "--no-renames", "-z")
    touched = set(changed)
    unrelated = frozenset(
        p for p in problems if p.level != "error" and not _concerns(p, touched) and p[:2] not in made_stale
    )
    return LintResult(files, problems, fixed, _reminders(project, changed, facts), unrelated, accepted)


def accept(project: Project, ids: Sequence[str]) -> list[Acceptance]:
    """Record problems as false alarms. One that the working tree lacks is looked for in what is staged."""
    wanted = [id.strip().lower() for id in ids]
    chosen = _acceptances(project, wanted, None)
    if project.in_git and not chosen.keys() >= set(wanted):
        chosen = _acceptances(project, wanted, _staged(project)) | chosen
    if unknown := [id for id in wanted if id not in chosen]:
        raise Refused(f"no problem has the ID {redact(unknown[0])}; `moh check` shows them")
    accepted = list(dict.fromkeys(chosen[id] for id in wanted))
    apply_edits(Edit(project.path(each.record), partial(_recorded, each)) for each in accepted)
    return accepted


def _staged(project: Project) -> Tree:
    if not project.in_git:
        raise MohError(f"{project.root} is not in a git repository; run `git init` there, or pass -C DIR")
    index = Tree.staged(GitRunner(project.root))
    index.preload(path for path in index.paths if path.startswith((f"{ACCEPTED}/", f"{ENFORCED}/")))
    return index


def _acceptances(project: Project, ids: Sequence[str], index: Tree | None) -> dict[str, Acceptance]:
    view: View = index or DiskView(project.root)
    fingerprints = Fingerprints(view)
    problems = fingerprints.identified(_find(project, view, index).problems)
    return {problem.id: acceptance_of(problem, fingerprints) for problem in problems if problem.id in ids}


def _recorded(acceptance: Acceptance, old: str) -> str:
    return acceptance.content()


def _find(project: Project, view: View, index: Tree | None) -> _Found:
    """Every problem, accepted or not, in order."""
    files, problems, facts = staged_standing(project, index) if index else standing_in(project, view)
    problems += enforcement_problems(project.root, view, index)
    stale = stale_problems(project, facts, index)
    made_stale = {(problem.file, problem.line) for problem in stale}
    return _Found(files, sorted({*problems, *stale}), facts, made_stale)


def _reminders(project: Project, changed: Sequence[str], facts: Sequence[Fact]) -> list[Relevant]:
    relevant = relevant_to(changed, (fact for fact in facts if fact.paths))
    if not relevant:
        return []
    from moh.memory.store import Store  # Most commits touch no file that a fact is about.

    store = Store(project)
    return [reminder for reminder in relevant if store.is_for_me(reminder.fact)]


def _concerns(problem: Problem, files: set[str]) -> bool:
    """Whether a problem lies in one of these files. A disagreement lies in two."""
    has_two = problem.code == "possible-contradiction"
    return problem.file in files or (has_two and any(f" at {file}:" in problem.message for file in files))


def _as_reported(
    project: Project, found: Sequence[Problem], view: View, index: Tree | None
) -> tuple[list[Problem], int]:
    """The problems that stand, with their IDs and levels and safe to print, and how many are accepted."""
    fingerprints = Fingerprints(view)
    problems = list(fingerprints.identified(found))
    accepted = covered(problems, read_accepted(view), fingerprints)
    problems = [problem for problem in problems if problem not in accepted]
    if index and problems:
        for each in covered(problems, read_accepted(DiskView(project.root)), fingerprints).values():
            warn(f"{each.id} is accepted, but not in this commit; run `git add {each.record}`")
        problems = _failing_on_added_secrets(problems, fingerprints, index)
    problems = failing_on(settings_of(project).check_fail_on, problems)
    return [problem.printable() for problem in problems], len(accepted)


def _failing_on_added_secrets(
    problems: list[Problem], fingerprints: Fingerprints, index: Tree
) -> list[Problem]:
    """Make an error of a newly recognised form of secret, if this commit adds its line to memory."""
    noted = [p for p in problems if p.code == "secret" and p.level == "note" and is_gathered(p.file)]
    if not noted:
        return problems
    parents = [Tree.at(index.git, name) for name in ("HEAD", "MERGE_HEAD") if index.git.resolve(name)]
    added = set(on_added_lines(noted, fingerprints, parents))
    return [problem.at_level("error") if problem in added else problem for problem in problems]
