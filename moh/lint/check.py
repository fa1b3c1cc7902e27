"""`moh check`: lint memory, notes and findings."""

from collections.abc import Mapping, Sequence
from functools import cache, partial
from typing import NamedTuple

from moh.base.edits import Edit, apply_edits
from moh.base.errors import Refused, warn
from moh.base.project import Project
from moh.git.repo import Git
from moh.git.tree import Tree
from moh.git.view import DiskView, View
from moh.lint.accepted import Acceptance, acceptance_of, covered, read_accepted
from moh.lint.additions import on_added_lines
from moh.lint.enforced import enforcement_problems
from moh.lint.fingerprints import Fingerprints
from moh.lint.levels import failing_on
from moh.lint.problem import Problem
from moh.lint.relations import left_behind_problems, relation_problems
from moh.lint.relevance import Relevant, relevant_to
from moh.lint.repairs import repaired
from moh.lint.rules import lint
from moh.lint.sources import gather
from moh.lint.stale import stale_problems
from moh.memory.fact import Fact
from moh.memory.filing import Filing
from moh.memory.instructed import read_instructions
from moh.memory.left_behind import left_behind
from moh.memory.markdown.parse import read_lines
from moh.memory.store import Store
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
    texts: dict[str, str]
    problems: list[Problem]
    facts: list[Fact]
    made_stale: set[tuple[str, int]]
    """The files and lines that are stale. Of an index, only those that it makes so are found."""


def lint_project(project: Project, *, staged: bool = False, fix: bool = False) -> LintResult:
    """Lint the working tree or what is staged, after repairing it if asked.

    Repairs are always made in the working tree, and staged by no one but the user.
    """
    fixed = _repair(project) if fix else []
    index = Tree.staged(Git(project.root)) if staged else None
    view: View = index or DiskView(project.root)
    texts, found, facts, made_stale = _find(project, view, index)
    problems, accepted = _as_reported(project, found, view, index)
    if index is None:
        return LintResult(len(texts), problems, fixed, [], accepted=accepted)
    changed = index.git.fields("diff", "--cached", "--name-only", "--no-renames", "-z")
    own = [fact for fact in facts if fact.paths and Store(project).is_for_me(fact)]
    touched = set(changed)
    unrelated = frozenset(
        p for p in problems if p.level != "error" and not _concerns(p, touched) and p[:2] not in made_stale
    )
    return LintResult(len(texts), problems, fixed, relevant_to(changed, own), unrelated, accepted)


def accept(project: Project, ids: Sequence[str]) -> list[Acceptance]:
    """Record problems as false alarms. One that the working tree lacks is looked for in what is staged."""
    wanted = [id.strip().lower() for id in ids]
    chosen = _acceptances(project, wanted, None)
    if project.in_git and not chosen.keys() >= set(wanted):
        chosen = _acceptances(project, wanted, Tree.staged(Git(project.root))) | chosen
    if unknown := [id for id in wanted if id not in chosen]:
        raise Refused(f"no problem has the ID {redact(unknown[0])}; `moh check` shows them")
    accepted = list(dict.fromkeys(chosen[id] for id in wanted))
    apply_edits(Edit(project.path(each.record), partial(_recorded, each)) for each in accepted)
    return accepted


def file_problems(texts: Mapping[str, str], view: View) -> list[Problem]:
    """The problems that each file has by itself."""
    exists = cache(view.exists)
    return [problem for file, text in texts.items() for problem in lint(file, text, exists)]


def _concerns(problem: Problem, files: set[str]) -> bool:
    """Whether a problem lies in one of these files. A disagreement lies in two."""
    has_two = problem.code == "possible-contradiction"
    return problem.file in files or (has_two and any(f" at {file}:" in problem.message for file in files))


def _acceptances(project: Project, ids: Sequence[str], index: Tree | None) -> dict[str, Acceptance]:
    view: View = index or DiskView(project.root)
    fingerprints = Fingerprints(view)
    problems = fingerprints.identified(_find(project, view, index).problems)
    return {problem.id: acceptance_of(problem, fingerprints) for problem in problems if problem.id in ids}


def _recorded(acceptance: Acceptance, old: str) -> str:
    return acceptance.content()


def _find(project: Project, view: View, index: Tree | None) -> _Found:
    """Every problem, accepted or not, in order."""
    texts, problems = gather(view)
    problems += file_problems(texts, view)
    problems += enforcement_problems(project.root, view, index)
    lines = read_lines(texts)
    left = set(left_behind(lines, project.root))
    problems += left_behind_problems(left)
    lines = [line for line in lines if line not in left]
    instructions = read_instructions(view) if project.config.instructions else []
    mendable = {(problem.file, problem.line) for problem in problems if problem.code == "merge-leftover"}
    problems += [p for p in relation_problems(lines, instructions) if (p.file, p.line) not in mendable]
    facts = [line for line in lines if line.status == "active" and not line.shadow]
    stale = stale_problems(project, facts, index)
    made_stale = {(problem.file, problem.line) for problem in stale}
    return _Found(texts, sorted({*problems, *stale}), facts, made_stale)


def _repair(project: Project) -> list[str]:
    with (store := Store(project)).writing():
        texts = gather(DiskView(project.root)).texts
        damaged = [file for file, text in texts.items() if repaired(file, text) != text]
        left = [line for line in left_behind(read_lines(texts), project.root) if line.movable]
        repairs = [Edit(project.path(file), partial(repaired, file)) for file in damaged]
        apply_edits([*Filing(store).removal(left), *repairs])
    return list(dict.fromkeys([*damaged, *(line.file for line in left)]))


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
    problems = failing_on(project.config.check_fail_on, problems)
    return [problem.printable() for problem in problems], len(accepted)


def _failing_on_added_secrets(
    problems: list[Problem], fingerprints: Fingerprints, index: Tree
) -> list[Problem]:
    """Make an error of a newly recognised form of secret, if this commit adds its line."""
    noted = [problem for problem in problems if problem.code == "secret" and problem.level == "note"]
    if not noted:
        return problems
    parents = [Tree.at(index.git, name) for name in ("HEAD", "MERGE_HEAD") if index.git.resolve(name)]
    added = set(on_added_lines(noted, fingerprints, parents))
    return [problem.at_level("error") if problem in added else problem for problem in problems]
