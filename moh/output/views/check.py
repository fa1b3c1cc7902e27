"""The result of `moh check`, for people, for pull requests and for CI."""

from collections import Counter
from collections.abc import Iterator, Sequence

from moh.base.level import Level
from moh.base.text import counted, shorten
from moh.lint.accepted import Acceptance
from moh.lint.check import LintResult
from moh.lint.problem import CODES, Problem
from moh.output.formats.diagnostic import Diagnostic
from moh.output.formats.markdown import code, escape, table
from moh.output.formats.plain import Row
from moh.output.formats.report import CommandReport

_STYLES: dict[Level, str] = {"error": "bold red", "warning": "yellow", "note": "cyan"}
_MOST_REMINDERS = 10


def lint_report(result: LintResult, *, staged: bool, strict: bool) -> CommandReport:
    return CommandReport(
        command="check",
        rows=list(_rows(result, staged=staged, strict=strict)),
        document=result.to_json(),
        page=_markdown(result),
        diagnostics=_diagnostics(result),
        rules=CODES,
    )


def accepted_report(accepted: Sequence[Acceptance]) -> CommandReport:
    said = [f"Accepted {each.code} in {each.file}, until its line changes: {each.text}" for each in accepted]
    if any(each.code == "secret" for each in accepted):
        said.append("Agents are still given it redacted. Reword the line if they need all of it.")
    said.append(f"To share this, commit {', '.join(each.record for each in accepted)}")
    return CommandReport(
        command="check",
        rows=said,
        document={"accepted": [each.to_json() for each in accepted]},
        page=["## moh check", "", *(f"- {escape(line)}" for line in said)],
        diagnostics=[],
        rules=CODES,
    )


def _rows(result: LintResult, *, staged: bool, strict: bool) -> Iterator[Row]:
    """Lay out the problems for a person.

    A commit hears of the warnings and notes that concern it, and nothing at all if none do.
    """
    for file in result.fixed:
        yield [("fixed ", "green"), file, " (stage it again)" if staged else ""]
    older = [p for p in result.unrelated if p.level == "note" or not strict]
    left_out = set(older)
    shown = [problem for problem in result.problems if problem not in left_out]
    for problem in shown:
        place = f"{problem.file}:{problem.line}: "
        kind = f"{problem.level} [{problem.code}]"
        yield [(place, "bold"), (kind, _STYLES[problem.level]), (f" {problem.id}", "dim")]
        yield f"  {problem.message}"
    if shown:
        yield _tally(shown) + _older(older)
        if any(problem.code == "stale-fact" for problem in shown):
            yield [("To mend a stale fact: moh edit FACT, with --renamed to take a new name", "dim")]
        if any(problem.level == "error" for problem in shown):
            yield [("If one is a false alarm: moh check --accept ID", "dim")]
    elif not staged:
        yield [(_all_clear(result), "green")]
    if result.reminders:
        yield [("Memory says, of the files in this commit:", "bold")]
    for fact, _ in result.reminders[:_MOST_REMINDERS]:
        yield [f"  - {shorten(fact.text, 500)} ", (f"({', '.join(fact.paths)})", "dim")]
    if len(result.reminders) > _MOST_REMINDERS:
        yield f"  and {len(result.reminders) - _MOST_REMINDERS:,} more; see `moh recall --path FILE`"


def _markdown(result: LintResult) -> list[str]:
    if not result.problems:
        return ["## moh check", "", _all_clear(result)]
    rows = [
        (p.level, code(p.code), code(f"{p.file}:{p.line}"), escape(p.message), code(p.id))
        for p in result.problems
    ]
    return [
        "## moh check",
        "",
        _tally(result.problems),
        "",
        *table(("Level", "Code", "Where", "Problem", "ID"), rows),
    ]


def _diagnostics(result: LintResult) -> list[Diagnostic]:
    return [Diagnostic(p.code, p.level, p.message, p.file, p.line, p.id) for p in result.problems]


def _all_clear(result: LintResult) -> str:
    if not result.files:
        return "There is no memory to check."
    accepted = (
        f" {counted(result.accepted, 'problem is', 'problems are')} accepted." if result.accepted else ""
    )
    return f"No problems in {counted(result.files, 'file')}.{accepted}"


def _older(problems: Sequence[Problem]) -> str:
    levels = Counter(problem.level for problem in problems)
    counts = [counted(levels[level], f"older {level}") for level in _STYLES if level in levels]
    return f" `moh check` shows {' and '.join(counts)}." if counts else ""


def _tally(problems: Sequence[Problem]) -> str:
    levels = Counter(problem.level for problem in problems)
    fixable = sum(problem.fixable for problem in problems)
    notes = f", {counted(levels['note'], 'note')}" if levels["note"] else ""
    tally = f"{counted(levels['error'], 'error')}, {counted(levels['warning'], 'warning')}{notes}."
    return f"{tally} `moh check --fix` mends {fixable:,}." if fixable else tally
