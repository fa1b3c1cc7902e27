"""Saving a fact."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from moh.base.edits import Edit, edited
from moh.base.errors import MohError
from moh.base.files import decode
from moh.base.text import one_line, split_lines
from moh.language.classify import infer_topic, infer_type
from moh.language.dates import today
from moh.language.relate import relate
from moh.memory.catalog import Catalog
from moh.memory.fact import PERSONAL_TYPES, TYPES, USUAL_TOPICS, Fact, FactMeta, Replaces
from moh.memory.filing import Filing
from moh.memory.identity import fact_id
from moh.memory.markdown.layout import MAX_INDEX_LINES, MemoryFile, memory_file_in
from moh.memory.markdown.line import clean_glob, format_line, quote
from moh.memory.markdown.parse import parse_file
from moh.memory.related_pairs import leans_on_context
from moh.memory.screening import refuse_secrets, screen
from moh.memory.store import Store, find, stands_for_team
from moh.memory.writing import write

_CANDIDATES = 25
_SIMILAR_SHOWN = 3


class Saved(NamedTuple):
    action: str
    """`saved`, or `duplicate` with `fact` the one that already says so."""
    fact: Fact
    replaced: Sequence[Fact] = ()
    similar: Sequence[Fact] = ()
    warnings: Sequence[str] = ()
    commit: str | None = None

    def to_json(self) -> dict[str, object]:
        return {
            "action": self.action,
            "fact": self.fact.to_json(),
            "replaced": [fact.to_json() for fact in self.replaced],
            "similar": [fact.to_json() for fact in self.similar],
            "warnings": list(self.warnings),
            "commit": self.commit,
        }


class Draft(NamedTuple):
    """A fact that has passed screening, and has not met the others yet."""

    text: str
    type: str
    topic: str
    meta: FactMeta
    private: bool
    warnings: Sequence[str]


class _Standing(NamedTuple):
    """How a draft stands to what is already known."""

    meta: FactMeta
    repeat: Fact | None = None
    replaced: Sequence[Fact] = ()
    similar: Sequence[Fact] = ()
    is_indexed: bool = False
    """A copy already stands in a topic, and this line is saved only for what it replaces."""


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
    if commit and private:
        raise MohError("a private fact is never committed; leave out --commit or --private")
    new = draft(store, text, type=type, topic=topic, paths=paths, private=private, captured=captured)
    with store.writing():
        saved, edits = plan(store, new, replaces)
        message = f"Remember: {saved.fact.text}" if commit else None
        return saved._replace(commit=write(store, edits, message))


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
    text = one_line(text)
    for part in (text, topic or "", *paths):  # Folding the lines may have joined a secret.
        refuse_secrets(part)
    type = type or USUAL_TOPICS.get(topic or "") or infer_type(text)
    meta = FactMeta(
        date=today(),
        by=store.author if type in PERSONAL_TYPES and not private else None,
        paths=tuple(dict.fromkeys(map(clean_glob, paths))),
        captured=captured,
    )
    return Draft(text, type, topic or infer_topic(text, type), meta, private, warnings)


def plan(
    store: Store, new: Draft, replaces: Sequence[str] = (), *, supersede: bool = True
) -> tuple[Saved, list[Edit]]:
    """What saving would do, and the edits that do it. Without `supersede`, contradictions are only shown."""
    standing = store.query(lambda catalog: _compare(store, catalog, new, replaces, supersede))
    if standing.repeat:
        duplicate = Saved("duplicate", standing.repeat, standing.replaced)
        return duplicate, _private_retirements(store, new, standing)
    filing = Filing(store, private=new.private)
    topic, warnings = filing.topic(new.topic), list(new.warnings)
    line = format_line(new.text, standing.meta)
    fits = filing.can_hold(topic, line) and filing.can_hold(filing.index, new.text)
    if not new.private and (not fits or store.adds_files_only()):
        edits = [filing.unfiled(topic.topic, new.text, standing.meta, new.type)]
        file = memory_file_in(store.folder(private=False), f"new/{edits[0].path.name}")
    else:
        edits, file = _computed_once(_filed(filing, topic, new, standing)), topic
        warnings += _index_warning(store, filing.index, edits)
    fact = _read_back(file, edits, fact_id(new.text, standing.meta))
    edits += _private_retirements(store, new, standing)
    replaced = [old._replace(status="replaced", replaced_by=fact.id) for old in standing.replaced]
    return Saved("saved", fact, replaced, standing.similar, warnings), edits


def _computed_once(edits: Iterable[Edit]) -> list[Edit]:
    """The same edits, each keeping its result, so that checking a save and writing it share the work."""
    return [edit._replace(change=cache(edit.change)) for edit in edits]


def _private_retirements(store: Store, new: Draft, standing: _Standing) -> list[Edit]:
    """The edits that archive the private facts which a shared one replaces.

    A line in the repository cannot name a private fact, so that one is retired where it lives.
    """
    private = [old for old in standing.replaced if old.private and not new.private]
    if not private:
        return []
    from moh.memory.actions.forget import archiving

    return archiving(store, private, today())


def _compare(
    store: Store, catalog: Catalog, new: Draft, replaces: Sequence[str], supersede: bool
) -> _Standing:
    """Find what a draft repeats, replaces or resembles."""

    def stands(line: Fact) -> bool:
        return line.status == "active" or (not new.private and stands_for_team(catalog, line))

    def is_visible(line: Fact) -> bool:
        """Whether all who can read the new fact can read this line too."""
        return new.private or not line.private

    copies = catalog.copies(new.text, new.meta)
    named = dict.fromkeys(_replaceable(find(catalog, id), stands) for id in replaces)
    replaced = [old for old in named if old not in copies]
    lines = (line for line, _ in catalog.matches(new.text) if line.origin != "notes" and not line.shadow)
    related = _related(store, new, islice(filter(stands, lines), _CANDIDATES))
    repeats = [copy for copy in copies if stands(copy) and is_visible(copy)]
    repeats += [old for old, relation in related.items() if relation == "repeat"]
    if repeats and not any(map(is_visible, replaced)):
        return _Standing(new.meta, repeats[0], replaced)
    if supersede and not replaces:
        replaced = [old for old, relation in related.items() if relation == "conflict"]
    similar = [old for old in related if old not in replaced and old not in copies]
    again = 0
    for copy in filter(is_visible, copies):
        again = max(again, copy.note.again if stands(copy) else copy.note.again + 1)
    mentions = tuple(Replaces(old.id, quote(old.text)) for old in replaced if is_visible(old))
    meta = new.meta._replace(replaces=mentions, again=again)
    while any(not taken.text for taken in catalog.with_id(fact_id(new.text, meta))):  # Purged earlier today.
        meta = meta._replace(again=meta.again + 1)
    is_indexed = any(stands(c) and c.origin == "topic" and c.private == new.private for c in copies)
    return _Standing(meta, None, replaced, similar[:_SIMILAR_SHOWN], is_indexed)


def _replaceable(old: Fact, stands: Callable[[Fact], bool]) -> Fact:
    if old.status == "archived":
        raise MohError(f"{old.id} was already forgotten; leave out --replaces")
    if not stands(old):
        raise MohError(f"{old.id} was already replaced; to replace its successor, name {old.replaced_by}")
    return old


def _related(store: Store, new: Draft, candidates: Iterable[Fact]) -> dict[Fact, str]:
    related = {}
    for old in filter(store.is_for_me, candidates):
        relation: str = relate(old.text, new.text)
        # What only its owner knows is no repeat for the team.
        if relation != "unrelated" and not (relation == "repeat" and old.private and not new.private):
            related[old] = relation if _same_scope(old, new, relation) else "similar"
    return related


def _same_scope(old: Fact, new: Draft, relation: str) -> bool:
    """Whether two facts apply to the same files and people, so that their words can settle the relation."""
    if set(old.paths) != set(new.meta.paths):
        return False
    if relation != "conflict":
        return True
    overrules_the_team = new.type in PERSONAL_TYPES and old.type not in PERSONAL_TYPES and not new.private
    return not overrules_the_team and not leans_on_context(old)


def _filed(filing: Filing, topic: MemoryFile, new: Draft, standing: _Standing) -> list[Edit]:
    replaced = [old for old in standing.replaced if old.private == new.private]
    # A fact that lives only in the index would be lost with its line, so it moves to the topic.
    homeless = [old for old in replaced if old.file == filing.index.name and old.movable]
    edits = [filing.into_topic(topic, old.text, old.note, old.type) for old in homeless]
    edits.append(filing.into_topic(topic, new.text, standing.meta, new.type))
    edits += filing.out_of_index([old for old in replaced if old.origin != "new"])
    if not standing.is_indexed:
        edits.append(filing.into_index(topic, new.text, new.type))
    return edits + filing.scaffold()


def _index_warning(store: Store, index: MemoryFile, edits: list[Edit]) -> list[str]:
    path = store.path(index.name)
    length = len(split_lines(_text_after([edit for edit in edits if edit.path == path])))
    if length <= MAX_INDEX_LINES:
        return []
    return [f"Memory index is getting large ({length} lines). Review recommended."]


def _read_back(file: MemoryFile, edits: list[Edit], id: str) -> Fact:
    """The fact as a reader will find it. A save that could not be read is not made."""
    text = _text_after([edit for edit in edits if edit.path == edits[0].path])
    for fact in parse_file(file, text):
        if fact.id == id:
            return fact
    raise MohError(f"the fact would not be readable in {file.name}; choose another --topic")


def _text_after(edits: list[Edit]) -> str:
    return decode(edited(edits)[edits[0].path] or b"").text
