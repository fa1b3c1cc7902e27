"""One writer at a time. The system drops the lock when its process dies, so none is ever left behind."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from moh.base.errors import Busy

_LENT = "MOH_LOCKS_HELD"
_BLINK_SECONDS = 0.1  # Enough for two hooks that run side by side to take turns at one small file.
_held: ContextVar[tuple[str, ...]] = ContextVar("held", default=())
_most_patience = ContextVar("most_patience", default=float("inf"))

if sys.platform == "win32":
    import hashlib
    import msvcrt
    import tempfile

    def _open(folder: Path) -> int:
        # Windows cannot lock a folder, so a file outside the repository stands in for it.
        name = hashlib.sha256(os.fsencode(os.path.normcase(folder.resolve()))).hexdigest()[:16]
        return os.open(Path(tempfile.gettempdir(), f"moh-{name}.lock"), os.O_RDWR | os.O_CREAT)

    def _acquire(descriptor: int) -> None:
        try:
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        except OSError as error:  # C runtimes differ in which error says that a lock is taken.
            raise BlockingIOError from error

else:
    import fcntl

    def _open(folder: Path) -> int:
        return os.open(folder, os.O_RDONLY)

    def _acquire(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


@contextmanager
def locked(folder: Path, patience: float = 60) -> Iterator[int]:
    """Hold the lock on an existing folder or file, and give its descriptor. Not re-entrant.

    Raises `Busy` after `patience` seconds. A moh that the holder started, through a git hook, shares the
    holder's turn, since the holder is waiting for it.
    """
    deadline = time.monotonic() + min(patience, _most_patience.get())
    is_lent = str(folder) in os.environ.get(_LENT, "").split(os.pathsep)
    descriptor = _open(folder)
    try:
        while not _try(descriptor) and not is_lent:
            if time.monotonic() >= deadline:
                raise Busy(f"another moh is still writing to {folder}; try again")
            time.sleep(0.01)
        token = _held.set((*_held.get(), str(folder)))
        try:
            yield descriptor
        finally:
            _held.reset(token)
    finally:
        os.close(descriptor)


@contextmanager
def without_waiting() -> Iterator[None]:
    """Make every lock raise `Busy` rather than wait for another writer, as an agent's hook must."""
    token = _most_patience.set(_BLINK_SECONDS)
    try:
        yield
    finally:
        _most_patience.reset(token)


def allowed_wait(seconds: float) -> float:
    """How long a writer of another kind, such as SQLite's, may be waited for here."""
    return min(seconds, _most_patience.get())


def lent_locks() -> dict[str, str]:
    """The environment with which a child process shares the locks that are held here."""
    return {_LENT: os.pathsep.join(filter(None, [os.environ.get(_LENT), *_held.get()]))}


def _try(descriptor: int) -> bool:
    try:
        _acquire(descriptor)
    except (BlockingIOError, PermissionError):
        return False
    return True
