"""Going through findings in a terminal, one key at a time."""

from collections.abc import Sequence
from datetime import UTC, datetime

from moh.base.errors import Refused
from moh.base.project import Project
from moh.base.text import counted
from moh.cli.terminal import choose, edit_line, pick, say, show
from moh.output.views.retro import decision_rows, diff_rows, finding_rows
from moh.retro.findings import apply
from moh.retro.findings.finding import AGENTS, Finding


def review(project: Project, findings: Sequence[Finding]) -> None:
    left = len(findings)
    for number, finding in enumerate(findings, 1):
        show(finding_rows(finding, apply.proposals(project, finding)))
        say()
        key = _decide(project, finding, f"{number}/{len(findings)}")
        if key in "ad":  # Applied or dismissed.
            left -= 1
        say()
        if key == "q":
            break
    say(f"{counted(left, 'finding')} left open." if left else "No open findings.")


def carry_out(project: Project, decision: apply.Decision, *, commit: bool, branch: str | None = None) -> None:
    made = apply.carry_out(project, decision, commit=commit, branch=branch)
    show(decision_rows(decision, made, branch))
    if decision.rules and apply.hidden_from_claude(project):
        say(f"Claude Code reads CLAUDE.md instead of {AGENTS}; add the line `@{AGENTS}` to it.")


def _decide(project: Project, finding: Finding, position: str) -> str:
    actions = [*(["apply", "edit"] if finding.proposal else []), "dismiss", "skip", "quit"]
    while (key := pick(position, actions)) in "ae":
        assert finding.proposal
        line = edit_line("- ", finding.proposal.line) if key == "e" else None
        try:
            decision = apply.applying(project, finding, datetime.now(UTC), line)
        except Refused as refusal:
            say([(str(refusal), "red")])
            continue
        if _offer(project, decision):
            return "a"
        finding = finding._replace(proposal=decision.finding.proposal)
    if key == "d":
        carry_out(project, apply.dismissing(finding, datetime.now(UTC)), commit=not project.is_local)
    return key


def _offer(project: Project, decision: apply.Decision) -> bool:
    show(["", *diff_rows(apply.preview(project, decision)), ""])
    commit = not project.is_local
    branch = apply.branch_to_offer(project, decision.finding) if commit else None
    hint, keys = (" [y/n, or b for a new branch]", "ynb") if branch else (" [y/n]", "yn")
    key = choose([("Commit this?" if commit else "Write this?", "bold"), hint], keys)
    if key != "n":
        carry_out(project, decision, commit=commit, branch=branch if key == "b" else None)
    return key != "n"
