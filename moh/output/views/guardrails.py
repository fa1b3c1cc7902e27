"""The table of checks against hook and CI, and the chains behind it."""

from collections.abc import Iterator

from moh.base.text import one_line
from moh.guardrails.report import Column, Guardrail, Report
from moh.output.formats.plain import HANG, Row, Span

_MARKS: dict[bool | None, tuple[str, str]] = {
    True: ("✓", "green"),
    False: ("✗", "red"),
    None: ("?", "yellow"),
}
_PLACES: dict[Column, str] = {"defined": "defined", "hook": "hook", "ci": "CI"}


def report_rows(report: Report) -> Iterator[Row]:
    yield [(f"{'':11}{'defined':9}{'hook':6}{'CI':4}command", "dim")]
    for kind, check in report.checks.items():
        yield _table_row(kind, check)
    for kind, check in report.checks.items():
        if check.evidence:
            yield ""
            yield [(kind, "bold")]
            yield from _chain_rows(check)
    if any(None in (check.defined, check.hook, check.ci) for check in report.checks.values()):
        yield ""
        yield [("? means that the files cannot tell.", "dim")]
    if any(each.defined and each.ci is False and each.hook is not None for each in report.checks.values()):
        yield ""
        yield "`moh retro` lists the gaps, each with a patch."


def _table_row(kind: str, check: Guardrail) -> Row:
    if check.defined is False:
        return [(f"{kind:11}-", "dim")]
    cells: list[Span] = [(f"{kind:11}", "bold")]
    for answer, width in ((check.defined, 9), (check.hook, 6), (check.ci, 4 if check.command else 1)):
        mark, style = _MARKS[answer]
        cells.append((mark.ljust(width), style))
    return [*cells, HANG, one_line(check.command or "")]


def _chain_rows(check: Guardrail) -> Iterator[Row]:
    """Show the steps that lead to a check.

    Where a hook or CI runs the check, its chain shows the definition too.
    """
    enforced = check.hook or check.ci
    for place, title in _PLACES.items():
        chains = check.chains(place)
        for chain in chains[: 0 if enforced else 1] if place == "defined" else chains:
            note = [(f" ({one_line(chain.note)})", "dim")] if chain.note else []
            yield [f"  {title:>7} ", _MARKS[chain.holds], "  ", HANG, one_line(chain.route), *note]
