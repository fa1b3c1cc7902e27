"""The problems that enforced rules give: lines that break one, and files that enforce nothing."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from moh.enforce.changes import Violation, staged_violations
from moh.enforce.commands import wanted_by
from moh.enforce.folder import rules_in, rules_on_disk
from moh.git.tree import Tree
from moh.git.view import View
from moh.lint.problem import Problem, quoted
from moh.lint.rules import lint

_UNSAFE = ("secret", "invisible-character", "hidden-text")


def enforcement_problems(root: Path, view: View, index: Tree | None) -> Iterator[Problem]:
    """The problems of the rules' files and, given the index, of the lines that are staged."""
    rules, bad = rules_in(view)
    for file, fault in bad.items():
        yield Problem(file, fault.line, "unusable-rule", f"this file enforces nothing: {fault}")
    for rule in rules:
        found = lint(rule.file, view.read(view.real(rule.file)) or "", view.exists)
        yield from (problem for problem in found if problem.code in _UNSAFE)
        for run in rule.run:
            if wanted_by(run) is None:
                message = f"{quoted(run)} stops nothing, as it is not one plain command"
                yield Problem(rule.file, 1, "unusable-rule", message, subject=run)
    if index:
        # A rule holds from the moment that it is added, as it does for an agent.
        in_force = {rule.file: rule for rule in (*rules_on_disk(str(root)).rules, *rules)}
        violations = staged_violations(index.git, list(in_force.values()))
        yield from as_problems(each for each in violations if not each.is_allowed)


def as_problems(violations: Iterable[Violation]) -> Iterator[Problem]:
    for rule, file, line, text, _ in violations:
        message = f"{rule.text} (rule {rule.id} forbids `{text}`; `moh:allow` on the line makes an exception)"
        yield Problem(file, line, "broken-rule", message, subject=rule.id)
