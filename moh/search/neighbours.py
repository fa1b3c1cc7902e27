"""The shipped table of related words, which scripts/build_neighbours.py makes.

After a header come all terms, sorted, then one row for each: how common the term is in English, and its
closest neighbours as (position, closeness). Every field has a fixed width, so a look-up reads a few pages.
"""

import mmap
import os
import struct
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache

TABLE_FILE = os.path.join(os.path.dirname(__file__), "neighbours.bin")
TERM_BYTES = 16
MOST_NEIGHBOURS = 64
SYNONYM = 0.8
"""From this closeness up, two terms say the same thing."""

_MAGIC = b"moh neighbours 1"
_HEADER = struct.Struct("<16sI")
_NEIGHBOUR = struct.Struct("<HB")
_ROW_BYTES = 1 + MOST_NEIGHBOURS * _NEIGHBOUR.size


class NeighbourTable:
    """Looks up terms in the bytes of a table."""

    def __init__(self, data: bytes | mmap.mmap) -> None:
        magic, self._count = _HEADER.unpack_from(data)
        if magic != _MAGIC:
            raise ValueError("not a neighbour table")
        self._data = data
        self._row = lru_cache(maxsize=1 << 10)(self._find_row)

    def __contains__(self, term: str) -> bool:
        return bool(self._row(term))

    def frequency(self, term: str) -> float:
        """How common the term is in English, or 0 where that is not known.

        The scale is Zipf's: 3 is once in a million words, and 6 once in a thousand.
        """
        row = self._row(term)
        return row[0] / 10 if row else 0

    def neighbours(self, term: str) -> Iterator[tuple[str, float]]:
        """Related terms, each with its closeness from 0 to 1, the closest first."""
        for position, closeness in _NEIGHBOUR.iter_unpack(self._row(term)[1:]):
            if closeness:
                yield self._term_at(position).decode(), closeness / 100

    def _find_row(self, term: str) -> bytes:
        wanted = term.encode()
        position = bisect_left(range(self._count), wanted, key=self._term_at)
        if position == self._count or self._term_at(position) != wanted:
            return b""
        start = _HEADER.size + self._count * TERM_BYTES + position * _ROW_BYTES
        return self._data[start : start + _ROW_BYTES]

    def _term_at(self, position: int) -> bytes:
        start = _HEADER.size + position * TERM_BYTES
        return self._data[start : start + TERM_BYTES].rstrip()


@cache
def shipped_table() -> NeighbourTable:
    with open(TABLE_FILE, "rb") as file:
        return NeighbourTable(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))


def pack(closeness: Mapping[str, Mapping[str, float]], frequencies: Mapping[str, float]) -> bytes:
    """The bytes of a table. Every neighbour must be a key of `closeness` too."""
    terms = sorted(closeness)
    positions = {term: position for position, term in enumerate(terms)}
    rows = []
    for term in terms:
        closest = sorted(closeness[term].items(), key=lambda pair: (-pair[1], pair[0]))[:MOST_NEIGHBOURS]
        fields = (_NEIGHBOUR.pack(positions[other], round(value * 100)) for other, value in closest)
        rows.append(
            b"".join([bytes([round(frequencies.get(term, 0) * 10)]), *fields]).ljust(_ROW_BYTES, b"\0")
        )
    names = (term.encode().ljust(TERM_BYTES) for term in terms)
    return b"".join([_HEADER.pack(_MAGIC, len(terms)), *names, *rows])
