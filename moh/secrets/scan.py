"""One reading of one text, which every finder shares.

Every pattern starts with a literal, and is compiled only once that literal has been seen. So an ordinary
sentence compiles nothing, and a large log is read a fixed number of times at the speed of `str.find`.
"""

import re
from collections.abc import Iterable
from functools import cache

from moh.base.hints import NamedTuple

PASSWORD = "password"
KEY = "key or token"

# Importing `string` for these would compile a pattern.
DIGITS = "0123456789"
LETTERS_AND_DIGITS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ" + DIGITS

Release = tuple[int, int]
V0_1: Release = (0, 1)
V0_2: Release = (0, 2)


class Secret(NamedTuple):
    kind: str
    start: int
    end: int
    since: Release
    """The first release of moh that recognised this form."""

    @property
    def is_new_form(self) -> bool:
        """Whether the first release let it through, so that it may stand in a file that passed `check`."""
        return self.since > V0_1


class Scan:
    """A text, and the secrets found in it so far."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.lowered = text.replace("İ", "i").lower()  # The one letter whose lower case is longer.
        self.found: dict[tuple[int, int], Secret] = {}
        """By start and end, so that a finder need not judge what another has found."""

    def add(self, kind: str, start: int, end: int, since: Release) -> None:
        known = self.found.get((start, end))
        if known is None:
            self.found[start, end] = Secret(kind, start, end, since)
        elif since < known.since:
            self.found[start, end] = known._replace(since=since)

    def matches(self, literal: str, rest: str) -> Iterable[re.Match[str]]:
        return pattern(literal, rest).finditer(self.text) if literal in self.text else ()

    def matches_in_any_case(self, literal: str, rest: str) -> Iterable[re.Match[str]]:
        """Matches in the lowered text. Their places are those of the text itself."""
        return pattern(literal, rest).finditer(self.lowered) if literal in self.lowered else ()

    def before(self, at: int, length: int) -> str:
        return self.text[at - length if at > length else 0 : at]


@cache
def pattern(literal: str, rest: str) -> re.Pattern[str]:
    return re.compile(re.escape(literal) + rest, re.ASCII)


def either(*patterns: str) -> str:
    """A pattern for the first of these that fits."""
    return f"(?:{'|'.join(patterns)})"
