"""Every line of memory and every instruction, in the cache, so that no command has to read all the files."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice
from pathlib import Path

from moh.base.hints import TYPE_CHECKING
from moh.instructions.files import InstructionFile
from moh.memory.catalog_table import (
    ACTIVE,
    FIELDS,
    FOREMOST,
    INDEXES,
    INSERT,
    INSTRUCTED,
    LISTED,
    LIVE,
    MEMORY,
    RECALLED,
    RULE_INDEXES,
    SCHEMA,
    copy_key,
    fact_of,
    is_involved,
    row_of,
)
from moh.memory.fact import INSTRUCTION, Fact, FactMeta
from moh.memory.identity import dedupe_key, match_prefix_range
from moh.memory.markdown.layout import MemoryFile
from moh.search import sqlite
from moh.search.cache import changes, forget_files, is_fresh
from moh.search.documents import Document, Match

if TYPE_CHECKING:
    from moh.search.distinctive import Lead
    from moh.search.index import TextIndex

_DOUBLED = (
    "SELECT own.copy_key FROM lines AS own WHERE own.file = ? AND EXISTS"
    " (SELECT 1 FROM lines WHERE copy_key = own.copy_key AND number != own.number)"
)
_MOST_LEADS = 24
_AS_A_RULE = 1.1


class Catalog:
    """Queries over every line of memory, on one connection to the cache.

    Instructions are indexed beside memory, so that they rank together. Only a query that asks gives them.
    """

    def __init__(
        self,
        db: sqlite.Connection,
        root: Path,
        files: Mapping[str, MemoryFile],
        instruction_files: Sequence[InstructionFile] = (),
    ) -> None:
        """Catch up with the files, then hold one consistent view for as long as the connection lasts."""
        self.instruction_files = {file.name: file for file in instruction_files}
        self.memory_files = files
        self._db = db
        self._root = root
        db.execute("BEGIN")
        names = [*files, *self.instruction_files]
        if not names or not is_fresh(db, root, names) or self._rescoped():
            self._write()

    def facts(self, *, all: bool = False) -> list[Fact]:
        standing = "" if all else "AND status = 'active'"
        return list(self._select(f"{LISTED} {standing} ORDER BY private, file, line"))

    def facts_in(self, file: str) -> list[Fact]:
        return list(self._select(f"file = ? AND {ACTIVE}", file))

    def lines(self) -> list[Fact]:
        """Everything, with notes, copies, index lines that only repeat a fact, and purge markers."""
        return list(self._select(f"{MEMORY} ORDER BY private, file, line"))

    def notes(self) -> list[Fact]:
        return list(self._select("file = '.agents/NOTES.md' ORDER BY line"))

    def instructions(self, *, rules_first: bool = False) -> list[Fact]:
        """Every instruction in the order written, from the root's files down. Two files may say the same."""
        if rules_first:
            self._need_rules()
        order = {name: place for place, name in enumerate(self.instruction_files)}
        found = self._select(f"{INSTRUCTED} ORDER BY {'rule DESC, ' * rules_first}line, number")
        return sorted(found, key=lambda line: order[line.file])

    def with_id(self, prefix: str, *, instructions: bool = False) -> list[Fact]:
        found = self._select("id BETWEEN ? AND ? AND shadow IS NOT 'echo'", prefix, prefix + "g")
        return [line for line in found if instructions or line.origin != INSTRUCTION]

    def with_ids(self, ids: Iterable[str]) -> list[Fact]:
        """The lines, of memory or of instructions, that have one of these whole IDs."""
        return [line for id in ids for line in self._select("id = ? AND origin != 'notes'", id)]

    def lines_in(self, file: str) -> list[Fact]:
        return list(self._select("file = ? ORDER BY line", file))

    def copies(self, text: str, meta: FactMeta) -> list[Fact]:
        """Every line, standing or not, with this text and these paths and author."""
        key = dedupe_key(text, meta)
        found = self._select("copy_key = ? AND shadow IS NOT 'echo' AND origin != 'notes'", copy_key(key))
        return [line for line in found if dedupe_key(line.text, line.note) == key]

    def matches(self, query: str, *, instructions: bool = False) -> Iterator[tuple[Fact, Match]]:
        for match in self._text.search(query):
            for line in self._select("number = ?", match.number):
                if instructions or line.origin != INSTRUCTION:
                    yield line, match

    def searchable(self) -> dict[int, Fact]:
        """The lines that a search may give, by the numbers that `numbered_matches` uses."""
        return self._numbered("text != '' AND shadow IS NOT 'echo'")

    def numbered_matches(self, query: str) -> Iterator[Match]:
        """The matches for a query, each with the number of its line."""
        return self._text.search(query)

    def has_authors(self) -> bool:
        return self._db.execute("SELECT 1 FROM lines WHERE author IS NOT NULL").fetchone() is not None

    def count_for(self, author: str | None) -> int:
        """How many active facts there are that are not someone else's."""
        return self.count() - self._count(f"WHERE author > '' AND author IS NOT ? AND {ACTIVE}", author)

    def count(self) -> int:
        """How many active facts there are."""
        # SQLite counts a whole table without reading its rows, and the exceptions are few.
        return self._count("") - self._count(f"WHERE NOT ({ACTIVE})")

    def scoped_for(self, author: str | None) -> list[Fact]:
        return list(self._select(f"scoped AND {RECALLED} ORDER BY date DESC", author))

    def foremost_for(self, author: str | None, limit: int) -> tuple[list[Fact], list[Fact]]:
        """The standing rules that apply everywhere, and the rest, with those that have paths last.

        The newest come first, and those of one date from the top of their file.
        """
        self._need_rules()
        found = list(self._flagged(f"{RECALLED} ORDER BY {FOREMOST} LIMIT ?", author, limit))
        rules = [fact for fact, is_rule in found if is_rule and not fact.paths]
        return rules, [fact for fact, _ in found[len(rules) :]]

    def instructions_in(self, files: Iterable[str]) -> Iterator[tuple[Fact, bool]]:
        """The lines of these files in the order written, each with whether it is a standing rule."""
        self._need_rules()
        for file in files:
            yield from self._flagged("file = ? ORDER BY line, number", file)

    def leads(self, prompt: str) -> list[tuple[Fact, "Lead"]]:
        """The active lines that best share a distinctive word with a prompt. A rule wins a near tie.

        Rules that their own tool loads only on request are left out.
        """
        from moh.search.distinctive import leads
        from moh.search.postings import PostingTables

        self._need_rules()
        found = (
            (line, lead._replace(score=lead.score * _AS_A_RULE) if is_rule else lead)
            for lead in leads(PostingTables(self._db), prompt)
            for line, is_rule in self._flagged(f"number = ? AND {LIVE}", lead.number)
            if line.origin != INSTRUCTION or line.paths or not self.instruction_files[line.file].on_request
        )
        return sorted(islice(found, _MOST_LEADS), key=lambda pair: -pair[1].score)

    @cached_property
    def _text(self) -> "TextIndex":
        from moh.search.index import TextIndex

        return TextIndex(self._db)

    def _write(self, *, judges: bool = False) -> None:
        """Leave the view to catch up with the files, and then take a new view.

        It always catches up, as a call that saw other files may have written since the view was taken.
        """
        self._db.execute("ROLLBACK")
        self._db.execute("BEGIN IMMEDIATE")
        self._update()
        if judges:
            self._judge_new_lines()
        self._db.execute("COMMIT")
        self._db.execute("BEGIN")

    def _need_rules(self) -> None:
        """Judge the lines of the first fill, which waits with that since a search need not know."""
        if self._db.execute("SELECT 1 FROM lines WHERE rule IS NULL LIMIT 1").fetchall():
            self._write(judges=True)

    def _judge_new_lines(self) -> None:
        """Mark which of them are standing rules."""
        from moh.memory.standing_rule import is_standing_rule

        rows = self._db.execute("SELECT number, text, type FROM lines WHERE rule IS NULL").fetchall()
        verdicts = [(int(is_standing_rule(text, type)), number) for number, text, type in rows]
        self._db.executemany("UPDATE lines SET rule = ? WHERE number = ?", verdicts)
        for statement in RULE_INDEXES:
            self._db.execute(statement)

    def _count(self, clause: str, *values: object) -> int:
        return int(self._db.execute(f"SELECT count(*) FROM lines {clause}", values).fetchone()[0])

    def _select(self, condition: str, *values: object) -> Iterator[Fact]:
        return map(fact_of, self._db.execute(f"SELECT {FIELDS} FROM lines WHERE {condition}", values))

    def _flagged(self, condition: str, *values: object) -> Iterator[tuple[Fact, bool]]:
        rows = self._db.execute(f"SELECT rule, {FIELDS} FROM lines WHERE {condition}", values)
        return ((fact_of(row[1:]), bool(row[0])) for row in rows)

    def _numbered(self, condition: str, *values: object) -> dict[int, Fact]:
        rows = self._db.execute(f"SELECT number, {FIELDS} FROM lines WHERE {condition}", values)
        return {row[0]: fact_of(row[1:]) for row in rows}

    def _scopes(self) -> dict[str, str]:
        return {name: "\n".join(file.paths) for name, file in self.instruction_files.items()}

    def _rescoped(self) -> set[str]:
        """The instruction files that apply to other paths than before, as one does that gains an importer."""
        if not self.instruction_files:
            return set()
        return {name for name, _ in self._scopes().items() - set(self._db.execute("SELECT * FROM scopes"))}

    def _update(self) -> None:
        is_new = not self._db.execute("SELECT 1 FROM sqlite_master WHERE name = 'lines'").fetchone()
        if is_new:
            for statement in SCHEMA:
                self._db.execute(statement)
            self._text.create()
        changed, added = [], []
        forget_files(self._db, self._rescoped())
        self._db.executemany("INSERT OR REPLACE INTO scopes VALUES (?, ?)", self._scopes().items())
        sources: dict[str, MemoryFile | InstructionFile] = {**self.instruction_files, **self.memory_files}
        for name, text in changes(self._db, self._root, sources):
            added += self._replace_file(name, [] if text is None else _parse(sources[name], text))
            changed.append(name)
        if added:
            self._text.add(added)  # At once, or FTS5 would write and merge a segment for each file.
        for statement in INDEXES if is_new else ():
            self._db.execute(statement)
        if changed:
            self._resolve(changed)
        if changed and not is_new:  # Now, or the next prompt would pay for a write of its own.
            self._judge_new_lines()

    def _replace_file(self, name: str, lines: list[Fact]) -> list[Document]:
        """Replace a file's rows, and return the documents that the text index lacks.

        A line whose words are unchanged keeps its number there.
        """
        old: dict[tuple[str, str], list[int]] = defaultdict(list)
        for number, *words in self._db.execute(
            "SELECT number, text, context FROM lines WHERE file = ?", [name]
        ):
            old[words[0], words[1]].append(number)
        last = self._db.execute("SELECT coalesce(max(number), 0) FROM lines").fetchone()[0]
        added: list[Document] = []
        rows = []
        for line in lines:
            if not (numbers := old[line.text, line.context]):
                added.append(Document(last + len(added) + 1, line.text, line.context))
                numbers.append(added[-1].number)
            rows.append(row_of(numbers.pop(), line))
        self._text.remove(Document(number, *words) for words, numbers in old.items() for number in numbers)
        self._db.execute("DELETE FROM lines WHERE file = ?", [name])
        self._db.executemany(INSERT, rows)
        return added

    def _resolve(self, changed: Iterable[str]) -> None:
        """Work out the status of the lines that retire, repeat or are named by others, and store it."""
        from moh.memory.left_behind import without_left_behind
        from moh.memory.resolution import resolve

        lines = self._numbered("involved")
        for condition in {condition for line in lines.values() for condition in _named_by(line)}:
            lines |= self._numbered(*condition)
        # Copies that lie in unchanged files alone are resolved already, or one of them is involved.
        keys = {key for file in changed for (key,) in self._db.execute(_DOUBLED, [file])}
        keys.update(copy_key(dedupe_key(line.text, line.note)) for line in lines.values())
        for key in keys:
            lines |= self._numbered("copy_key = ?", key)
        lines = {number: line for number, line in lines.items() if line.origin != INSTRUCTION}
        own = {number: line for number, line in lines.items() if not line.is_global}
        self._set_statuses(own, without_left_behind(resolve(list(own.values())), self._root))
        self._resolve_global({number: line for number, line in lines.items() if line.is_global})

    def _resolve_global(self, lines: Mapping[int, Fact]) -> None:
        """Global facts are resolved apart, as they have no say over a project's."""
        if not lines:
            return
        from moh.memory.outranking import as_it_stands_here
        from moh.memory.resolution import resolve

        def search(text: str) -> Iterator[Fact]:
            return (line for line, _ in self.matches(text, instructions=True))

        self._set_statuses(lines, [as_it_stands_here(line, search) for line in resolve(list(lines.values()))])

    def _set_statuses(self, lines: Mapping[int, Fact], resolved: Sequence[Fact]) -> None:
        self._db.executemany(
            "UPDATE lines SET status = ?, replaced_by = ?, outvoted = ?, shadow = ?, involved = ?"
            " WHERE number = ?",
            [
                (new.status, new.replaced_by, new.outvoted, new.shadow, is_involved(new), number)
                for (number, old), new in zip(lines.items(), resolved, strict=True)
                if new != old
            ],
        )


def _parse(file: MemoryFile | InstructionFile, text: str) -> list[Fact]:
    # Most calls find nothing to parse.
    if isinstance(file, InstructionFile):
        from moh.memory.instructed import parse_instructions

        return parse_instructions(file, text)
    from moh.memory.markdown.parse import parse_file

    return parse_file(file, text)


def _named_by(line: Fact) -> Iterator[tuple[str, ...]]:
    """Conditions, with their values, for the lines that this one may retire or repeat."""
    if line.origin == "archive":
        yield "id = ?", line.id
    if line.origin == "index":
        yield "match_prefix BETWEEN ? AND ?", *match_prefix_range(line.text)
    for old in line.note.replaces:
        yield "id = ?", old.id
        if old.quote:
            yield "match_prefix BETWEEN ? AND ?", *match_prefix_range(old.quote)
