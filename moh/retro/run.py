"""Running the checks on a project. This is where they meet git, the archive and the disk."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial
from typing import Literal, NamedTuple

from moh.base.config import repository_config
from moh.base.errors import MohError, Refused
from moh.base.files import read_text
from moh.base.llm import ask_model
from moh.base.project import Project
from moh.conversations.archive import Archive, archives
from moh.git.repo import Git
from moh.git.tree import Tree
from moh.guardrails.engine.tracer import trace
from moh.guardrails.patch.propose import patch
from moh.guardrails.report import Report
from moh.memory.store import Store
from moh.retro.checks import (
    coding_standard,
    ignored_memory,
    missing_guardrail,
    navigation,
    stale_instruction,
    tool_economy,
    wrong_command,
)
from moh.retro.evidence.bans import Ban, bans_in
from moh.retro.evidence.cache import catch_up
from moh.retro.evidence.observation import Reading
from moh.retro.evidence.same_rule import is_same
from moh.retro.findings import triage
from moh.retro.findings.finding import REPOSITORY_CATEGORIES, Finding
from moh.retro.findings.instructions import has_rule
from moh.retro.findings.local_state import LocalState, read_ledger, read_private, write_ledger, write_private
from moh.retro.findings.record import read_records
from moh.secrets.detect import redact
from moh.staleness.gone import StaleFinder
from moh.staleness.removals import History
from moh.syntax.markdown import scan

RECENT = 50
"""What none of this many conversations shows is resolved."""
SECOND_PASS_EVERY = 10

SecondPass = Literal["no", "if due", "now"]


class Gate(NamedTuple):
    """The answer of `moh retro --check`."""

    findings: list[Finding]
    fail_on: float

    def fails(self, finding: Finding) -> bool:
        return finding.confidence >= self.fail_on


def gate(project: Project) -> Gate | None:
    """From tracked files alone: no installed hook, history, conversation or personal setting has a say.

    None where moh.json turns retro off.
    """
    config = repository_config(read_text(project.path("moh.json")))
    if not config.retro_enabled:
        return None
    tree = Tree.working(Git(project.root))
    records = read_records(tree, untracked=False)
    report = trace(tree, tools=config.tools)
    found = [*missing_guardrail.find(report, records), *stale_instruction.find(tree, records)]
    present = {finding.id for finding in found}
    findings = triage.settle(list(map(_redacted, found)), records, LocalState())
    return Gate([f for f in findings if f.id in present and f.status != "dismissed"], config.fail_on)


class RetroRun:
    """Every finding as it stands on this machine now. It writes under `~/.moh` and nowhere else."""

    def __init__(self, project: Project, second_pass: SecondPass = "no") -> None:
        self.project = project
        self._tree = Tree.working(Git(project.root), untracked=True)
        self.records = read_records(self._tree, untracked=True)
        found = list(self._worth_proposing([*self._in_files(), *self._in_conversations(second_pass)]))
        before = read_ledger(project)
        if (ledger := triage.next_ledger(found, self.records, before)) != before:
            write_ledger(project, ledger)
        self.findings = triage.settle(found, self.records, before)
        self.waiting = list(ledger.waiting)

    @property
    def held_back(self) -> list[Finding]:
        """Open, but under a bar that dismissals have raised."""
        return [f for f in self.findings if f.status == "open" and f not in self.waiting]

    @property
    def unenforced(self) -> list[Finding]:
        """Guardrails that have their line in AGENTS.md, and still nothing to run them."""
        return [
            f for f in self.findings if f.status == "applied" and f.category == missing_guardrail.CATEGORY
        ]

    @property
    def unsaved(self) -> list[Finding]:
        """Those that are waiting and have no file yet, and those whose file gives another status."""
        recorded = {record.id: record.status for record in self.records}
        new = [finding for finding in self.waiting if finding.id not in recorded]
        return new + [f for f in self.findings if recorded.get(f.id, f.status) != f.status]

    def find(self, prefix: str, *, to_act: bool = True) -> Finding:
        """By any unique start of its ID. What fails `--check` can be acted on, though resolved here."""
        matches = _starting_with(prefix, self.findings)
        is_resolved = all(finding.status == "resolved" for finding in matches)
        if (not matches or (to_act and is_resolved)) and (checked := gate(self.project)):
            matches = _starting_with(prefix, checked.findings) or matches
        if not matches:
            raise MohError(f"no finding has the ID {prefix}; `moh retro` lists them")
        if len(matches) > 1:
            raise MohError(f"{len(matches)} findings start with {prefix}; give more of the ID")
        return matches[0]

    def patch(self, finding: Finding) -> str:
        """For `git apply`: the hook or CI job that would resolve a missing guardrail."""
        if finding.category != missing_guardrail.CATEGORY or finding.status == "resolved":
            raise Refused(f"{finding.id} has no patch; only a guardrail that is still missing has one")
        if not (text := patch(self._tree, self._report, *missing_guardrail.cure_of(finding))):
            raise Refused(
                f"{finding.id} has no patch, as no file says how to run the check; add a script for it"
            )
        return text

    @cached_property
    def readings(self) -> list[Reading]:
        return catch_up(self.project, self._archives, self._rules) if self._archives else []

    @cached_property
    def _archives(self) -> list[Archive]:
        return archives(self.project)

    @cached_property
    def _rules(self) -> dict[Ban, ignored_memory.WatchedRule]:
        return ignored_memory.rules_from(Store(self.project).facts(), self.records)

    @cached_property
    def _report(self) -> Report:
        return trace(self._tree, tools=self.project.config.tools, installed_hooks=True)

    def _in_files(self) -> Iterator[Finding]:
        history = History(
            self.project.root, cache=lambda: self.project.private_folder("retro") / "removals.json"
        )
        yield from missing_guardrail.find(self._report, self.records)
        yield from stale_instruction.find(self._tree, self.records, StaleFinder(self._tree, history))

    def _in_conversations(self, second_pass: SecondPass) -> Iterator[Finding]:
        if recent := self.readings[-RECENT:]:
            yield from tool_economy.find(recent)
            yield from wrong_command.find(recent)
            yield from ignored_memory.find(recent, self._rules)
            yield from self._second_pass(recent, second_pass)

    def _second_pass(self, recent: Sequence[Reading], wanted: SecondPass) -> list[Finding]:
        """Its findings stand until it runs again."""
        stored = read_private(self.project, "second-pass")
        try:
            findings = [Finding.from_json(finding) for finding in stored["findings"]]
            last_run_at = int(stored["conversations"])
        except (AttributeError, LookupError, TypeError, ValueError):
            findings, last_run_at = [], 0
        is_due = len(self._archives) >= last_run_at + SECOND_PASS_EVERY
        if wanted == "now" or (wanted == "if due" and is_due):
            ask = partial(ask_model, self.project.config)
            findings = [
                *(navigation.sharpened(finding, ask) for finding in navigation.find(recent)),
                *coding_standard.find(recent, [*self.records, *findings], ask),
            ]
            done = {"conversations": len(self._archives), "findings": [f.to_json() for f in findings]}
            write_private(self.project, "second-pass", done)
        return findings

    def _worth_proposing(self, found: Sequence[Finding]) -> Iterator[Finding]:
        """No proposal repeats what its file says, and no pointer leads nowhere."""
        applied = {record.id for record in self.records if record.status == "applied"}
        for finding in map(_redacted, found):
            rule = finding.proposal
            is_said = rule is not None and _is_said(finding, rule.line, self._text_of(rule.file))
            leads_nowhere = finding.category == navigation.CATEGORY and finding.subject not in self._tree
            if finding.category in REPOSITORY_CATEGORIES:  # Saying it has not mended the repository.
                yield finding._replace(proposal=None) if is_said else finding
            elif finding.id in applied or not (is_said or leads_nowhere):
                yield finding

    def _text_of(self, name: str) -> str:
        with suppress(MohError, OSError):
            return read_text(self.project.path(name))
        return ""


def _starting_with(prefix: str, findings: Sequence[Finding]) -> list[Finding]:
    return [finding for finding in findings if prefix and finding.id.startswith(prefix.lower())]


def _is_said(finding: Finding, rule: str, text: str) -> bool:
    """In these words or, where the check can tell, in others."""
    lines = [line.text.lstrip("-*+ ") for line in scan(text) if line.kind == "text"]
    if finding.category == navigation.CATEGORY:
        return finding.subject in text
    if finding.category == coding_standard.CATEGORY:
        return any(is_same(line, rule) for line in lines)
    if finding.category == missing_guardrail.CATEGORY:
        commands = set(re.findall(r"`[^`]+`", rule))
        if any("commit" in line and all(command in line for command in commands) for line in lines):
            return True
    banned = set(bans_in(rule))
    return has_rule(text, rule) or any(banned.intersection(bans_in(line)) for line in lines)


def _redacted(finding: Finding) -> Finding:
    proposal = finding.proposal and finding.proposal._replace(line=redact(finding.proposal.line))
    evidence = tuple(map(redact, finding.evidence))
    return finding._replace(summary=redact(finding.summary), evidence=evidence, proposal=proposal)
