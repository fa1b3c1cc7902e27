"""Running the checks on a project. This is where they meet git, the archive and the disk."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Literal, NamedTuple

from moh.base.config import repository_config
from moh.base.errors import MohError, Refused
from moh.base.files import read_text
from moh.base.project import Project
from moh.conversations.archive import archives
from moh.git.repo import Git
from moh.git.tree import Tree
from moh.retro.checks.protocol import CheckInput, Stage
from moh.retro.checks.registry import CHECKS, check_of, checks_at, is_about_files
from moh.retro.evidence.cache import catch_up
from moh.retro.evidence.observation import Reading
from moh.retro.findings import triage
from moh.retro.findings.finding import Finding
from moh.retro.findings.local_state import (
    LocalState,
    read_local_state,
    read_private,
    write_local_state,
    write_private,
)
from moh.retro.findings.record import read_records

RECENT = 50
"""What none of this many conversations shows is resolved."""
SECOND_PASS_EVERY = 10

SecondPass = Literal["no", "if due", "now"]


class Gate(NamedTuple):
    """The answer of `moh retro --check`."""

    findings: list[Finding]
    fail_on: float

    def fails(self, finding: Finding) -> bool:
        return finding.confidence >= self.fail_on and check_of(finding).can_fail(finding)


class RetroRun(NamedTuple):
    """Every finding as it stands on this machine, after `run_checks`."""

    given: CheckInput
    findings: list[Finding]
    waiting: list[Finding]
    """The open findings that are sure enough to be listed."""
    readings: list[Reading]
    """Of all the conversations that the cache keeps, oldest first."""

    @property
    def project(self) -> Project:
        return self.given.project

    @property
    def records(self) -> Sequence[Finding]:
        return self.given.records

    @property
    def held_back(self) -> list[Finding]:
        """The open findings under a bar that dismissals have raised."""
        return [f for f in self.findings if f.status == "open" and f not in self.waiting]

    @property
    def unenforced(self) -> list[Finding]:
        """The findings that have their rule, though the repository is as it was."""
        return [f for f in self.findings if f.status == "applied" and is_about_files(f)]

    @property
    def unsaved(self) -> list[Finding]:
        """The findings that are waiting and have no file yet, and those whose file gives another status."""
        recorded = {record.id: record.status for record in self.records}
        new = [finding for finding in self.waiting if finding.id not in recorded]
        return new + [f for f in self.findings if recorded.get(f.id, f.status) != f.status]

    def find(self, prefix: str, *, to_act: bool = True) -> Finding:
        """Look a finding up by any unique start of its ID.

        What fails `--check` can be acted on, even where it is resolved on this machine.
        """
        matches = _starting_with(prefix, self.findings)
        is_resolved = all(finding.status == "resolved" for finding in matches)
        needs_gate = not matches or (to_act and is_resolved)
        if needs_gate and (checked := gate(self.project)):
            matches = _starting_with(prefix, checked.findings) or matches
        if not matches:
            raise MohError(f"no finding has the ID {prefix}; `moh retro` lists them")
        if len(matches) > 1:
            raise MohError(f"{len(matches)} findings start with {prefix}; give more of the ID")
        return matches[0]

    def patch(self, finding: Finding) -> str:
        """Give the patch that would resolve a finding, for `git apply`."""
        if finding.status != "resolved" and (text := check_of(finding).patch(self.given, finding)):
            return text
        raise Refused(f"{finding.id} has no patch; only a missing guardrail or a rename has one")


def run_checks(project: Project, second_pass: SecondPass = "no") -> RetroRun:
    """Run every check, and keep the outcome for the next run. It writes under `~/.moh` and nowhere else."""
    tree = Tree.working(Git(project.root), untracked=True)
    given = CheckInput(project, project.config, tree, read_records(tree, untracked=True))
    found = _find(given, "files")
    archived = archives(project)
    readings = catch_up(given, archived) if archived else []
    if readings:
        given = replace(given, readings=readings[-RECENT:])
        found += _find(given, "conversations")
        found += _second_pass(given, second_pass, len(archived))
    found = list(_worth_proposing(given, map(Finding.redacted, found)))
    before = read_local_state(project)
    after = triage.next_state(found, given.records, before)
    if after != before:
        write_local_state(project, after)
    return RetroRun(given, triage.settle(found, given.records, before), list(after.waiting), readings)


def gate(project: Project) -> Gate | None:
    """Run the checks of files for CI. None where moh.json turns retro off.

    Tracked files alone decide what fails: no installed hook, history, conversation or personal setting.
    """
    config = repository_config(read_text(project.path("moh.json")))
    if not config.retro_enabled:
        return None
    tree = Tree.working(Git(project.root))
    given = CheckInput(project, config, tree, read_records(tree, untracked=False), tracked_only=True)
    found = [finding.redacted() for finding in _find(given, "files")]
    present = {finding.id for finding in found}
    findings = triage.settle(found, given.records, LocalState())
    return Gate([f for f in findings if f.id in present and f.status != "dismissed"], config.fail_on)


def _find(given: CheckInput, stage: Stage) -> list[Finding]:
    return [finding for check in checks_at(stage) for finding in check.find(given)]


def _second_pass(given: CheckInput, wanted: SecondPass, conversations: int) -> list[Finding]:
    """Run the second pass if it is wanted. Otherwise its last findings stand."""
    stored = read_private(given.project, "second-pass")
    try:
        earlier = [Finding.from_json(finding) for finding in stored["findings"]]
        last_run_at = int(stored["conversations"])
    except (AttributeError, LookupError, TypeError, ValueError):
        earlier, last_run_at = [], 0
    is_due = conversations >= last_run_at + SECOND_PASS_EVERY
    if wanted == "no" or (wanted == "if due" and not is_due):
        # Another version of moh, with other checks, may have written them.
        return [finding for finding in earlier if finding.category in CHECKS]
    findings = _find(replace(given, earlier=earlier), "second pass")
    done = {"conversations": conversations, "findings": [finding.to_json() for finding in findings]}
    write_private(given.project, "second-pass", done)
    return findings


def _worth_proposing(given: CheckInput, found: Iterable[Finding]) -> Iterator[Finding]:
    """Leave out the proposals that their file says already, and the findings that are out of date."""
    applied = {record.id for record in given.records if record.status == "applied"}
    for finding in found:
        is_said = _is_said(given.project, finding)
        if is_about_files(finding):  # Saying it has not mended the repository.
            yield finding._replace(proposal=None) if is_said else finding
        elif finding.id in applied or not (is_said or check_of(finding).is_outdated(finding, given.tree)):
            yield finding


def _is_said(project: Project, finding: Finding) -> bool:
    if finding.proposal is None:
        return False
    text = ""
    with suppress(MohError, OSError):
        text = read_text(project.path(finding.proposal.file))
    return check_of(finding).is_said(finding, finding.proposal.line, text)


def _starting_with(prefix: str, findings: Sequence[Finding]) -> list[Finding]:
    return [finding for finding in findings if prefix and finding.id.startswith(prefix.lower())]
