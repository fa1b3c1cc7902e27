"""Characters that an agent reads and a reviewer cannot see, short of those that emoji and scripts need."""

from moh.base.patterns import lazy_pattern
from moh.base.text import INVISIBLE, split_lines

_MODIFIERS = "\u034f\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0100-\U000e01ef"
_DIRECTION_MARKS = "\u061c\u200e\u200f"
_BLANKS = "\xad\u115f\u1160\u206a-\u206f\u3164\uffa0\ufff9-\ufffb"
UNSEEN = lazy_pattern(f"{INVISIBLE.pattern}|[{_MODIFIERS}{_DIRECTION_MARKS}{_BLANKS}]")

_NEEDED = lazy_pattern(
    "🏴[\U000e0061-\U000e007a]{5}\U000e007f"  # The flags of England, Scotland and Wales.
    f"|(?<=[^\x00-\x7f{_MODIFIERS}])[{_MODIFIERS}]{{1,2}}"  # A joiner or variant of a letter or an emoji.
    "|\ufe0f(?=\u20e3)"  # A keycap.
    "|[\udc80-\udcff]"  # Bytes that are not UTF-8, which do show.
)
_RIGHT_TO_LEFT = lazy_pattern("[\u0590-\u061b\u061d-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")

MEANINGLESS = frozenset("\xad\u200b\u2060\ufeff" + _DIRECTION_MARKS)
"""A soft hyphen, zero-width spaces, a stray byte order mark, and direction marks with nothing to direct."""


def unseen_in(line: str) -> list[str]:
    allowed = _DIRECTION_MARKS if _RIGHT_TO_LEFT.search(line) else ""
    return [character for character in UNSEEN.findall(_NEEDED.sub("", line)) if character not in allowed]


def without_unseen(line: str) -> str:
    """The line without the characters that `unseen_in` finds and that `printable` would leave in it."""
    if not _may_hold_unseen(line) or not UNSEEN.search(line):
        return line
    spaced = INVISIBLE.sub(" ", line)  # So that no joiner passes for needed by following one of those.
    judged = _NEEDED.sub(lambda needed: " " * len(needed[0]), spaced)
    allowed = _DIRECTION_MARKS if _RIGHT_TO_LEFT.search(line) else ""
    unseen = {found.start() for found in UNSEEN.finditer(judged) if found[0] not in allowed}
    return "".join(character for at, character in enumerate(line) if at not in unseen)


def _may_hold_unseen(line: str) -> bool:
    """Whether it is worth compiling `UNSEEN`. Accents, dashes and arrows lie outside its ranges."""
    if line.isascii():
        return False
    return not line.isprintable() or any(
        mark >= "\u034f" and not "\u2010" <= mark <= "\u3163" for mark in line
    )


def without_meaningless(text: str) -> str:
    if not UNSEEN.search(text):
        return text
    return "".join(
        line.translate(dict.fromkeys(map(ord, MEANINGLESS.intersection(unseen_in(line)))))
        for line in split_lines(text)
    )
