"""The two ways a call fails, and its warnings."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_collected: ContextVar[list[str]] = ContextVar("collected")


class MohError(Exception):
    """A bad call, unreadable input or failed write. The message is one line: the cause, then the cure."""

    exit_code = 2


class Refused(MohError):
    """The call was fine, and the answer is no."""

    exit_code = 1


class Busy(MohError):
    """Another writer holds the lock."""


class MohWarning(UserWarning):
    """Something was skipped or ignored, and the rest went on."""


class ModelWarning(MohWarning):
    """The user's `model.command` gave no usable answer, and moh did without it."""


def warn(message: str, kind: type[MohWarning] = MohWarning) -> None:
    """Report a problem that does not stop the call. Commands print each once, and hooks drop them."""
    warnings.warn(message, kind, stacklevel=2)


def warn_of_write(message: str) -> None:
    """Report that a write will not have its effect: to `write_warnings` if one is open, else by `warn`."""
    collected = _collected.get(None)
    if collected is None:
        warn(message)
    elif message not in collected:
        collected.append(message)


@contextmanager
def write_warnings() -> Iterator[list[str]]:
    """Collect what `warn_of_write` is told, for a result that carries its own warnings."""
    token = _collected.set([])
    try:
        yield _collected.get()
    finally:
        _collected.reset(token)


@contextmanager
def held_warnings() -> Iterator[list[str]]:
    """Hold back what `warn` is told, to be cached with a result. The list is filled at the end."""
    held: list[str] = []
    with warnings.catch_warnings(record=True, action="always") as caught:
        yield held
    held += dict.fromkeys(str(one.message) for one in caught or () if one.category is MohWarning)


def explain(error: MohError | OSError) -> str:
    """An error as one line for a person."""
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return " ".join(str(error).split())
