"""A text as a reader sees it, without colours and invisible characters, and the way back to the original."""

import re
from bisect import bisect_left, bisect_right
from functools import cached_property
from itertools import accumulate

from moh.base.text import ESCAPE_SEQUENCE
from moh.secrets.scan import either

# A log that holds JSON or source code has the escape character spelled out.
_SPELLED_OUT_COLOUR = r"\\(?:u001[bB]|x1[bB]|033|e)\[[\d;]{0,40}[mK]"
_CHARACTER_SET = r"\x1b\([A-Z]"  # `tput sgr0` prints this.
_ESCAPE = either(ESCAPE_SEQUENCE, _CHARACTER_SET)
_NOT_IN_AN_EMOJI = r"(?<![^\x00-\x7f][\ufe0f\u200d])"
_ORDINARY_BYTES = bytes([*b"\t\n\r", *range(0x20, 0x7F)])


class Stripped:
    """A text with every match of a pattern cut out."""

    def __init__(self, original: str, pattern: str) -> None:
        self._pieces = re.split(f"({pattern})", original)
        self.text = "".join(self._pieces[::2])

    def original_span(self, start: int, end: int) -> tuple[int, int]:
        """Where a span was. It takes in the cuts inside it, and not those at its edges."""
        cuts_before_start = bisect_right(self._cuts, start)
        cuts_before_end = bisect_left(self._cuts, end)
        return start + self._lengths_cut[cuts_before_start], end + self._lengths_cut[cuts_before_end]

    def is_cut_between(self, start: int, end: int) -> bool:
        return bisect_left(self._cuts, start) < bisect_right(self._cuts, end)

    @cached_property
    def _cuts(self) -> list[int]:
        return list(accumulate(map(len, self._pieces[:-1:2])))

    @cached_property
    def _lengths_cut(self) -> list[int]:
        """How much is gone after no cut, one cut, two cuts, and so on."""
        return list(accumulate(map(len, self._pieces[1::2]), initial=0))


def without_escapes(text: str) -> Stripped | None:
    """The text without a terminal's escape sequences, if it has any."""
    patterns = [_ESCAPE] if "\x1b" in text else []
    if "\\" in text and "[" in text and re.search(_SPELLED_OUT_COLOUR, text):
        patterns.append(_SPELLED_OUT_COLOUR)
    return Stripped(text, "|".join(patterns)) if patterns else None


def without_invisible(text: str) -> Stripped | None:
    """The text without its invisible characters, if it has any."""
    unusual = text.encode(errors="surrogatepass").translate(None, _ORDINARY_BYTES)
    if not unusual:
        return None
    from moh.base.invisible import UNSEEN

    present = "".join(sorted(filter(UNSEEN.match, set(unusual.decode(errors="surrogatepass")))))
    if present and re.search(f"[{present}]{_NOT_IN_AN_EMOJI}", text):
        return Stripped(text, f"[{present}]+")
    return None
