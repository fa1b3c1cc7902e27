"""What went wrong in hooks, kept for `moh doctor`, since a hook must not complain to its client."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from moh.base.hints import TYPE_CHECKING, Any, NamedTuple
from moh.base.state import parse_state, state_line

if TYPE_CHECKING:  # Every hook imports this module, and few have a fault to log.
    from pathlib import Path

    from moh.base.project import Project

VERSION = 1
_KEPT = 100


class Fault(NamedTuple):
    time: float
    folder: str
    during: str
    message: str


@contextmanager
def faults_logged(during: str, folder: str | os.PathLike[str]) -> Iterator[None]:
    """Log whatever the body raises, and go on."""
    try:
        yield
    except (Exception, KeyboardInterrupt) as error:
        from moh.base.errors import Busy, MohError, explain

        if isinstance(error, Busy):
            return  # The work stays marked as undone, so a later call takes it up.
        if isinstance(error, MohError | OSError):
            log_fault(during, folder, explain(error))
        else:
            from moh.agents.crashes import log_crash

            log_fault(during, folder, log_crash(error))


@contextmanager
def unobtrusively() -> Iterator[None]:
    """Let the body neither wait for another writer nor print a warning, as a hook must not."""
    import warnings

    from moh.base.lock import without_waiting

    with warnings.catch_warnings(action="ignore"), without_waiting():
        yield


def load_settings(project: "Project", during: str) -> None:
    """Load moh.json, or log why not and take the defaults: a slip should not cost the agent its memory."""
    from moh.base.config import Config

    settings = Config(retro_enabled=False)
    with faults_logged(during, project.root):
        settings = project.config
    project.config = settings


def log_fault(during: str, folder: str | os.PathLike[str], message: str) -> None:
    from moh.base.errors import MohError
    from moh.base.files import make_private_folder, write_atomically
    from moh.base.text import one_line, shorten
    from moh.secrets.detect import redact

    with suppress(MohError, OSError, RuntimeError):  # With no home to write in, there is nobody to tell.
        during, message = (shorten(one_line(redact(text)), 400) for text in (during, message))
        faults = [*read_faults(), Fault(round(time.time(), 3), os.path.realpath(folder), during, message)]
        lines = (state_line(VERSION, fault._asdict()) for fault in faults[-_KEPT:])
        make_private_folder(fault_log().parent)
        write_atomically(fault_log(), b"".join(lines), 0o600)


def read_faults(log: "Path | None" = None) -> list[Fault]:
    """Read the logged faults, oldest first."""
    from moh.base.files import read_bytes

    lines = (read_bytes(log or fault_log()) or b"").splitlines()
    return [fault for line in lines if (fault := parse_state(line, VERSION, _fault_from))]


def _fault_from(fields: dict[str, Any]) -> Fault:
    return Fault(float(fields["time"]), str(fields["folder"]), str(fields["during"]), str(fields["message"]))


def fault_log(home: "Path | None" = None) -> "Path":
    from moh.base.project import moh_home

    return (home or moh_home()) / "hook-faults.jsonl"
