"""A ranked full-text index of short documents, in a SQLite database that the caller owns."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

from moh.search import sqlite
from moh.search.documents import Document, Match
from moh.search.postings import PostingTables
from moh.search.query import Wanted, parse_query
from moh.search.ranking import Evidence, Postings, rank

__all__ = ["Document", "Match", "TextIndex"]

# These bound the work, however long the query and however large the store.
_STAND_INS_A_TERM = 12
_STAND_INS_A_QUERY = 72
_TRIES_A_STAND_IN = 6
_MOST_TRIES = 200
_MOST_GUESSED_TERMS = 4
_ENOUGH_DOCUMENTS = 250


class TextIndex:
    """Adds, removes and searches documents. Transactions are left to the caller."""

    def __init__(self, db: sqlite.Connection) -> None:
        self._tables = PostingTables(db)

    def create(self) -> None:
        self._tables.create()

    def add(self, documents: Iterable[Document]) -> None:
        self._tables.add(documents)

    def remove(self, documents: Iterable[Document]) -> None:
        """Takes documents out of the index.

        Each document must be exactly as it was added, since the index keeps no copy of it.
        """
        self._tables.remove(documents)

    def search(self, query: str) -> Iterator[Match]:
        """Every match, best first."""
        documents, length = self._tables.totals()
        if not documents:
            return iter(())
        return rank(list(self._evidence(parse_query(query))), documents, length / documents)

    def search_in_groups(self, query: str, sizes: Mapping[int, int]) -> Iterable[Match]:
        """The best matches, where documents are numbered by their group. See `groups`."""
        from moh.search.groups import rank_in_groups

        documents, length = self._tables.totals()
        if not documents:
            return ()
        return rank_in_groups(list(self._evidence(parse_query(query))), documents, length / documents, sizes)

    def _evidence(self, query: list[Wanted]) -> Iterator[Evidence]:
        """For each wanted term, the documents that hold it or something that can stand in for it."""
        asked = {wanted.term for wanted in query if not wanted.optional}
        most = min(_STAND_INS_A_TERM, _STAND_INS_A_QUERY // max(len(asked), 1))
        exact = dict(self._tables.postings([wanted.term for wanted in query]))
        absent = [wanted for wanted in query if wanted.is_guessable and wanted.term not in exact]
        is_short = len(asked) <= _MOST_GUESSED_TERMS  # In a sentence, a real word is taken as meant.
        guessed = [wanted for wanted in absent if is_short or not wanted.is_real_word][:_MOST_GUESSED_TERMS]
        for wanted in query:
            postings = exact.get(wanted.term, Postings())
            room = _ENOUGH_DOCUMENTS - postings.size
            offers: list[tuple[str, float]] = []
            if room > 0:
                offers += islice(wanted.related(), most * _TRIES_A_STAND_IN)
            if wanted in guessed:
                offers += self._guesses(wanted)
            offers = [(term, share) for term, share in offers if term not in asked]
            yield Evidence(wanted, postings, list(islice(self._stand_ins(offers, room), most)))

    def _guesses(self, wanted: Wanted) -> Iterable[tuple[str, float]]:
        find = self._tables.words_like if wanted.may_be_typo else self._tables.words_from
        return wanted.guesses(find(wanted.word)).items()

    def _stand_ins(self, offers: list[tuple[str, float]], room: int) -> Iterator[tuple[Postings, float]]:
        """The best offers that some document holds, until `room` documents answer and more would be noise."""
        shares: dict[str, float] = {}
        for term, share in sorted(offers, key=lambda offer: -offer[1])[:_MOST_TRIES]:
            shares.setdefault(term, share)
        if not shares:
            return
        for term, postings in self._tables.postings(shares):
            yield postings, shares[term]
            if (room := room - postings.size) <= 0:
                return
