"""The one way to find stale lines, in facts, notes and instruction files alike."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from typing import NamedTuple

from moh.base.errors import MohError, warn
from moh.base.project import Project
from moh.base.state import read_state, write_state
from moh.base.text import counted, split_lines
from moh.git.runner import GitRunner, ask_git
from moh.git.tree import Tree
from moh.instructions.files import InstructionFile
from moh.instructions.finder import find_instructions, own_text
from moh.memory.fact import Fact
from moh.secrets.detect import redact
from moh.staleness.assertions import assertions
from moh.staleness.change import Change, words_in
from moh.staleness.dated import Asserted, DatedJudge, Groundwork
from moh.staleness.facts import depth_of, history_of
from moh.staleness.gone import StaleFinder, StaleReference
from moh.staleness.links import links
from moh.staleness.marks import keep_marks, mark_key
from moh.staleness.mentions import DATED_KINDS, Citation, Reference, mentions
from moh.staleness.readings import Assertion
from moh.staleness.removals import History
from moh.staleness.statements import Statement, statements

_CACHE_VERSION = 1
_MOST_PLACES_NAMED = 3


class StaleLine(NamedTuple):
    file: str
    line: int
    gone: StaleReference
    fact: Fact | None = None
    """None in an instruction file."""
    is_plain: bool = False
    """Whether it is of the few kinds that may fail a check. The others are notes."""
    again: tuple[int, ...] = ()
    """The further lines of its code block that name the same thing."""

    @property
    def reason(self) -> str:
        return self.gone.reason + (f" (and on {counted(len(self.again), 'more line')})" if self.again else "")

    def to_json(self) -> dict[str, object]:
        return {"file": self.file, "line": self.line, **self.gone.to_json(), "again": self.again}


class _Named(NamedTuple):
    """A mention, with the statement and the line that make it."""

    mention: Citation
    statement: Statement
    line: int
    fact: Fact | None = None

    @property
    def place(self) -> tuple[int, int]:
        return self.line, self.mention.start


class _Judged(NamedTuple):
    named: _Named
    gone: StaleReference
    is_plain: bool = False


def stale_lines(
    project: Project,
    tree: Tree,
    facts: Sequence[Fact] = (),
    *,
    files: Iterable[InstructionFile] | None = None,
) -> list[StaleLine]:
    """Judge facts, and all instruction files or these, against the working tree. Hooks learn the outcome."""
    texts = _instruction_texts(tree, files)
    named = [*_named_in_facts(tree, facts), *_named_in_files(texts)]
    finder = StaleFinder(tree, history_of(project))
    dated, doubted = _dated(project, tree, named)
    found = _once_each([*_undated(finder, tree, named), *dated])
    keep_marks(project, [*map(mark_key, facts), *texts], found)
    if depth_of(project) or _is_partial(tree.git):
        absent = [one for one in named if _is_absent(finder, one)]
        _say_what_is_unjudged([*absent, *doubted], found, "shallow" if depth_of(project) else "partial")
    return found


def made_stale(project: Project, tree: Tree, facts: Sequence[Fact], change: Change) -> list[StaleLine]:
    """The lines that a change makes false, and those that it adds and that are false from the start.

    Only a line that it adds, or that has a word which it takes away, is looked at.
    """
    if not change.statuses:
        return []
    texts = _instruction_texts(tree)
    added = change.added_lines([*texts, *{fact.file for fact in facts}])

    def is_at_risk(file: str, lines: range, text: str) -> bool:
        return not (added[file].isdisjoint(lines) and change.lost_words.isdisjoint(words_in(text)))

    facts = [
        f for f in facts if is_at_risk(f.file, range(f.line, f.end_line + 1), " ".join((f.text, *f.paths)))
    ]
    named = [
        one
        for one in (*_named_in_facts(tree, facts), *_named_in_files(texts))
        if is_at_risk(one.statement.file, range(one.line, one.line + 1), one.mention.reference.name)
    ]
    history = History(project.root, base=change.base) if change.base else history_of(project)
    finder = StaleFinder(tree, history, staged=not change.base)
    dated, _ = _dated(project, tree, named, since=change.base or "HEAD")
    return [
        stale
        for stale in _once_each([*_undated(finder, tree, named), *dated])
        if stale.line in added[stale.file] or (stale.gone.is_in_history and change.has(stale.gone.commit))
    ]


def _instruction_texts(tree: Tree, files: Iterable[InstructionFile] | None = None) -> dict[str, str]:
    found = find_instructions(tree, checked=True) if files is None else files
    return {file.name: own_text(tree.read(file.name) or "") for file in found}


def _named_in_facts(tree: Tree, facts: Iterable[Fact]) -> Iterator[_Named]:
    lines_of = cache(lambda file: split_lines(tree.read(file) or ""))
    for fact in facts:
        statement = Statement(fact.file, fact.line, fact.text, "fact")
        globs = (Citation(Reference("glob", glob), is_plain=True) for glob in fact.paths)
        for mention in (*mentions(fact.text), *globs, *assertions(fact.text)):
            lines = lines_of(fact.file)[fact.line - 1 : fact.end_line] if fact.end_line > fact.line else []
            below = next((n for n, line in enumerate(lines) if mention.reference.name in line), 0)
            yield _Named(mention, statement, fact.line + below, fact)


def _named_in_files(texts: dict[str, str]) -> Iterator[_Named]:
    for file, text in texts.items():
        for statement in statements(file, text):
            for mention in _mentions_in(statement):
                yield _Named(mention, statement, statement.line_at(mention.start))


def _mentions_in(statement: Statement) -> Iterator[Citation]:
    text = statement.text
    if statement.form == "entry":
        yield Citation(Reference("entry", text))
        return
    linked = list(links(text))
    yield from linked
    for mention in mentions(text):
        # A link's title often repeats the end of its target.
        if not any(link.reference.name.endswith(f"/{mention.reference.name}") for link in linked):
            yield mention
    yield from assertions(text, statement.context)


def _undated(finder: StaleFinder, tree: Tree, named: Iterable[_Named]) -> Iterator[_Judged]:
    """The paths and tasks that are gone. A fact may speak of plans, so only history counts against one."""
    gone_folder = None
    for one in named:
        reference, statement = one.mention.reference, one.statement
        if reference.kind in DATED_KINDS:
            continue
        if one.fact:
            if gone := finder.removed(reference):
                yield _Judged(one, gone, one.mention.is_plain)
            continue
        if reference.kind == "entry" and gone_folder and reference.name.startswith(gone_folder):
            continue
        gone, missing = finder.removed(reference, statement.file), finder.missing(reference, statement)
        if gone and _is_read_by_the_product(tree, gone):
            continue
        if gone or missing:
            is_plain = missing == "plain" and one.mention.is_plain and statement.form != "heading"
            yield _Judged(one, gone or StaleReference(*reference, is_in_history=False), is_plain)
            gone_folder = f"{reference.name.rstrip('/')}/" if reference.kind == "entry" else None


def _is_read_by_the_product(tree: Tree, gone: StaleReference) -> bool:
    """Whether the code quotes a bare name, as it does those of files that it looks for in users' folders."""
    if gone.kind != "path" or "/" in gone.name:
        return False
    quoted = [option for quote in "\"'" for option in ("-e", f"{quote}{gone.name}{quote}")]
    return ask_git(tree.git.root, "grep", "-qIF", *quoted, "--", ":!*.md", ":!*.mdc") is not None


