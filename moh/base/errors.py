"""The two ways a call fails, and its warnings."""

import warnings


class MohError(Exception):
    """A bad call, unreadable input or failed write. The message is one line: the cause, then the cure."""

    exit_code = 2


class Refused(MohError):
    """The call was fine, and the answer is no."""

    exit_code = 1


class MohWarning(UserWarning):
    """Something was skipped or ignored, and the rest went on."""


class ModelWarning(MohWarning):
    """The user's `model.command` gave no usable answer, and moh did without it."""


def warn(message: str, kind: type[MohWarning] = MohWarning) -> None:
    """Report a problem that does not stop the call. Commands print each once, and hooks drop them."""
    warnings.warn(message, kind, stacklevel=2)


def explain(error: MohError | OSError) -> str:
    """An error as one line for a person."""
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return " ".join(str(error).split())
