"""`moh check` as the git hook and scripts call it, without loading Typer."""

from collections.abc import Collection

from moh.base.project import Project
from moh.lint.check import lint_project
from moh.output.formats.registry import DEFAULT, emit
from moh.output.views.check import lint_report


def run_quick_check(flags: Collection[str]) -> int:
    staged, strict = "--staged" in flags, "--strict" in flags
    result = lint_project(Project(), staged=staged, thorough=strict or "--json" in flags)
    emit("json" if "--json" in flags else DEFAULT, lint_report(result, staged=staged, strict=strict))
    return 0 if result.passes(strict=strict) else 1
