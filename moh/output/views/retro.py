"""Retro findings for a terminal, a pull request and a CI job."""

from collections.abc import Iterable, Iterator, Sequence
from difflib import unified_diff

from moh.base.level import Level
from moh.base.text import bare_lines, counted
from moh.output.formats.diagnostic import Diagnostic
from moh.output.formats.markdown import code, escape
from moh.output.formats.plain import Row
from moh.output.formats.report import CommandReport
from moh.retro.checks.registry import CHECKS
from moh.retro.findings.apply import Decision, RuleEdit
from moh.retro.findings.finding import MINOR_BELOW, Finding, Proposal
from moh.retro.run import Gate, RetroRun

_DIFF_STYLES = {"+": "green", "-": "red", "@": "cyan"}


def retro_report(gate: Gate, rows: Iterable[Row], *, checking: bool) -> CommandReport:
    """Put findings into every shape. `rows` are what a person sees, and `checking` is `--check`."""
    return CommandReport(
        command="retro",
        rows=list(rows),
        document={"findings": [finding.to_json() for finding in gate.findings]},
        page=list(_markdown(gate, checking=checking)),
        diagnostics=_diagnostics(gate),
        rules={category: check.description for category, check in CHECKS.items()},
    )


def finding_rows(finding: Finding, rules: Sequence[Proposal] = ()) -> Iterator[Row]:
    """Lay out one finding with its evidence and proposal.

    `rules` are the lines that applying would add, where they are more than its own proposal.
    """
    heading = [(finding.id, "yellow"), (f"  {finding.category} {finding.confidence:.2f}", "bold")]
    if finding.status != "open":
        heading.append((f"  {finding.status} {finding.date[:10]}".rstrip(), "cyan"))
    yield heading
    yield f"  {finding.summary}"
    yield from ([(f"    {item}", "dim")] for item in finding.evidence)
    if finding.status == "dismissed":
        if finding.reason:
            yield f"  Reason: {finding.reason}"
        return
    for rule in rules or filter(None, [finding.proposal]):
        yield [f"  {rule.file}: ", (rule.line, "green")]
    if finding.advice and finding.status != "resolved":
        yield f"  {finding.advice}"


def list_rows(run: RetroRun, shown: Sequence[Finding]) -> Iterator[Row]:
    for finding in shown:
        yield from (*finding_rows(finding), "")
    if shown:
        count = counted(len(shown), "open finding")
        with_a_line = [finding.id for finding in shown if finding.proposal]
        if len(with_a_line) == len(shown):
            yield f"{count}. Next: `moh retro apply ID` or `moh retro dismiss ID`."
        elif with_a_line:
            yield f"{count}. Next: `moh retro apply {with_a_line[0]}` or `moh retro dismiss ID`."
        else:
            yield f"{count}. Next: fix the cause, or `moh retro dismiss ID`."
    else:
        yield "Nothing needs your attention." if run.waiting else "No open findings."
    yield from aside_rows(run, shown)


def aside_rows(run: RetroRun, shown: Sequence[Finding]) -> Iterator[Row]:
    """What is not listed, and still worth a line."""
    yield from _folded(len(run.waiting) - len(shown), "moh retro --all")
    for finding in run.unenforced:
        yield [(f"{finding.id} has its rule, but {finding.summary}. {finding.advice}", "dim")]
    if held := [finding.id for finding in run.held_back]:
        yield [(f"Under the bar that dismissals have raised: {', '.join(held)}.", "dim")]


def gate_rows(gate: Gate, *, show_all: bool) -> Iterator[Row]:
    shown = [finding for finding in gate.findings if show_all or not finding.is_minor or gate.fails(finding)]
    for finding in shown:
        yield from (*finding_rows(finding._replace(proposal=None)), "")
    yield from _folded(len(gate.findings) - len(shown), "moh retro --check --all")
    yield _verdict(gate)


def _folded(count: int, command: str) -> Iterator[Row]:
    if count:
        minor = f"{counted(count, 'minor finding')} (below {MINOR_BELOW:.2f})"
        yield [(f"{minor}; `{command}` shows {'it' if count == 1 else 'them'}.", "dim")]


def diff_rows(changes: Sequence[RuleEdit]) -> Iterator[Row]:
    for file, before, after in changes:
        old, new = bare_lines(before), bare_lines(after)
        yield from patch_rows(
            unified_diff(old, new, f"a/{file}" if before else "/dev/null", f"b/{file}", lineterm="")
        )


def patch_rows(lines: Iterable[str]) -> Iterator[Row]:
    for line in lines:
        yield [(line, "bold" if line.startswith(("--- ", "+++ ")) else _DIFF_STYLES.get(line[:1], ""))]


def decision_rows(decision: Decision, commit: str | None, branch: str | None) -> Iterator[Row]:
    finding = decision.finding
    for rule in decision.rules:
        yield f"{rule.file}: appended — existing text untouched"
    if decision.enforced:
        yield f"{decision.enforced.file}: enforced from now on"
    done = f"{finding.status.capitalize()} {finding.id}"
    if commit:
        yield [(done, "green"), f" in commit {commit}", f" on the new branch {branch}." if branch else "."]
    else:
        yield [(done, "green"), f" in {finding.record}, not committed."]
    if decision.rules and finding.advice:
        yield f"A rule alone enforces nothing. {finding.advice}"


def _diagnostics(gate: Gate) -> list[Diagnostic]:
    return [
        Diagnostic(
            finding.category,
            _level(gate, finding),
            "\n".join(filter(None, [_headline(finding), *finding.evidence, finding.advice])),
            finding.file or (finding.proposal and finding.proposal.file),
            finding.line,
            finding.id,
        )
        for finding in gate.findings
    ]


def _markdown(gate: Gate, *, checking: bool) -> Iterator[str]:
    count = counted(len(gate.findings), "open finding") if gate.findings else "No open findings"
    yield from ("## moh retro", "", _verdict(gate) if checking else f"{count}.")
    for finding in gate.findings:
        fails = " (fails the check)" if checking and gate.fails(finding) else ""
        yield from ("", f"### {finding.category} {finding.confidence:.2f}, {code(finding.id)}{fails}", "")
        yield from (escape(finding.summary), "")
        yield from (f"- {escape(item)}" for item in finding.evidence)
        if finding.proposal and not checking:
            yield from ("", f"For {code(finding.proposal.file)}: {escape(finding.proposal.line)}")
        if finding.advice:
            yield from ("", escape(finding.advice))


def _level(gate: Gate, finding: Finding) -> Level:
    if gate.fails(finding):
        return "error"
    return "note" if finding.is_minor else "warning"


def _headline(finding: Finding) -> str:
    return f"{finding.summary} ({finding.id}, confidence {finding.confidence:.2f})"


def _verdict(gate: Gate) -> str:
    if failing := sum(map(gate.fails, gate.findings)):
        count = counted(failing, "finding")
        return (
            f"Failed: {count} at {gate.fail_on:.2f} or above. Fix the cause, or run `moh retro dismiss ID`."
        )
    return f"Passed: no finding at {gate.fail_on:.2f} or above."
