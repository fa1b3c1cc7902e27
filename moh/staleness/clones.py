"""What a clone that lacks history cannot tell."""

from collections.abc import Collection

from moh.base.errors import warn
from moh.base.text import counted

_CURES = {"shallow": "git fetch --unshallow", "partial": "git fetch --refetch --no-filter"}
_MOST_PLACES_NAMED = 3


def warn_of_unjudged(places: Collection[tuple[str, int]], clone: str) -> None:
    if places:
        first = [f"{file}:{line}" for file, line in sorted(places)[:_MOST_PLACES_NAMED]]
        listed = ", ".join([*first, "…"] if len(places) > len(first) else first)
        lines, cure = counted(len(places), "line"), _CURES[clone]
        warn(f"this clone is {clone}, so moh cannot tell if {lines} went stale ({listed}); run `{cure}`")
