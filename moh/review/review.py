"""`moh review`: what the commits of a branch do to memory, rules and guardrails."""

from typing import NamedTuple

from moh.base.errors import warn
from moh.base.project import Project
from moh.git.repo import Git
from moh.git.tree import Tree
from moh.lint.accepted import Acceptance
from moh.lint.problem import Problem
from moh.lint.relevance import Relevant, relevant_to
from moh.lint.sources import gather
from moh.memory.fact import Fact
from moh.memory.left_behind import without_left_behind
from moh.memory.markdown.layout import MEMORY_FOLDERS
from moh.memory.markdown.parse import read_lines
from moh.retro.findings.finding import Finding
from moh.review.base import Base, find_base
from moh.review.contradictions import changes_instructions, new_contradictions
from moh.review.enforcement import Enforcement, review_enforcement
from moh.review.fact_changes import FactChanges, compare, standing
from moh.review.guardrail_changes import GuardrailChange, guardrail_changes
from moh.review.problem_changes import problem_changes
from moh.review.rule_changes import RuleChange, dismissals, rule_changes
from moh.review.stale_changes import Stale, stale_changes
from moh.staleness.engine import StaleLine


class Review(NamedTuple):
    base: Base
    facts: FactChanges
    stale: list[Stale]
    relevant: list[Relevant]
    rules: list[RuleChange]
    dismissed: list[Finding]
    guardrails: list[GuardrailChange]
    secrets: list[Problem]
    accepted: list[Acceptance]
    stale_instructions: list[StaleLine]
    contradictions: list[Problem]
    enforcement: Enforcement

    def to_json(self) -> dict[str, object]:
        return {
            "base": self.base._asdict(),
            "added": [fact.to_json() for fact in self.facts.added],
            "replaced": [pair.to_json() for pair in self.facts.replaced],
            "removed": [fact.to_json() for fact in self.facts.removed],
            "tidied": self.facts.tidied,
            "stale": [entry.to_json() for entry in self.stale],
            "stale_instructions": [line.to_json() for line in self.stale_instructions],
            "contradictions": [problem.to_json() for problem in self.contradictions],
            "relevant": [entry.to_json() for entry in self.relevant],
            "rules": [rule._asdict() for rule in self.rules],
            "dismissed": [finding.to_json() for finding in self.dismissed],
            "guardrails": [change._asdict() for change in self.guardrails],
            "secrets": [problem.to_json() for problem in self.secrets],
            "accepted": [acceptance.to_json() for acceptance in self.accepted],
            **self.enforcement.to_json(),
        }


def review_branch(project: Project, base_name: str | None = None) -> Review:
    git = Git(project.root)
    base = find_base(project, git, base_name)
    before, after = Tree.at_both(git, base.commit, "HEAD")
    changed = git.fields("diff-tree", "-r", "-z", "--name-only", base.commit, "HEAD")
    if git.has_work_tree and git.run("status", "--porcelain", "--", *MEMORY_FOLDERS):
        warn("memory has changes that are not committed; the review is of commits only")
    old_lines, new_lines = _memory(before, base.commit), _memory(after, "HEAD")
    facts = compare(old_lines, new_lines)
    live = list(standing(new_lines).values())
    stale, stale_instructions = stale_changes(project, after, live, base.commit)
    shown = {*facts.added, *(pair.new for pair in facts.replaced), *(entry.fact for entry in stale)}
    code = [file for file in changed if not file.startswith(".agents/")]
    secrets, accepted = problem_changes(before, after) if changed else ([], [])
    may_contradict = old_lines != new_lines or changes_instructions(after, changed)
    return Review(
        base,
        facts,
        stale,
        relevant_to(code, (fact for fact in live if fact not in shown), by_text=True),
        list(rule_changes(before, after, changed)),
        list(dismissals(before, after, changed)),
        guardrail_changes(project, before, after) if changed else [],
        secrets,
        accepted,
        stale_instructions,
        new_contradictions(before, old_lines, after, new_lines) if may_contradict else [],
        review_enforcement(base, before, after, changed),
    )


def _memory(tree: Tree, commit: str) -> list[Fact]:
    texts, problems = gather(tree)
    for problem in problems:
        warn(f"skipped {problem.file}: {problem.message}")
    return without_left_behind(read_lines(texts), tree.git.root, commit)
