"""A progress bar for work that turns out to be long."""

import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from threading import Event

_Item = TypeVar("_Item")

_PATIENCE_SECONDS = 0.5
_REFRESH_SECONDS = 0.1
_showing: list[str] = []


def track(work: Collection[_Item], description: str) -> Iterator[_Item]:
    """Yield each item, under a bar that counts them."""
    done = 0
    with working(description, len(work), lambda: done):
        for item in work:
            yield item
            done += 1


@contextmanager
def working(description: str, total: int | None = None, done: Callable[[], int] = int) -> Iterator[None]:
    """Show a bar on standard error, if that is a terminal, once the block has taken half a second.

    Without a `total` the bar only pulses. It leaves no trace, and inside another it is not shown.
    """
    if _showing or not sys.stderr.isatty():
        yield
        return
    from threading import Event, Thread

    finished = Event()
    painter = Thread(target=_paint, args=(description, total, done, finished), daemon=True)
    painter.start()
    _showing.append(description)
    try:
        yield
    finally:
        _showing.pop()
        finished.set()
        painter.join()


def _paint(description: str, total: int | None, done: Callable[[], int], finished: "Event") -> None:
    if finished.wait(_PATIENCE_SECONDS):
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    screen = Console(stderr=True, markup=False, emoji=False, highlight=False)
    with Progress(console=screen, transient=True, auto_refresh=False, redirect_stdout=False) as bar:
        task = bar.add_task(escape(description), total=total, completed=done())
        while not finished.wait(_REFRESH_SECONDS):
            bar.update(task, completed=done(), refresh=True)