def _dated(
    project: Project, tree: Tree, named: Iterable[_Named], since: str | None = None
) -> tuple[list[_Judged], list[_Named]]:
    """The lines that were true when written, or at `since`, and are not now; and all that are not now."""
    git = GitRunner(project.root)
    dated = [one for one in named if one.mention.reference.kind in DATED_KINDS]
    head = git.resolve("HEAD") if dated else None
    if head is None:
        return [], []
    written = cache(partial(_last_commit_of, git, head))
    lines = {}
    for one in dated:
        at = (head if since == "HEAD" else since) or (
            written(one.fact.date) if one.fact and one.fact.private else ""
        )
        assertion = Assertion(*one.mention.reference, one.mention.value)
        lines[Asserted(assertion, one.statement.file, one.line, one.statement.text, at)] = one
    path, depth = project.home / "cache" / "dated.json", depth_of(project) + "partial" * _is_partial(git)
    known = read_state(
        path, _CACHE_VERSION, lambda f: Groundwork.from_json(f) if f["depth"] == depth else None
    )
    judge = DatedJudge(tree, head, list(lines), known)
    verdicts = judge.verdicts()
    if judge.known != known:
        with suppress(MohError, OSError):
            project.private_folder("cache")
            write_state(path, _CACHE_VERSION, {"depth": depth, **judge.known._asdict()})
    return [_Judged(lines[line], gone) for line, gone in verdicts.items()], [
        lines[line] for line in judge.doubted
    ]


def _last_commit_of(git: GitRunner, head: str, day: str | None) -> str:
    """Date a private fact, which git knows nothing of."""
    before = [f"--before={day}T23:59:59"] if day else []
    return git.attempt("rev-list", "-1", "--first-parent", *before, head).output.decode().strip() or head


def _once_each(verdicts: Iterable[_Judged]) -> list[StaleLine]:
    """One report for a name in a code block or on a line, though it may be both a link and a path there."""
    kept: dict[tuple[str, int, str], StaleLine] = {}
    for (_, statement, line, fact), gone, is_plain in sorted(verdicts, key=lambda one: one.named.place):
        if _gives_away_a_secret(statement.text, gone):
            continue
        key = (statement.file, statement.block or line, gone.name)
        first = kept.get(key) or StaleLine(statement.file, line, gone, fact)
        again = sorted({*first.again, line} - {first.line})
        kept[key] = first._replace(is_plain=first.is_plain or is_plain, again=tuple(again))
    return sorted(kept.values(), key=lambda stale: stale[:2])


def _gives_away_a_secret(text: str, gone: StaleReference) -> bool:
    redacted = redact(text)
    return any(part in text and part not in redacted for part in (gone.name, gone.value))


def _is_partial(git: GitRunner) -> bool:
    return bool(
        ask_git(git.root, "config", "--get-regexp", r"^remote\..*\.promisor$|^extensions\.partialclone$")
    )


def _is_absent(finder: StaleFinder, one: _Named) -> bool:
    """Whether a line names, as code, a path or a task that is not there."""
    reference = one.mention.reference
    if reference.kind in DATED_KINDS or not ("/" in reference.name or "`" in one.statement.text):
        return False
    return not finder.may_be_there(reference, "" if one.fact else one.statement.file)


def _say_what_is_unjudged(doubted: Sequence[_Named], found: Sequence[StaleLine], clone: str) -> None:
    judged = {(stale.file, line) for stale in found for line in (stale.line, *stale.again)}
    places = sorted({(one.statement.file, one.line) for one in doubted} - judged)
    if not places:
        return
    listed = ", ".join(f"{file}:{line}" for file, line in places[:_MOST_PLACES_NAMED])
    more = ", …" if len(places) > _MOST_PLACES_NAMED else ""
    cure = "git fetch --unshallow" if clone == "shallow" else "git fetch --refetch --no-filter"
    warn(
        f"this clone is {clone}, so {counted(len(places), 'line')} that may be stale could not be judged "
        f"({listed}{more}); run `{cure}`"
    )
