"""The edits by which facts enter, move between and leave memory's files."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial

from moh.base.digest import sha256
from moh.base.edits import Edit
from moh.base.files import Decoded, decode, read_bytes
from moh.base.hints import NamedTuple
from moh.language.dates import today
from moh.memory.fact import USUAL_TOPICS, Fact, FactMeta
from moh.memory.identity import ByMatchKey
from moh.memory.markdown.index_lines import format_index_line
from moh.memory.markdown.layout import INDEX, MEMORY, MemoryFile, memory_file_in, topic_name
from moh.memory.markdown.line import format_line
from moh.memory.markdown.parse import file_type, parse_file
from moh.memory.markdown.placement import (
    add_ahead_of_headings,
    add_section,
    add_to_index,
    add_to_topic,
    is_spent,
    new_topic,
    touch,
    without,
)
from moh.memory.related_pairs import leans_on_context
from moh.memory.store import Store
from moh.syntax.markdown import scan


class TopicEntry(NamedTuple):
    """A fact on its way into a topic."""

    file: MemoryFile
    text: str
    meta: FactMeta
    type: str


class Filing:
    """Plans edits to the shared memory, or to the private one. Nothing here writes."""

    def __init__(self, store: Store, *, private: bool = False) -> None:
        self._store = store
        self._private = private
        self._folder = store.folder(private=private)
        self._files = store.files()
        self._topics: dict[str, MemoryFile] = {}
        self._decoded: dict[MemoryFile, Decoded] = {}

    @cached_property
    def index(self) -> MemoryFile:
        return next((p for p in self._own_files() if p.origin == "index"), self._file(INDEX))

    def topic(self, wanted: str) -> MemoryFile:
        """The file that already has this topic, however it spells it, or else a new one."""
        if wanted not in self._topics:
            self._topics[wanted] = self._find_topic(wanted)
        return self._topics[wanted]

    def _find_topic(self, wanted: str) -> MemoryFile:
        for spelling in (str, str.lower, _loosely):
            for file in self._own_files():
                if file.origin == "topic" and spelling(file.topic) == spelling(wanted.removesuffix(".md")):
                    return file
        return self._file(f"{topic_name(wanted)}.md")

    def can_hold(self, file: MemoryFile, text: str) -> bool:
        """Whether a file's encoding has all these characters. A legacy one may not."""
        if file not in self._decoded:
            self._decoded[file] = decode(read_bytes(self._store.path(file.name)) or b"", file.name)
        try:
            self._decoded[file].encode(text)
        except UnicodeEncodeError:
            return False
        return True

    def scaffold(self) -> list[Edit]:
        """The edits that add `.gitattributes` and `new/.gitkeep` where they are missing.

        Without a file that stays in new/, git takes an emptied folder for a renamed one.
        """
        if self._private or not self._store.project.in_git:
            return []
        wanted = {".gitattributes": "*.md merge=union\n", "new/.gitkeep": ""}
        return [
            Edit(self._store.path(f"{MEMORY}/{name}"), lambda old, new=content: old or new)  # type: ignore[misc]
            for name, content in wanted.items()
        ]

    def into_topic(self, file: MemoryFile, text: str, meta: FactMeta, type: str) -> Edit:
        return self.into_topics([TopicEntry(file, text, meta, type)])[0]

    def into_topics(self, entries: Iterable[TopicEntry]) -> list[Edit]:
        """One edit for each topic that gains a fact."""
        by_file: dict[MemoryFile, list[TopicEntry]] = {}
        for entry in entries:
            by_file.setdefault(entry.file, []).append(entry)
        return [
            Edit(self._store.path(file.name), partial(_with_entries, own)) for file, own in by_file.items()
        ]

    def into_index(self, entries: Sequence[TopicEntry]) -> list[Edit]:
        """The one edit that gives each fact a line in the index, or none if there are no facts."""
        arrow = "→" if self.can_hold(self.index, "→") else "->"
        by_type: dict[str, list[str]] = {}
        for file, text, _, type in entries:
            target = file.name.removeprefix(f"{self._folder}/")
            by_type.setdefault(type, []).append(format_index_line(text, type, target, arrow))

        def change(old: str) -> str:
            for type, lines in by_type.items():
                old = add_to_index(old, lines, type)
            return old

        return [Edit(self._store.path(self.index.name), change)] if entries else []

    def unfiled(self, entries: Sequence[TopicEntry]) -> Edit:
        """The edit that saves facts of one topic as one file in new/, in order."""
        first = entries[0]
        metas = (
            entry.meta._replace(type=None if entry.type == first.type else entry.type) for entry in entries
        )
        lines = "".join(
            f"- {format_line(entry.text, meta)}\n" for entry, meta in zip(entries, metas, strict=True)
        )
        return self.own_file(
            "new", first.text, f"---\ntype: {first.type}\ntopic: {first.file.topic}\n---\n\n{lines}"
        )

    def own_file(self, folder: str, about: str, content: str) -> Edit:
        """The edit that adds a file with this content.

        It is named for its bytes, so that two branches either add different files or the very same one.
        """
        slug = "-".join(re.findall(r"[a-z0-9]+", about.lower())[:5])[:40] or "fact"
        name = f"{folder}/{today()}-{slug}-{sha256(content.encode()).hexdigest()[:8]}.md"
        return Edit(self._store.path(self._file(name).name), lambda _: content)

    def archived_apart(self, copies: Sequence[Fact], date: str | None) -> Edit:
        """Retire a fact by adding one file."""
        lines = "".join(dict.fromkeys(f"- {_archive_line(copy, date)}\n" for copy in copies))
        return self.own_file("archive", copies[0].text, f"---\ntopic: {copies[0].topic}\n---\n\n{lines}")

    def into_archive(self, facts: Iterable[Fact], date: str | None) -> list[Edit]:
        """One edit for each file of the archive that gains a fact."""
        by_file: dict[MemoryFile, list[Fact]] = {}
        for fact in facts:
            name = "-".join(re.findall(r"\w+", fact.topic))[:60] or "facts"
            by_file.setdefault(self._file(f"archive/{name}.md"), []).append(fact)
        return [
            Edit(self._store.path(file.name), partial(_with_archived, file, own, date))
            for file, own in by_file.items()
        ]

    def removal(self, facts: Iterable[Fact]) -> list[Edit]:
        """Take these lines out of their files, as far as they can be."""
        ids: dict[str, set[str]] = {}
        for fact in facts:
            if fact.origin != "archive":
                ids.setdefault(fact.file, set()).add(fact.id)
        return [self._dropping(self._files[name], _has_id(found)) for name, found in ids.items()]

    def out_of_index(self, facts: Sequence[Fact]) -> list[Edit]:
        """Take out the index lines that only repeat these facts: one for each, as two may share a summary."""
        if self.index.name not in self._files or not facts:
            return []

        def change(old: str) -> str:
            entries = ByMatchKey(facts)
            waiting = Counter(facts)
            dropped = []
            for entry in parse_file(self.index, old):
                fact = next((fact for fact in entries.matching(entry.text) if waiting[fact]), None)
                if fact and entry.movable:
                    waiting[fact] -= 1
                    dropped.append(entry)
            return without(old, dropped)

        return [Edit(self._store.path(self.index.name), change)]

    def _dropping(self, file: MemoryFile, is_dropped: Callable[[Fact], bool]) -> Edit:
        def change(old: str) -> str | None:
            new = without(old, (fact for fact in parse_file(file, old) if fact.movable and is_dropped(fact)))
            return None if not old or (file.origin == "new" and is_spent(new)) else new

        return Edit(self._store.path(file.name), change)

    def _own_files(self) -> Iterable[MemoryFile]:
        return (file for file in self._files.values() if file.name.startswith(f"{self._folder}/"))

    def _file(self, relative: str) -> MemoryFile:
        return memory_file_in(self._folder, relative, private=self._private)


