"""A fault in moh itself: its traceback goes to a private log, and the user gets one line."""

import platform
import sys
import traceback
from pathlib import Path

from moh import __version__
from moh.base.digest import sha256
from moh.base.files import make_private_folder, write_atomically
from moh.base.project import moh_home
from moh.base.text import one_line, shorten

EXIT_CODE = 3
_KEPT = 20


def log_crash(error: BaseException) -> str:
    """Save an unexpected error's traceback without its secrets, and describe it in one line."""
    frames = traceback.extract_tb(error.__traceback__)
    summary = f"{type(error).__name__} at {Path(frames[-1].filename).name}:{frames[-1].lineno}"
    try:
        from moh.secrets.detect import redact

        report = redact("".join(traceback.format_exception(error)))
        summary = shorten(one_line(redact(f"{summary}: {error}")), 160)
        # Named by where it happened, so that a hook which fails at every prompt fills only one file.
        name = sha256("".join(frames.format()).encode(errors="replace")).hexdigest()[:8]
        return f"{summary}; the traceback is in {_save(name, report)}"
    except Exception as second:  # There is no home to write in, or the fault is in the code used here.
        return f"{summary}; its traceback could not be saved ({type(second).__name__})"


def report_line(error: BaseException) -> str:
    """Log an unexpected error, and word it for the person or agent whose call it ended."""
    return f"this is a bug in moh, please report it: {log_crash(error)}"


def _save(name: str, report: str) -> Path:
    folder = make_private_folder(moh_home() / "crashes")
    path = folder / f"{name}.log"
    versions = f"moh {__version__}, Python {platform.python_version()}, {sys.platform}"
    write_atomically(path, f"{versions}\n\n{report}".encode(errors="replace"), 0o600)
    others = sorted(set(folder.glob("*.log")) - {path}, key=lambda log: log.stat().st_mtime, reverse=True)
    for old in others[_KEPT - 1 :]:
        old.unlink(missing_ok=True)
    return path
