"""The result of `moh check`, for people, for pull requests and for CI."""

from collections.abc import Iterator, Sequence

from moh.base.text import counted, shorten
from moh.lint.check import LintResult
from moh.lint.problem import Problem
from moh.output.formats.diagnostic import Diagnostic
from moh.output.formats.markdown import code, escape, table
from moh.output.formats.plain import Row

_STYLES = {"error": "bold red", "warning": "yellow"}
_MOST_REMINDERS = 10


def checkup_rows(checkup: LintResult, *, staged: bool, strict: bool) -> Iterator[Row]:
    """A commit hears of warnings that concern it, and nothing at all if none do."""
    for file in checkup.fixed:
        yield [("fixed ", "green"), file, " (stage it again)" if staged else ""]
    shown = [problem for problem in checkup.problems if strict or problem not in checkup.unrelated]
    for problem in shown:
        place = f"{problem.file}:{problem.line}: "
        yield [(place, "bold"), (f"{problem.level} [{problem.code}]", _STYLES[problem.level])]
        yield f"  {problem.message}"
    if shown:
        older = len(checkup.problems) - len(shown)
        yield _tally(shown) + (f" `moh check` shows {counted(older, 'older warning')}." if older else "")
    elif not staged:
        yield [(_all_clear(checkup), "green")]
    if checkup.reminders:
        yield [("Memory says, of the files in this commit:", "bold")]
    for fact, _ in checkup.reminders[:_MOST_REMINDERS]:
        yield [f"  - {shorten(fact.text, 500)} ", (f"({', '.join(fact.paths)})", "dim")]
    if len(checkup.reminders) > _MOST_REMINDERS:
        yield f"  and {len(checkup.reminders) - _MOST_REMINDERS:,} more; see `moh recall --path FILE`"


def checkup_markdown(checkup: LintResult) -> list[str]:
    if not checkup.problems:
        return ["## moh check", "", _all_clear(checkup)]
    rows = [(p.level, code(p.code), code(f"{p.file}:{p.line}"), escape(p.message)) for p in checkup.problems]
    return [
        "## moh check",
        "",
        _tally(checkup.problems),
        "",
        *table(("Level", "Code", "Where", "Problem"), rows),
    ]


def checkup_diagnostics(checkup: LintResult) -> list[Diagnostic]:
    return [Diagnostic(p.code, p.level, p.message, p.file, p.line) for p in checkup.problems]


def _all_clear(checkup: LintResult) -> str:
    return (
        f"No problems in {counted(checkup.files, 'file')}."
        if checkup.files
        else "There is no memory to check."
    )


def _tally(problems: Sequence[Problem]) -> str:
    errors = sum(problem.level == "error" for problem in problems)
    fixable = sum(problem.fixable for problem in problems)
    tally = f"{counted(errors, 'error')}, {counted(len(problems) - errors, 'warning')}."
    return f"{tally} `moh check --fix` mends {fixable:,}." if fixable else tally
