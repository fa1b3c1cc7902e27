"""The stale lines that the last check found, kept for hooks, which have no time to date a line."""

from collections.abc import Iterable
from contextlib import suppress

from moh.base.errors import MohError
from moh.base.hints import TYPE_CHECKING, Any
from moh.base.project import Project
from moh.base.state import read_state, write_state
from moh.memory.fact import Fact

if TYPE_CHECKING:
    from moh.staleness.engine import StaleLine
    from moh.staleness.gone import StaleReference

Marks = dict[str, list["StaleReference"]]

_VERSION = 1
_FILE = "stale.json"


def mark_key(fact: Fact) -> str:
    """What a fact's marks are kept under. An instruction's are under its file."""
    return fact.file if fact.type == "instruction" else fact.id


def read_marks(project: Project) -> Marks:
    return read_state(project.home / "cache" / _FILE, _VERSION, _from_json) or {}


def keep_marks(project: Project, judged: Iterable[str], found: Iterable["StaleLine"]) -> None:
    """Replace the marks of the facts and the files that were judged."""
    old, replaced = read_marks(project), set(judged)
    marks = {key: list(kept) for key, kept in old.items() if key not in replaced}
    for stale in found:
        kept = marks.setdefault(stale.fact.id if stale.fact else stale.file, [])
        if stale.gone not in kept:
            kept.append(stale.gone)
    if marks != old:
        with suppress(MohError, OSError):
            write_state(project.private_folder("cache") / _FILE, _VERSION, {"marks": marks})


def _from_json(fields: dict[str, Any]) -> Marks:
    if not fields["marks"]:
        return {}
    from moh.staleness.gone import StaleReference

    return {
        key: [StaleReference(*row)._replace(holders=tuple(row[-1])) for row in rows]
        for key, rows in fields["marks"].items()
    }
