"""An instruction file that names a script or path which is gone, or that is too long to be read whole."""

from collections.abc import Iterable, Iterator, Sequence

from moh.base.errors import MohError, warn
from moh.base.text import counted
from moh.git.tree import Tree
from moh.instructions.files import AGENTS, instruction_files, is_borrowed
from moh.retro.checks.protocol import Check, CheckInput
from moh.retro.findings.finding import Finding
from moh.staleness.documents import stale_lines
from moh.staleness.facts import history_of
from moh.staleness.gone import StaleFinder, StaleReference
from moh.staleness.removals import NoHistory

CATEGORY = "stale-instruction"
CODEX_LIMIT = 32 * 1024


class StaleInstruction(Check):
    category = CATEGORY
    description = "An instruction file names something that is gone, or is too long to be read whole"
    stage = "files"

    def find(self, given: CheckInput) -> Iterable[Finding]:
        if given.tracked_only:
            return find(given.tree, given.records)
        return find(given.tree, given.records, StaleFinder(given.tree, history_of(given.project)))


def find(tree: Tree, records: Iterable[Finding], finder: StaleFinder | None = None) -> Iterator[Finding]:
    """Judge every instruction file. A `finder` with history finds more, and says what became of things."""
    finder = finder or StaleFinder(tree, NoHistory(tree.git.root))
    dismissed = _dismissed(records)
    for file, text in _own_instruction_files(tree):
        if file.endswith(AGENTS) and (size := len(text.encode(errors="replace"))) > CODEX_LIMIT:
            yield _too_long(file, text, size)
        missing = [
            (line, gone)
            for line, gone in stale_lines(finder, file, text)
            if (f"gone from {file}", gone.name) not in dismissed
        ]
        if missing:
            yield _gone(file, missing)


def _dismissed(records: Iterable[Finding]) -> set[tuple[str, str]]:
    """Each name that a dismissal covers, with the start of its finding's subject."""
    dismissed = set()
    for record in records:
        if record.category == CATEGORY and record.status == "dismissed":
            head, _, names = record.subject.partition(": ")
            dismissed |= {(head, name) for name in names.split()}
    return dismissed


def _own_instruction_files(tree: Tree) -> Iterator[tuple[str, str]]:
    """The project's instruction files with their texts, each once however many links lead to it."""
    names = [name for name in instruction_files(tree.paths) if not is_borrowed(name)]
    read: set[str] = set()
    for name in sorted(names, key=lambda name: not name.endswith(AGENTS)):
        try:
            if (target := tree.resolve(name)) not in read:
                read.add(target)
                yield name, tree.read(name) or ""
        except MohError as error:
            warn(f"{error} (skipped)")


def _confidence(gone: StaleReference) -> float:
    """How sure a report is. A path that history never had may be made by a build, or be a reader's own."""
    return 0.55 if gone.kind == "path" and not gone.is_in_history else 0.65


def _gone(file: str, missing: Sequence[tuple[int, StaleReference]]) -> Finding:
    first_line, first = missing[0]
    what = f"`{first.name}`, which is" if len(missing) == 1 else f"{len(missing)} scripts or paths that are"
    return Finding(
        CATEGORY,
        f"gone from {file}: {' '.join(sorted(gone.name for _, gone in missing))}",
        max(_confidence(gone) for _, gone in missing),
        f"{file} names {what} gone",
        tuple(f"{file}:{line}: {gone.reason}" for line, gone in missing),
        advice=f"Correct or remove {'that line' if len(missing) == 1 else 'those lines'}.",
        file=file,
        line=first_line,
    )


def _too_long(file: str, text: str, size: int) -> Finding:
    cut = text.encode(errors="replace")[:CODEX_LIMIT].count(b"\n") + 1
    return Finding(
        CATEGORY,
        f"too long {file}",
        0.60,
        f"{file} is too long to be read whole",
        (f"{file}:{cut}: Codex stops reading here, at 32 KiB of {counted(size, 'byte')}",),
        advice="Move the detail into files of its own, and leave a line that points to each.",
        file=file,
        line=cut,
    )
