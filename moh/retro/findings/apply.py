"""Acting on a finding: the edits that make a decision, and the commit that records it."""

import textwrap
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from typing import NamedTuple

from moh.base.edits import Edit, apply_edits, edited
from moh.base.errors import MohError, Refused, warn
from moh.base.files import decode, read_text
from moh.base.lock import locked
from moh.base.project import Project
from moh.base.targets.generated import generator_of
from moh.base.text import newline_of, one_line
from moh.enforce.rule import ENFORCED, EnforcedRule
from moh.git.checkout import on_default_branch
from moh.git.commit import commit_edits, finish_interrupted
from moh.git.repo import Git
from moh.memory.screening import refuse_secrets
from moh.retro.checks.registry import check_of
from moh.retro.findings.finding import AGENTS, STANDARDS, Finding, Proposal, stamp
from moh.retro.findings.instructions import add_rule
from moh.retro.findings.record import render

_PROSE = (".md", ".mdc", ".mdx", ".markdown", ".txt", "rules")
_POINTER = Proposal(AGENTS, f"Read `{STANDARDS}` before you write code, and follow it.")


class Decision(NamedTuple):
    finding: Finding
    """With its new status."""
    rules: tuple[Proposal, ...] = ()
    enforced: EnforcedRule | None = None
    """The enforced rule that it adds, in place of any line."""


class RuleEdit(NamedTuple):
    file: str
    before: str
    after: str


def proposals(project: Project, finding: Finding) -> tuple[Proposal, ...]:
    """The finding's line and, where that creates the coding standards, the pointer that agents follow."""
    if finding.proposal is None:
        return ()
    creates_standards = finding.proposal.file == STANDARDS and not project.path(STANDARDS).exists()
    needs_pointer = creates_standards and STANDARDS not in read_text(project.path(AGENTS))
    rules = (finding.proposal, _POINTER) if needs_pointer else (finding.proposal,)
    return tuple(_at_its_source(project, rule) for rule in rules)


def _at_its_source(project: Project, rule: Proposal) -> Proposal:
    """Send a rule for a generated file to the file that it is generated from, if that is known."""
    maker = generator_of(project.root, project.path(rule.file))
    return rule._replace(file=maker.source) if maker and maker.source else rule


def finish_decision(project: Project) -> str | None:
    """Commit a decision that a killed moh wrote and did not commit. Returns the commit's short ID."""
    with locked(project.lock_folder):
        return finish_interrupted(project)


def applying(project: Project, finding: Finding, now: datetime, line: str | None = None) -> Decision:
    """Make the decision to apply a finding.

    `line` takes the place of the proposed one.
    """
    if finding.status != "open":
        raise MohError(f"{finding.id} is {finding.status} already; `moh retro` lists the open findings")
    if finding.proposal is None:
        raise MohError(f"{finding.id} proposes no line to add; `moh retro show {finding.id}` says what to do")
    text = one_line(finding.proposal.line if line is None else line).removeprefix("- ")
    if not text or ("<!--" in text and "-->" not in text):
        raise Refused("the line is empty or opens a comment; give one line of plain text")
    refuse_secrets(text)
    applied = finding._replace(
        status="applied", date=stamp(now), proposal=finding.proposal._replace(line=text)
    )
    if not finding.proposal.file.startswith(f"{ENFORCED}/"):
        return Decision(applied, proposals(project, applied))
    if (rule := check_of(applied).enforced_rule(applied)) is None:
        raise Refused("that line cannot be enforced: it is too long, or asks for what the rule would stop")
    return Decision(applied._replace(proposal=Proposal(rule.file, rule.text), advice=""), enforced=rule)


def dismissing(finding: Finding, now: datetime, reason: str = "") -> Decision:
    if finding.status == "dismissed":
        raise MohError(f"{finding.id} is dismissed already; delete {finding.record} to undo that")
    refuse_secrets(reason)
    return Decision(finding._replace(status="dismissed", date=stamp(now), reason=one_line(reason)))


