"""Saving facts."""

from collections.abc import Iterable, Sequence
from functools import cache, partial
from pathlib import Path

from moh.base.edits import Edit, edited
from moh.base.errors import MohError
from moh.base.files import decode
from moh.base.hints import NamedTuple
from moh.base.text import one_line, split_lines
from moh.language.classify import infer_topic, infer_type
from moh.language.dates import today
from moh.memory.comparison import Draft, Standing, compare
from moh.memory.fact import PERSONAL_TYPES, TYPES, USUAL_TOPICS, Fact, FactMeta
from moh.memory.filing import Filing, TopicEntry
from moh.memory.identity import fact_id
from moh.memory.known import Known
from moh.memory.left_behind import record_indexed
from moh.memory.markdown.layout import MAX_INDEX_LINES, MemoryFile, memory_file_in
from moh.memory.markdown.line import clean_glob, format_line
from moh.memory.markdown.parse import parse_file
from moh.memory.screening import refuse_secrets, screen, untracked_file_warnings
from moh.memory.store import Store
from moh.memory.writing import write

__all__ = ["Draft", "Saved", "Saves", "carry_out", "draft", "plan_all", "remember", "remember_all"]


class Saved(NamedTuple):
    action: str
    """`saved`, or `duplicate` with `fact` the one that already says so."""
    fact: Fact
    replaced: Sequence[Fact] = ()
    similar: Sequence[Fact] = ()
    warnings: Sequence[str] = ()
    commit: str | None = None
    contradicts: Sequence[Fact] = ()
    """The facts and instructions that still stand, and probably disagree with it."""

    def to_json(self) -> dict[str, object]:
        return {
            "action": self.action,
            "fact": self.fact.to_json(),
            "replaced": [fact.to_json() for fact in self.replaced],
            "similar": [fact.to_json() for fact in self.similar],
            "contradicts": [fact.to_json() for fact in self.contradicts],
            "warnings": list(self.warnings),
            "commit": self.commit,
        }


class Saves(NamedTuple):
    """What saving some drafts would do to each, and the edits that do it."""

    saves: list[Saved]
    edits: list[Edit]


def remember(
    store: Store,
    text: str,
    *,
    type: str | None = None,
    topic: str | None = None,
    paths: Sequence[str] = (),
    replaces: Sequence[str] = (),
    private: bool = False,
    captured: bool = False,
    commit: bool = False,
) -> Saved:
    """Screen a fact, compare it with what is known, and save it unless it is a repeat."""
    private = private or (store.project.is_local and not commit)
    if commit and private:
        raise MohError("a private fact is never committed; leave out --commit or --private")
    new = draft(store, text, type=type, topic=topic, paths=paths, private=private, captured=captured)
    new = new._replace(replaces=replaces, inherits_paths=bool(replaces) and not paths)
    with store.writing():
        planned = plan_all(store, [new])
        return carry_out(store, planned, f"Remember: {planned.saves[0].fact.text}" if commit else None)[0]


def remember_all(store: Store, drafts: Sequence[Draft], *, supersede: bool = True) -> list[Saved]:
    """Save many drafts as if one by one, with one read and one write."""
    with store.writing():
        return carry_out(store, plan_all(store, drafts, supersede=supersede))


def carry_out(store: Store, planned: Saves, commit_message: str | None = None) -> list[Saved]:
    """Write planned saves, and with a message commit them."""
    commit = write(store, planned.edits, commit_message)
    filed = (
        saved.fact for saved in planned.saves if saved.action == "saved" and saved.fact.origin == "topic"
    )
    record_indexed(store.project, filed)
    return [saved._replace(commit=commit) for saved in planned.saves]


def draft(
    store: Store,
    text: str,
    *,
    type: str | None = None,
    topic: str | None = None,
    paths: Sequence[str] = (),
    private: bool = False,
    captured: bool = False,
) -> Draft:
    """Screen a text, and fill in the type, topic and author that were not given."""
    if type is not None and type not in TYPES:
        raise MohError(f"the type must be one of {', '.join(TYPES)}")
    warnings = screen(text, store.project.root)
    folded = one_line(text)
    # Folding the lines may have joined a secret.
    for part in filter(None, (folded if folded != text else "", topic, *paths)):
        refuse_secrets(part)
    type = type or USUAL_TOPICS.get(topic or "") or infer_type(folded)
    meta = FactMeta(
        date=today(),
        by=store.author if type in PERSONAL_TYPES and not private else None,
        paths=tuple(dict.fromkeys(map(clean_glob, paths))),
        captured=captured,
    )
    return Draft(folded, type, topic or infer_topic(folded, type), meta, private, warnings)


