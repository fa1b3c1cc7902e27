"""Which documents hold which terms: the tables named `text_*`, around SQLite's FTS5.

Terms are made in Python and looked up one at a time, quoted, so no text is ever FTS syntax.
"""

from collections.abc import Collection, Iterable

from moh.base.errors import MohError
from moh.base.quick_json import parse_json
from moh.language.stem import stem
from moh.language.terms import STOP_WORDS, search_words
from moh.search import sqlite
from moh.search.ranking import LONGEST, Postings, key_of
from moh.search.spelling import SHORTEST_GUESS

_SCHEMA = (
    "CREATE VIRTUAL TABLE IF NOT EXISTS text_index"
    " USING fts5(terms, content='', detail=none, columnsize=0, tokenize=ascii)",
    "CREATE TABLE IF NOT EXISTS text_totals AS SELECT 0 AS documents, 0 AS length",
    # These two only grow. What no document holds any more has no postings, so it does no harm.
    "CREATE TABLE IF NOT EXISTS text_terms (term TEXT PRIMARY KEY) WITHOUT ROWID",
    "CREATE TABLE IF NOT EXISTS text_words (word TEXT PRIMARY KEY) WITHOUT ROWID",
)
_IN_CONTEXT = "§"  # Marks a term as a heading's. FTS5's own columns take twice as long to read.


class PostingTables:
    """Stores and looks up the documents of each term."""

    def __init__(self, db: sqlite.Connection) -> None:
        self._db = db
        self._texts, self._contexts = _Analyser(), _Analyser(_IN_CONTEXT)

    def create(self) -> None:
        try:
            for statement in _SCHEMA:
                self._db.execute(statement)
        except sqlite.OperationalError as error:
            if "no such module" in str(error):
                raise MohError(
                    "this Python's SQLite has no FTS5; run moh with another build of Python"
                ) from None
            raise

    def add(self, documents: Iterable[tuple[int, str, str]]) -> None:
        self._write("INSERT INTO text_index(rowid, terms) VALUES (?, ?)", documents, 1)
        for analyser in (self._texts, self._contexts):
            terms, spellings = analyser.take_vocabulary()
            self._db.executemany("INSERT OR IGNORE INTO text_terms VALUES (?)", zip(terms))
            self._db.executemany("INSERT OR IGNORE INTO text_words VALUES (?)", zip(spellings))

    def remove(self, documents: Iterable[tuple[int, str, str]]) -> None:
        self._write("INSERT INTO text_index(text_index, rowid, terms) VALUES ('delete', ?, ?)", documents, -1)

    def totals(self) -> tuple[int, int]:
        """How many documents there are, and their lengths together."""
        documents, length = self._db.execute("SELECT documents, length FROM text_totals").fetchone()
        return documents, length

    def postings(self, terms: Collection[str]) -> Iterable[tuple[str, Postings]]:
        """The documents of each term that has any, in the order given. Each is read only when asked for."""
        forms = [*terms, *(_IN_CONTEXT + term for term in terms)]
        # Most related words are in no document, and FTS5 is slow to say so.
        query = f"SELECT term FROM text_terms WHERE term IN ({', '.join('?' * len(forms))})"
        absent = set(filter(_is_listed, forms)).difference(term for (term,) in self._db.execute(query, forms))
        for term in terms:
            text, context = (
                [] if form in absent else self._keys(form) for form in (term, _IN_CONTEXT + term)
            )
            if text or context:
                yield term, Postings(text, context)

    def words_from(self, prefix: str) -> list[str]:
        """The indexed words that start with the prefix."""
        return self._words("word > ?1 AND word < ?1 || char(0x10FFFF)", prefix)

    def words_like(self, word: str) -> list[str]:
        """The indexed words that share this one's start, end or middle. Slips seldom spoil all three."""
        middle = word[2:6] if word[5:] else word
        return self._words(
            "word GLOB ? OR word GLOB ? OR word GLOB ?", f"{word[:2]}*", f"*{word[-2:]}", f"*{middle}*"
        )

    def _words(self, condition: str, *values: str) -> list[str]:
        rows = self._db.execute(f"SELECT word FROM text_words WHERE {condition}", values)
        return [word for (word,) in rows]

    def _keys(self, term: str) -> list[int]:
        # As one text, since fetching a row for each takes twice as long.
        (listed,) = self._db.execute(
            "SELECT group_concat(rowid) FROM text_index(?)", [f'"{term}"']
        ).fetchone()
        keys: list[int] = parse_json(f"[{listed or ''}]")
        return keys

    def _write(self, statement: str, documents: Iterable[tuple[int, str, str]], sign: int) -> None:
        """Runs the statement for each document, and adds to the totals (`sign` 1) or takes from them (-1)."""
        rows = []
        for number, text, context in documents:
            terms = self._texts.terms(text)
            key = key_of(number, terms.count(" ") + 1)
            rows.append((key, f"{terms} {self._contexts.terms(context)}" if context else terms))
        self._db.executemany(statement, rows)
        self._db.execute(
            "UPDATE text_totals SET documents = documents + ?, length = length + ?",
            (sign * len(rows), sign * sum(key & LONGEST for key, _ in rows)),
        )


def _is_listed(term: str) -> bool:
    """Whether the term is kept in `text_terms`.

    Numbers and numbered names are endless, and seldom anyone's neighbours, so `text_terms` has none.
    """
    return not term[-1].isdigit()


class _Analyser(dict[str, str]):
    """The terms of whatever stands between two spaces. Most such chunks recur, so each is read once."""

    def __init__(self, mark: str = "") -> None:
        self._mark = mark
        self._met: list[str] = []

    def terms(self, text: str) -> str:
        return " ".join([self[chunk] for chunk in text.split()])

    def take_vocabulary(self) -> tuple[set[str], list[str]]:
        """The terms worth listing that were met since the last call, and the words that could be mistyped."""
        words, self._met = set(filter(_is_listed, self._met)), []
        spellings = [word for word in words - STOP_WORDS if len(word) >= SHORTEST_GUESS and word.isalpha()]
        return {self._mark + stem(word) for word in words}, spellings

    def __missing__(self, chunk: str) -> str:
        words = search_words(chunk)
        self._met += words
        terms = self[chunk] = " ".join([self._mark + stem(word) for word in words])
        return terms
