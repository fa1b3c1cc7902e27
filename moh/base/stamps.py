"""Telling that a file has changed without reading it."""

import os
import time

# Some file systems keep times to two seconds, so a file that young can change without its times showing it.
_SETTLING_NS = 2_000_000_000


def stamp_of(root: str | os.PathLike[str], name: str, as_of: int | None = None) -> str | None:
    """A text that changes whenever the file does. None if it is too young to tell, now or at `as_of`."""
    try:
        status = os.stat(os.path.join(root, name))
    except OSError:
        return None
    if (as_of or time.time_ns()) - max(status.st_mtime_ns, status.st_ctime_ns) < _SETTLING_NS:
        return None
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino}"