def _with_entries(entries: Sequence[TopicEntry], old: str) -> str:
    file, _, first, type = entries[0]
    old = old or new_topic(file.topic, USUAL_TOPICS.get(file.topic, type), first.date or today())
    implied = file_type(file, scan(old))
    lines = [
        format_line(entry.text, entry.meta._replace(type=None if entry.type == implied else entry.type))
        for entry in entries
    ]
    return touch(add_to_topic(old, *lines), max(entry.meta.date or "" for entry in entries))


def _with_archived(file: MemoryFile, facts: Sequence[Fact], date: str | None, old: str) -> str:
    """The archive with the facts that it lacks. One that leans on its heading brings it along."""
    old = old or "# Archive\n"
    contexts: dict[str, list[str]] = {}
    for copy in parse_file(file, old):
        contexts.setdefault(copy.id, []).append(copy.context)
    by_heading: dict[str, list[str]] = {}
    for fact in facts:
        heading = fact.context if leans_on_context(fact) else ""
        if not any(context.endswith(heading) for context in contexts.get(fact.id, ())):
            contexts.setdefault(fact.id, []).append(heading)
            by_heading.setdefault(heading, []).append(_archive_line(fact, date))
    for heading, lines in by_heading.items():
        old = add_section(old, [f"## {heading}"], lines) if heading else add_ahead_of_headings(old, lines)
    return old


def _loosely(topic: str) -> str:
    return re.sub(r"[\s_-]", "", topic.lower())


def _has_id(ids: set[str]) -> Callable[[Fact], bool]:
    return lambda fact: fact.id in ids


def _archive_line(fact: Fact, date: str | None) -> str:
    return format_line(fact.text, fact.note._replace(type=fact.type, archived=date))
