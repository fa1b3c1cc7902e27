"""`moh check --staged` as the git hook calls it, without loading Typer."""

from moh.base.project import Project
from moh.lint.check import lint_project
from moh.output.formats.text import show
from moh.output.views.check import lint_report


def run_commit_check() -> int:
    result = lint_project(Project(), staged=True)
    show(lint_report(result, staged=True, strict=False).rows)
    return 0 if result.passes(strict=False) else 1