def plan_all(store: Store, drafts: Sequence[Draft], *, supersede: bool = True) -> Saves:
    """Plan each save in the light of those before it. Without `supersede`, contradictions are only shown."""
    known = partial(Known, facts_to_save=len(drafts), is_global=store.is_global)
    batch = store.query(lambda catalog: _Batch(store, known(catalog), drafts, supersede), near=None)
    edits = _computed_once(batch.edits())
    contents = edited(edits)
    written = {
        fact.id: fact for file, path in batch.files.items() for fact in _facts_in(file, contents[path])
    }
    moving = (
        {} if store.is_global else untracked_file_warnings([new.text for new in drafts], store.project.root)
    )
    crowded = _index_warnings(batch.indexes(), contents)

    def as_written(fact: Fact) -> Fact:
        """A planned fact as a reader will find it. A save that could not be read is not made."""
        if fact.line:
            return fact
        if fact.id not in written:
            raise MohError(f"the fact would not be readable in {fact.file}; choose another --topic")
        return written[fact.id]._replace(status=fact.status, replaced_by=fact.replaced_by)

    saves = []
    for new, standing, fact in batch.steps:
        saved = Saved("duplicate", as_written(fact), [as_written(old) for old in standing.replaced])
        if not standing.repeat:
            warnings = [
                *new.warnings,
                *moving.get(new.text, ()),
                *(crowded if fact.origin == "topic" else ()),
            ]
            saved = saved._replace(
                action="saved",
                replaced=[old._replace(status="replaced", replaced_by=fact.id) for old in saved.replaced],
                similar=[as_written(old) for old in standing.similar],
                contradicts=[as_written(old) for old in standing.contradicted],
                warnings=warnings,
            )
        saves.append(saved)
    return Saves(saves, edits)


class _PlannedSave(NamedTuple):
    new: Draft
    standing: Standing
    fact: Fact
    """The one that it repeats, or else itself, with no line number yet."""


class _Batch:
    """Drafts, each compared with what is known and given its file."""

    def __init__(self, store: Store, known: Known, drafts: Sequence[Draft], supersede: bool) -> None:
        self.steps: list[_PlannedSave] = []
        self.files: dict[MemoryFile, Path] = {}
        self._store = store
        self._filings = {private: Filing(store, private=private) for private in {d.private for d in drafts}}
        self._adds_files_only = cache(store.adds_files_only)
        self._unfiled: dict[object, list[TopicEntry]] = {}
        for new in drafts:
            standing = compare(known, new, store.is_for_me, supersede=supersede)
            self.steps.append(
                _PlannedSave(new, standing, standing.repeat or self._placed(new, standing.meta))
            )
            if not standing.repeat:
                known.add(self.steps[-1].fact, standing.replaced)

    def edits(self) -> list[Edit]:
        edits = [self._filings[False].unfiled(entries) for entries in self._unfiled.values()]
        for edit in edits:
            self.files[memory_file_in(self._store.folder(private=False), f"new/{edit.path.name}")] = edit.path
        for private, filing in self._filings.items():
            own = [step for step in self.steps if step.new.private == private and not step.standing.repeat]
            edits += _filed(filing, [step for step in own if step.fact.origin == "topic"])
        return edits + self._private_retirements()

    def indexes(self) -> list[Path]:
        return [self._store.path(filing.index.name) for filing in self._filings.values()]

    def _placed(self, new: Draft, meta: FactMeta) -> Fact:
        filing = self._filings[new.private]
        file = topic = filing.topic(new.topic)
        fits = filing.can_hold(topic, format_line(new.text, meta)) and filing.can_hold(filing.index, new.text)
        if not new.private and (not fits or self._adds_files_only()):
            key = topic if new.stays_together else len(self.steps)
            self._unfiled.setdefault(key, []).append(TopicEntry(topic, new.text, meta, new.type))
            file = topic._replace(origin="new")  # Its file is named once all that it holds is known.
        elif file not in self.files:
            self.files[file] = self._store.path(file.name)
        return Fact(
            fact_id(new.text, meta), new.text, "", new.type, topic.topic, new.private, file.name, 0, 0,
            file.origin, True, meta, is_global=file.is_global,
        )  # fmt: skip

    def _private_retirements(self) -> list[Edit]:
        """The edits that archive the private facts which a shared one replaces.

        A line in the repository cannot name a private fact, so that one is retired where it lives.
        """
        shared = (step for step in self.steps if not step.new.private)
        private = [old for step in shared for old in step.standing.replaced if old.private]
        if not private:
            return []
        from moh.memory.actions.forget import archiving

        return archiving(self._store, private, today())


def _filed(filing: Filing, steps: Sequence[_PlannedSave]) -> list[Edit]:
    """The edits that put facts into their topics and the index."""
    if not steps:
        return []
    entries, retired = [], []
    unindexed: dict[str, TopicEntry] = {}
    for new, standing, fact in steps:
        topic = filing.topic(new.topic)
        for old in standing.replaced:
            if old.private != new.private or old.origin == "new":
                continue
            # A fact that lives only in the index would be lost with its line, so it moves to the topic.
            if old.file == filing.index.name and old.movable:
                entries.append(TopicEntry(topic, old.text, old.note, old.type))
            if unindexed.pop(old.id, None) is None:
                retired.append(old)
        entries.append(TopicEntry(topic, new.text, standing.meta, new.type))
        if not (standing.is_indexed or fact.is_global):  # No client reads an index of those.
            unindexed[fact.id] = entries[-1]
    return [
        *filing.into_topics(entries),
        *filing.out_of_index(retired),
        *filing.into_index(list(unindexed.values())),
        *filing.scaffold(),
    ]


def _computed_once(edits: Iterable[Edit]) -> list[Edit]:
    """The same edits, each keeping its result, so that checking a save and writing it share the work."""
    return [edit._replace(change=cache(edit.change)) for edit in edits]


def _facts_in(file: MemoryFile, content: bytes | None) -> list[Fact]:
    return parse_file(file, decode(content or b"").text)


def _index_warnings(indexes: Iterable[Path], contents: dict[Path, bytes | None]) -> list[str]:
    lengths = (len(split_lines(decode(contents.get(index) or b"").text)) for index in indexes)
    return [
        f"Memory index is getting large ({length} lines). Review recommended."
        for length in lengths
        if length > MAX_INDEX_LINES
    ]
