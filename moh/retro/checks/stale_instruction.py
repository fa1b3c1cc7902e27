"""An instruction file that names something which is gone, or that is too long to be read whole."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import PurePosixPath

from moh.base.progress import working
from moh.base.text import counted, split_lines
from moh.git.unchanged import unless_unchanged
from moh.git.view import DiskView
from moh.guardrails.patch.diff import FilePatch, as_patch, raw_text
from moh.instructions.files import AGENTS, STANDARDS, InstructionFile
from moh.instructions.finder import find_instructions
from moh.lint.accepted import read_accepted
from moh.lint.stale import unaccepted
from moh.retro.checks.protocol import Check, CheckInput
from moh.retro.findings.finding import Finding
from moh.staleness.engine import StaleLine, stale_lines
from moh.staleness.gone import StaleReference
from moh.staleness.mentions import PATH_KINDS
from moh.staleness.renaming import mended

CATEGORY = "stale-instruction"
CODEX_LIMIT = 32 * 1024

# How a subject starts. Only the first two may fail `--check`.
_GONE, _TOO_LONG, _OUTDATED, _RATHER_LONG = "gone from", "too long", "outdated in", "rather long"
# The files that may fail `--check`. More are read, and this list stays as it is so that no build turns red.
_GATED_ANYWHERE = (AGENTS, "CLAUDE.md", "GEMINI.md")
_GATED_AT_THE_ROOT = (STANDARDS, ".claude/CLAUDE.md", ".cursorrules", ".github/copilot-instructions.md")
_UNGATED_FOLDER = re.compile(r"\..*|templates?|examples?|fixtures|testdata|samples|vendor|skills|openspec")


class StaleInstruction(Check):
    category = CATEGORY
    description = "An instruction file names something that is gone, or is too long to be read whole"
    stage = "files"

    def find(self, given: CheckInput) -> Iterable[Finding]:
        with working("Checking instructions"):
            if given.tracked_only:
                return list(self._find(given))
            return unless_unchanged(
                given.project,
                CATEGORY,
                lambda: [finding.redacted().to_json() for finding in self._find(given)],
                lambda stored: list(map(Finding.from_json, stored)),
                inputs=(sorted(_dismissed(given.records)), read_accepted(DiskView(given.project.root))),
            )

    def _find(self, given: CheckInput) -> Iterator[Finding]:
        files = given.once(_files)
        for file in files.values():
            name, text = _known_as(file), given.tree.read(file.name) or ""
            if name.endswith(AGENTS) and (size := len(text.encode(errors="replace"))) > CODEX_LIMIT:
                yield _too_long(name, text, size)
        dismissed = _dismissed(given.records)
        for real, lines in groupby(given.once(_stale), key=lambda stale: stale.file):
            name = _known_as(files[real])
            if missing := [stale for stale in lines if (name, stale.gone.name) not in dismissed]:
                finding = _gone(name, missing, is_checking=given.tracked_only)
                if self.patch(given, finding):
                    renames = f"`moh retro show {finding.id} --patch` prints the renames."
                    finding = finding._replace(advice=f"{finding.advice} {renames}")
                yield finding

    def can_fail(self, finding: Finding) -> bool:
        return finding.subject.startswith((_GONE, _TOO_LONG))

    def patch(self, given: CheckInput, finding: Finding) -> str | None:
        """The renames that git saw, made in the file."""
        file, names = given.tree.real(finding.file or ""), finding.subject.partition(": ")[2].split()
        old = raw_text(given.tree, file)
        lines = split_lines(old)
        for stale in given.once(_stale):
            if stale.file == file and stale.gone.name in names and not _may_be_another(stale.gone):
                for number in stale.lines:
                    lines[number - 1 : number] = [
                        mended(line, stale.gone) for line in lines[number - 1 : number]
                    ]
        new = "".join(lines)
        return as_patch(given.tree, FilePatch(file, new)) if new != old else None


def _files(given: CheckInput) -> dict[str, InstructionFile]:
    return {file.name: file for file in find_instructions(given.tree, checked=True)}


def _may_be_another(gone: StaleReference) -> bool:
    """Whether a file's bare name would become an unlike path. Many files may have had that name."""
    old, new = PurePosixPath(gone.name), PurePosixPath(gone.new_name or "")
    return gone.kind in PATH_KINDS and len(old.parts) == 1 < len(new.parts) and old.stem != new.stem


def _stale(given: CheckInput) -> list[StaleLine]:
    found = stale_lines(given.project, given.tree, files=given.once(_files).values())
    return unaccepted(found, given.tree if given.tracked_only else DiskView(given.project.root))


def _known_as(file: InstructionFile) -> str:
    """The name that a file's findings go by, of those that links and copies give it."""
    return min((file.name, *file.copies), key=lambda name: (not _is_gated(name), not name.endswith(AGENTS)))


def _is_gated(file: str) -> bool:
    *folders, name = file.split("/")
    is_gated_here = name in _GATED_ANYWHERE and not any(map(_UNGATED_FOLDER.fullmatch, folders))
    return is_gated_here or file in _GATED_AT_THE_ROOT


def _dismissed(records: Iterable[Finding]) -> set[tuple[str, str]]:
    """Each file and name that a dismissal covers."""
    dismissed = set()
    for record in records:
        if record.category == CATEGORY and record.status == "dismissed":
            head, _, names = record.subject.partition(": ")
            file = head.removeprefix(f"{_GONE} ").removeprefix(f"{_OUTDATED} ")
            dismissed |= {(file, name) for name in names.split()}
    return dismissed


def _confidence(stale: StaleLine, *, by_files_alone: bool) -> float:
    """How sure a report is. A path that history never had may be made by a build, or be a reader's own."""
    is_unexplained = by_files_alone or not stale.gone.is_in_history
    return 0.55 if stale.gone.kind in PATH_KINDS and is_unexplained else 0.65


def _gone(file: str, missing: Sequence[StaleLine], *, is_checking: bool) -> Finding:
    names = sorted({stale.gone.name for stale in missing})
    gated = [stale for stale in missing if stale.is_plain and _is_gated(file)]
    deciding = gated if is_checking and gated else missing
    what = f"`{names[0]}`, which is" if len(names) == 1 else f"{len(names)} things that are"
    return Finding(
        CATEGORY,
        f"{_GONE if gated else _OUTDATED} {file}: {' '.join(names)}",
        max(_confidence(stale, by_files_alone=deciding is gated) for stale in deciding),
        f"{file} names {what} gone",
        tuple(f"{file}:{stale.line}: {stale.reason}" for stale in missing),
        advice=f"Correct or remove {'that line' if len(missing) == 1 else 'those lines'}.",
        file=file,
        line=missing[0].line,
    )


def _too_long(file: str, text: str, size: int) -> Finding:
    cut = text.encode(errors="replace")[:CODEX_LIMIT].count(b"\n") + 1
    return Finding(
        CATEGORY,
        f"{_TOO_LONG if _is_gated(file) else _RATHER_LONG} {file}",
        0.60,
        f"{file} is too long to be read whole",
        (f"{file}:{cut}: Codex stops reading here, at 32 KiB of {counted(size, 'byte')}",),
        advice="Move the detail into files of its own, and leave a line that points to each.",
        file=file,
        line=cut,
    )
