"""Retro's private files under `~/.moh`. Each can be deleted: all of it is worked out again."""

from collections.abc import Mapping
from contextlib import suppress

from moh.base.errors import MohError
from moh.base.hints import Any, NamedTuple
from moh.base.project import Project
from moh.base.state import read_state, write_state
from moh.retro.findings.finding import Finding

VERSION = 1


class LocalState(NamedTuple):
    """What the last run found."""

    waiting: tuple[Finding, ...] = ()
    seen: tuple[Finding, ...] = ()
    """All that this machine's own checks have found, newest first."""
    lapsed: Mapping[str, str] = {}
    """Applied findings whose cause went away, each with the date on which it was applied."""


def read_local_state(project: Project) -> LocalState:
    stored = read_private(project, "findings")
    try:
        waiting, seen = (tuple(map(Finding.from_json, stored[key])) for key in ("waiting", "seen"))
        return LocalState(waiting, seen, dict(stored["lapsed"]))
    except (AttributeError, LookupError, TypeError, ValueError):
        return LocalState()


def write_local_state(project: Project, state: LocalState) -> None:
    waiting, seen = ([finding.to_json() for finding in group] for group in (state.waiting, state.seen))
    write_private(project, "findings", {"waiting": waiting, "seen": seen, "lapsed": state.lapsed})


def read_private(project: Project, name: str) -> dict[str, Any]:
    """Read one of retro's private files. Empty where it is missing, damaged or of another version."""
    return read_state(project.home / "retro" / f"{name}.json", VERSION, dict) or {}


def write_private(project: Project, name: str, content: Mapping[str, object]) -> bool:
    """Write one of retro's private files. False where `~/.moh` is read-only, as in an agent's sandbox."""
    with suppress(MohError, OSError):
        write_state(project.private_folder("retro") / f"{name}.json", VERSION, content)
        return True
    return False
