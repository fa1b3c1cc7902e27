"""A progress bar for work that turns out to be long."""

import sys
import time
from collections.abc import Collection, Iterable, Iterator
from typing import TypeVar

_Item = TypeVar("_Item")

_PATIENCE_SECONDS = 0.5


def track(work: Collection[_Item], description: str) -> Iterator[_Item]:
    """Yield each item. After half a second, show a bar on standard error if it is a terminal."""
    pending, started = iter(work), time.monotonic()
    is_watched = sys.stderr.isatty()
    for done, item in enumerate(pending, 1):
        yield item
        if is_watched and done < len(work) and time.monotonic() - started >= _PATIENCE_SECONDS:
            yield from _with_bar(pending, description, done, len(work))


def _with_bar(pending: Iterable[_Item], description: str, done: int, total: int) -> Iterator[_Item]:
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(escape(description), completed=done, total=total)
        for item in pending:
            yield item
            bar.advance(task)
