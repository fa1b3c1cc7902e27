"""The one way to find stale lines, in facts, notes and instruction files alike."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from moh.base.errors import MohError
from moh.base.project import Project
from moh.base.state import read_state, write_state
from moh.base.text import counted
from moh.git.clone import depth_of, kind_of_clone
from moh.git.runner import GitRunner
from moh.git.tree import Tree
from moh.instructions.files import InstructionFile, instruction_files
from moh.memory.fact import Fact
from moh.secrets.detect import redact
from moh.staleness.change import Change
from moh.staleness.clones import warn_of_unjudged
from moh.staleness.dated import Asserted, DatedJudge, Groundwork
from moh.staleness.facts import history_of
from moh.staleness.gone import StaleFinder, StaleReference
from moh.staleness.marks import keep_marks, mark_key
from moh.staleness.mentions import DATED_KINDS
from moh.staleness.misnamed import misnamed
from moh.staleness.named import Judged, Named, instruction_texts, named_in, named_in_facts, statements_of
from moh.staleness.readings import Assertion
from moh.staleness.removals import History
from moh.staleness.undated import judge_undated

_CACHE_VERSION = 1


class StaleLine(NamedTuple):
    file: str
    line: int
    gone: StaleReference
    fact: Fact | None = None
    """None in an instruction file."""
    is_plain: bool = False
    """Whether it is of the few kinds that may fail a check. The others are notes."""
    again: int = 0
    """How many commands right below it name the same thing."""

    @property
    def lines(self) -> range:
        return range(self.line, self.line + self.again + 1)

    @property
    def reason(self) -> str:
        return self.gone.reason + (f" (and on {counted(self.again, 'line')} below)" if self.again else "")

    def to_json(self) -> dict[str, object]:
        return {"file": self.file, "line": self.line, **self.gone.to_json()}


def stale_lines(
    project: Project,
    tree: Tree,
    facts: Sequence[Fact] = (),
    *,
    files: Iterable[InstructionFile] | None = None,
) -> list[StaleLine]:
    """Judge facts, and all instruction files or these, against the working tree. Hooks learn the outcome."""
    texts = instruction_texts(tree, files)
    named = [*named_in_facts(tree, facts), *named_in(statements_of(texts))]
    finder = StaleFinder(tree, history_of(project))
    dated, doubted = _judge_dated(project, tree, named)
    found = _once_each([*judge_undated(finder, tree, named), *dated])
    keep_marks(project, [*map(mark_key, facts), *texts], found)
    if named and (clone := kind_of_clone(project)):
        unsure = {(one.statement.file, one.line) for one in named if _is_absent(finder, one, doubted)}
        warn_of_unjudged(unsure - {(stale.file, line) for stale in found for line in stale.lines}, clone)
    return found


def made_stale(project: Project, tree: Tree, facts: Sequence[Fact], change: Change) -> list[StaleLine]:
    """The lines that a change makes false, and those that it adds and that are false from the start.

    Only a line that it adds, or that has a word which it takes away, is looked at.
    """

    def is_at_risk(file: str, first: int, last: int, text: str) -> bool:
        return change.adds(file, range(first, last + 1)) or change.may_falsify(text)

    facts = [f for f in facts if is_at_risk(f.file, f.line, f.end_line, " ".join((f.text, *f.paths)))]
    tree.preload(instruction_files(tree.paths, checked=True))
    texts = instruction_texts(tree)
    texts = {
        file: text for file, text in texts.items() if file in change.statuses or change.may_falsify(text)
    }
    said = (s for s in statements_of(texts) if is_at_risk(s.file, s.line, s.line_at(len(s.text)), s.text))
    named = [
        one
        for one in (*named_in_facts(tree, facts), *named_in(said))
        if is_at_risk(one.statement.file, one.line, one.line, f"`{one.reference.name}`")
    ]
    history = History(project.root, base=change.base) if change.base else history_of(project)
    finder = StaleFinder(tree, history, staged=not change.base)
    dated, _ = _judge_dated(project, tree, named, since=change.base or "HEAD")
    return [
        stale
        for stale in _once_each([*judge_undated(finder, tree, named), *dated])
        if change.adds(stale.file, stale.lines)
        or (stale.gone.is_in_history and change.has(stale.gone.commit))
    ]


def _judge_dated(
    project: Project, tree: Tree, named: Iterable[Named], since: str = ""
) -> tuple[list[Judged], set[Named]]:
    """The lines that were true when written, or at `since`, and are not now; and all that are not now."""
    git = GitRunner(project.root)
    dated = [one for one in named if one.reference.kind in DATED_KINDS]
    head = git.resolve("HEAD") if dated else None
    if head is None:
        return [], set()

    @cache
    def last_commit_of(day: str | None) -> str:
        before = [f"--before={day}T23:59:59"] if day else []
        return git.attempt("rev-list", "-1", "--first-parent", *before, head).output.decode().strip() or head

    lines = {}
    for one in dated:
        written = head if since == "HEAD" else since
        if one.fact and one.fact.private:  # Git knows nothing of it, so its date has to do.
            written = last_commit_of(one.fact.date)
        assertion = Assertion(*one.reference, one.citation.value)
        lines[Asserted(assertion, one.statement.file, one.line, one.statement.text, written)] = one
    judge = _remembering_judge(project, tree, head, list(lines))
    judged = [Judged(lines[line], gone) for line, gone in judge.verdicts.items()]
    doubted = {lines[line] for line in judge.doubted}
    unexplained = doubted - {one.named for one in judged}
    return [*judged, *misnamed(dated, unexplained, judge.texts_with, tree.paths)], doubted


def _remembering_judge(project: Project, tree: Tree, head: str, lines: Sequence[Asserted]) -> DatedJudge:
    """Judge lines with the groundwork of earlier runs, and keep that for later ones."""
    if kind_of_clone(project) == "partial":  # What it lacks today may be there tomorrow.
        return DatedJudge(tree, head, lines, None)
    path, depth = project.home / "cache" / "dated.json", depth_of(project)
    known = read_state(
        path, _CACHE_VERSION, lambda f: Groundwork.from_json(f) if f["depth"] == depth else None
    )
    judge = DatedJudge(tree, head, lines, known)
    if judge.known != known:
        with suppress(MohError, OSError):
            project.private_folder("cache")
            write_state(path, _CACHE_VERSION, {"depth": depth, **judge.known._asdict()})
    return judge


def _once_each(verdicts: Iterable[Judged]) -> list[StaleLine]:
    """One report for a name on a line, where it may be both a link and a path, or in a run of commands."""
    found: list[StaleLine] = []
    latest: dict[tuple[str, str], int] = {}
    for (_, statement, line, fact), gone, is_plain in sorted(verdicts, key=_place):
        if _gives_away_a_secret(statement.text, gone):
            continue
        index = latest.get((statement.file, gone.name))
        if index is not None and line <= found[index].lines[-1] + (statement.form == "command"):
            first = found[index]
            found[index] = first._replace(is_plain=first.is_plain or is_plain, again=line - first.line)
        else:
            latest[statement.file, gone.name] = len(found)
            found.append(StaleLine(statement.file, line, gone, fact, is_plain))
    return found


def _place(judged: Judged) -> tuple[str, int, bool, int]:
    """Reports come in the order of the text. Of two for one name, that with a commit comes first."""
    named = judged.named
    is_guessed = named.reference.kind == "test"
    return named.statement.file, named.line, is_guessed, named.citation.start


def _gives_away_a_secret(text: str, gone: StaleReference) -> bool:
    redacted = redact(text)
    return any(part in text and part not in redacted for part in (gone.name, gone.value))


def _is_absent(finder: StaleFinder, one: Named, doubted: set[Named]) -> bool:
    """Whether a line writes as code something that is not there."""
    kind, name = one.reference
    if kind == "test" or not ("/" in name or "`" in one.statement.text or one.citation.value):
        return False
    return one in doubted if kind in DATED_KINDS else not finder.may_be_there(one.reference, one.read_from)
