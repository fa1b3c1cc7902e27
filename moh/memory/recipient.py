"""The agent that memory is served to, and what its own client tells it."""

from collections.abc import Collection

from moh.base.hints import NamedTuple
from moh.memory.catalog import Catalog
from moh.memory.fact import Fact
from moh.memory.labels import wordings


class Recipient(NamedTuple):
    client: str
    started_in: str = ""
    """The folder in which the client runs, from the root."""
    settled: Collection[str] = ()
    """The IDs of the facts that it has had, or has no use for."""


class Loaded:
    """The instructions that a client loads by itself."""

    def __init__(self, catalog: Catalog, recipient: Recipient) -> None:
        self._everywhere: set[str] = set()
        self._in_places: set[str] = set()
        self.lacking: list[str] = []
        """The files for the whole repository that the client does not load."""
        for name, file in catalog.instruction_files.items():
            if file.is_loaded(recipient.client, recipient.started_in):
                keys = self._in_places if file.paths else self._everywhere
                keys.update(key for line in catalog.lines_in(name) for key in wordings(line))
            elif not (file.paths or file.on_request):
                self.lacking.append(name)

    def __len__(self) -> int:
        return len(self._everywhere) + len(self._in_places)

    def says(self, fact: Fact) -> bool:
        """Whether a line has the words of one of them. One for some files covers no general line."""
        keys = wordings(fact) if self else set()
        return bool(keys & self._everywhere or (fact.paths and keys & self._in_places))
