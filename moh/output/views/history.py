"""The layout for `search --history`."""

from collections.abc import Iterable, Iterator

from moh.conversations.history import HistoryHit, read_on
from moh.output.formats.plain import Row
from moh.output.views.search import marked
from moh.search.highlight import highlights

NO_PASSAGE = "no archived conversation matches; `moh learn` reads this project's past ones"


def passage_rows(hits: Iterable[HistoryHit], query: str) -> Iterator[Row]:
    """Each hit under the command that reads on from it."""
    for hit in hits:
        yield [(read_on(hit.conversation, hit.turn), "cyan")]
        yield ["  ", *marked(hit.text, highlights(query, hit.text))]
