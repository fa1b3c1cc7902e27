"""CI systems and hook managers whose configuration moh recognises and cannot read."""

from collections.abc import Iterator
from typing import NamedTuple

from moh.guardrails.engine.steps import Cursor, Step


class Unread(NamedTuple):
    """A `System` that may run any check."""

    FILES: tuple[str, ...]

    def steps(self, at: Cursor, file: str) -> Iterator[Step]:
        yield at.via(file).unknown("a format that moh does not read")


CI = Unread((".tekton/*.y*ml", ".teamcity/*.kts", ".depot/workflows/*.y*ml", "/.zuul.yaml", "zuul.d/*.yaml"))
HOOKS = Unread(("/hk.pkl", ".config/hk.pkl"))
