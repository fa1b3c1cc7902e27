"""Search by meaning: each document's vector is made once and cached, and its cosine joins the word score."""

import hashlib
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from moh.search.cache import with_cache
from moh.search.embedding import Embedder
from moh.search.index import Document, Match

BatchProgress = Callable[[Sequence[list[str]]], Iterable[list[str]]]
"""Is given the batches of text that have no vector yet, and hands them back one by one."""

_VERSION = 1
_BATCH = 64
_WORD_WEIGHT = 0.4
# The cosine that it takes to be listed, to confirm a strong match of words, and to be strong alone.
_RELATED, _AGREEING, _STRONG = 0.2, 0.25, 0.45


class SemanticIndex:
    """Searches by meaning, and keeps the documents' vectors in a cache."""

    def __init__(self, embedder: Embedder, cache: Path | None, progress: BatchProgress = iter) -> None:
        self._embedder = embedder
        self._cache = cache
        self._progress = progress

    def search(self, query: str, documents: Sequence[Document], by_words: Iterable[Match]) -> Iterator[Match]:
        """The documents that match by meaning or by words, best first.

        `by_words` is what the text index found for the same query.
        """
        texts = [f"{_nearest_heading(context)}{text}" for _, text, context in documents]
        vectors = with_cache(self._cache, _VERSION, partial(self._vectors, texts))
        cosines = self._embedder.cosines(query, vectors)
        return fuse(dict(zip((document.number for document in documents), cosines, strict=True)), by_words)

    def _vectors(self, texts: list[str], db: sqlite3.Connection) -> list[bytes]:
        """Each text's vector. Those that the cache lacks are made and stored."""
        db.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB)")
        known = dict(db.execute("SELECT key, vector FROM vectors"))
        keys = {text: self._key(text) for text in texts}
        missing = sorted((text for text, key in keys.items() if key not in known), key=len)
        for batch in self._progress([missing[at : at + _BATCH] for at in range(0, len(missing), _BATCH)]):
            made = dict(zip(map(keys.get, batch), self._embedder.packed(batch), strict=True))
            known |= made
            db.execute("BEGIN IMMEDIATE")  # Batch by batch, so an interrupted first index is not lost.
            db.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", made.items())
            db.execute("COMMIT")
        return [known[keys[text]] for text in texts]

    def _key(self, text: str) -> bytes:
        return hashlib.sha256(self._embedder.identity + text.encode(errors="replace")).digest()[:16]


def fuse(cosines: dict[int, float], by_words: Iterable[Match]) -> Iterator[Match]:
    """Joins the two scores of each document in a weighted sum.

    Unlike a fusion of ranks, a sum lets the side that is surer decide.
    """
    words = {match.number: match for match in by_words if match.number in cosines}
    scale = max([1, *(match.score for match in words.values())])
    matches = []
    for number, cosine in cosines.items():
        _, score, weak = words.get(number, Match(number, 0, True))
        if score or cosine >= _RELATED:
            fused = (1 - _WORD_WEIGHT) * max(cosine, 0) + _WORD_WEIGHT * score / scale
            needed = _STRONG if weak else _AGREEING
            matches.append(Match(number, fused, weak=cosine < needed))
    return iter(sorted(matches, key=lambda match: -match.score))


def _nearest_heading(context: str) -> str:
    """The last heading, as a prefix. The file's title is left out, or all its facts would be alike."""
    _, below_title, heading = context.rpartition(" > ")
    return f"{heading}: " if below_title else ""
