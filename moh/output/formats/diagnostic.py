"""A problem or a finding in the neutral shape that CI formats are made from."""

from typing import NamedTuple

from moh.base.level import Level


class Diagnostic(NamedTuple):
    rule: str
    level: Level
    message: str
    file: str | None = None
    """From the repository's root, with forward slashes."""
    line: int | None = None
    fingerprint: str | None = None
    """What stays the same when the line moves."""
