"""Filing new/ into the topics and the index. The same input always gives the same bytes."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from moh.base.edits import Edit
from moh.base.errors import MohError, warn
from moh.base.files import read_text
from moh.base.progress import working
from moh.memory.fact import Fact
from moh.memory.filing import Filing, TopicEntry
from moh.memory.identity import ByMatchKey
from moh.memory.left_behind import record_indexed
from moh.memory.markdown.layout import MemoryFile
from moh.memory.markdown.line import format_line
from moh.memory.store import Store
from moh.memory.writing import write
from moh.secrets.detect import find_secrets
from moh.syntax.front_matter import front_matter
from moh.syntax.markdown import scan


class Tidied(NamedTuple):
    filed: Sequence[Fact]
    dropped: Sequence[Fact]
    """Lines that were already filed or archived, or index lines of facts that no longer stand."""
    commit: str | None = None

    def to_json(self) -> dict[str, object]:
        return {
            "filed": [fact.to_json() for fact in self.filed],
            "dropped": [fact.to_json() for fact in self.dropped],
            "commit": self.commit,
        }


def tidy(store: Store, *, dry_run: bool = False, commit: bool = False) -> Tidied:
    """File what is in new/, and drop the lines that no longer stand."""
    with store.writing():
        with working("Reading memory"):
            tidied, edits = _plan(store)
        if dry_run:
            return tidied
        if commit:  # git's hooks may need the terminal, so there is no bar.
            tidied = tidied._replace(commit=write(store, edits, "Tidy memory"))
        else:
            with working("Filing facts"):
                write(store, edits)
        record_indexed(store.project, tidied.filed)
        return tidied


def _plan(store: Store) -> tuple[Tidied, list[Edit]]:
    filing, lines = Filing(store), store.team_lines()
    unfiled = [line for line in lines if line.origin == "new"]
    new = sorted(_fileable(store, filing, unfiled), key=_oldest_first)
    filed = _worth_filing(new, lines)
    forgotten = [
        line for line in lines if line.status == "archived" and line.origin != "archive" and line.movable
    ]
    outdated = [line for line in lines if line.shadow == "echo" and line.status != "active" and line.movable]
    archived = {line.id for line in lines if line.origin == "archive"}
    successors = {fact.id: fact for fact in filed}
    entries = [_entry(filing, fact, fact) for fact in filed]
    for old in lines:  # A replaced fact that lives only in the index moves in beside its successor.
        if old.origin == "index" and old.replaced_by in successors and old.movable:
            entries.append(_entry(filing, old, successors[old.replaced_by]))
            outdated.append(old)
    edits = filing.into_archive((line for line in forgotten if line.id not in archived), None)
    edits += filing.into_topics(entries)
    edits += filing.removal(line for line in (*forgotten, *outdated) if line.origin != "new")
    edits += filing.into_index([_entry(filing, fact, fact) for fact in _unindexed(new, lines)])
    if new:
        edits += [*filing.scaffold(), *filing.removal(new)]
    kept = set(filed)
    dropped = dict.fromkeys([*(line for line in new if line not in kept), *forgotten, *outdated])
    return Tidied(filed, list(dropped)), edits


def _fileable(store: Store, filing: Filing, new: list[Fact]) -> list[Fact]:
    fileable = []
    for name, group in groupby(new, key=lambda line: line.file):
        facts = list(group)
        if not _holds_only_facts(read_text(store.path(name)), facts):
            warn(f"{name} holds more than plain facts, so it stays; move it beside the topics yourself")
        elif legacy := _too_narrow(filing, facts):
            warn(f"{name} stays, as {legacy.name} cannot hold its characters; save that file as UTF-8")
        else:
            fileable += facts
    return fileable


def _holds_only_facts(text: str, facts: Sequence[Fact]) -> bool:
    """Whether all of a file can move, and none of it depends on its order.

    That matters because a file is deleted once it is filed.
    """
    lines = scan(text)
    return (
        all(fact.movable and not fact.context and (fact.date or len(facts) == 1) for fact in facts)
        and all(line.kind in ("front", "blank", "text") for line in lines)
        and front_matter(lines).keys() <= {"type", "topic"}
        and not find_secrets(text)
    )


def _too_narrow(filing: Filing, facts: Sequence[Fact]) -> MemoryFile | None:
    """A file in a legacy encoding that one of these facts would have to enter."""
    for fact in facts:
        for file in (_topic(filing, fact), filing.index):
            if not filing.can_hold(file, format_line(fact.text, fact.note)):
                return file
    return None


def _oldest_first(fact: Fact) -> tuple[str, bool, str]:
    return fact.date or "", fact.status == "active", fact.id


def _unindexed(new: Sequence[Fact], lines: Sequence[Fact]) -> list[Fact]:
    """The standing facts that the index lacks. Of several with the same words, the first."""
    by_words = ByMatchKey(new)
    indexed = {fact for line in lines if line.origin == "index" for fact in by_words.matching(line.text)}
    missing = []
    for fact in new:
        if fact.status == "active" and fact not in indexed:
            indexed.update(by_words.matching(fact.text))
            missing.append(fact)
    return missing


def _worth_filing(new: Sequence[Fact], lines: Sequence[Fact]) -> list[Fact]:
    """The new facts that go into a topic.

    A further copy is dropped, unless it is the one that retires another fact.
    """
    kept = {line.id for line in lines if line.origin == "topic"}
    filed = []
    for fact in new:
        if fact.status != "archived" and fact.id not in kept and (not fact.shadow or fact.note.replaces):
            kept.add(fact.id)
            filed.append(fact)
    return filed


def _entry(filing: Filing, line: Fact, beside: Fact) -> TopicEntry:
    return TopicEntry(_topic(filing, beside), line.text, line.note, line.type)


def _topic(filing: Filing, fact: Fact) -> MemoryFile:
    try:
        return filing.topic(fact.topic)
    except MohError as error:
        raise MohError(f"{fact.file}: {error}") from None