def preview(project: Project, decision: Decision) -> list[RuleEdit]:
    """What the rules would do to the files on disk."""
    return [
        RuleEdit(project.relative(path), read_text(path), decode(data or b"", path).text)
        for path, data in edited(_rule_edits(project, decision)).items()
    ]


def carry_out(
    project: Project, decision: Decision, *, commit: bool = True, branch: str | None = None
) -> str | None:
    """Write the rules and the finding's file. Returns the commit's short ID, if one was asked for."""
    edits = [*_rule_edits(project, decision), _record_edit(project, decision.finding)]
    with locked(project.lock_folder):
        made = None
        if commit:
            made = commit_edits(Git(project.root), edits, commit_message(decision), branch=branch)
        else:
            apply_edits(edits)
    proposal = decision.finding.proposal
    if proposal and decision.rules and (maker := generator_of(project.root, project.path(proposal.file))):
        warn(f"{proposal.file} is generated, so the rule went to {maker.source}; now run `{maker.command}`")
    return made


def save(project: Project, findings: Sequence[Finding], now: datetime) -> list[str]:
    """Write these findings' files, and name them."""
    with locked(project.lock_folder):
        apply_edits([_record_edit(project, finding._replace(date=stamp(now))) for finding in findings])
    return [finding.record for finding in findings]


def commit_message(decision: Decision) -> str:
    """Word the commit that records a decision.

    It has the Conventional Commits form, so that a repository which lints its messages accepts it.
    """
    finding = decision.finding
    verb = "apply" if finding.status == "applied" else "dismiss"
    paragraphs = [
        [f"Finding: {finding.summary} (confidence {finding.confidence:.2f})"],
        [f"Added to {rule.file}: {rule.line}" for rule in decision.rules],
        [f"Enforced in {decision.enforced.file}"] if decision.enforced else [],
        [f"Reason: {finding.reason}"] if finding.reason else [],
        ["Evidence:", *(f"- {item}" for item in finding.evidence)] if finding.evidence else [],
    ]
    wrap = partial(textwrap.fill, width=72, subsequent_indent="  ", break_on_hyphens=False)
    body = "\n\n".join("\n".join(wrap(one_line(line)) for line in lines) for lines in paragraphs if lines)
    return f"chore(retro): {verb} {finding.category} {finding.id}\n\n{body}\n"


def branch_to_offer(project: Project, finding: Finding) -> str | None:
    """Name a new branch for the commit, where one is called for.

    On a default branch that has a remote, a rule should go through a pull request.
    """
    git = Git(project.root)
    is_shared = bool(git.run("remote")) and on_default_branch(project)
    return f"retro/{finding.category}-{finding.id}" if is_shared or git.branch() is None else None


def hidden_from_claude(project: Project) -> bool:
    """Whether Claude Code would miss a rule in AGENTS.md.

    Claude Code reads AGENTS.md only where there is no CLAUDE.md, or where that imports it.
    """
    try:
        claude = project.path("CLAUDE.md")
        return claude.is_file() and claude != project.path(AGENTS) and AGENTS not in read_text(claude)
    except MohError:
        return False


def _rule_edits(project: Project, decision: Decision) -> list[Edit]:
    if enforced := decision.enforced:
        return [_edit(project, enforced.file, lambda _: enforced.content())]
    return [_edit(project, rule.file, partial(add_rule, rule=rule.line)) for rule in decision.rules]


def _record_edit(project: Project, finding: Finding) -> Edit:
    return _edit(project, finding.record, lambda old: render(finding).replace("\n", newline_of(old)))


def _edit(project: Project, name: str, change: Callable[[str], str]) -> Edit:
    """Make an edit to a file, which must hold prose.

    A link in a repository may not turn a rule into a line of a script or of git's own files.
    """
    path = project.path(name)
    if not path.name.lower().endswith(_PROSE) or ".git" in path.relative_to(project.root).parts:
        raise MohError(f"{name} links to {project.relative(path)}, which holds no prose; mend the link")
    return Edit(path, change)
