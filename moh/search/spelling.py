"""Words that were mistyped, or typed only in part."""

from moh.language.stem import stem

SHORTEST_GUESS = 3

_PREFIX = 0.85
_ONE_SLIP = 0.85
_TWO_SLIPS = 0.7
_INSIDE = 0.6


def likeness(typed: str, word: str) -> float:
    """How likely it is that someone who typed the one meant the other, from 0 to 1."""
    if len(typed) >= SHORTEST_GUESS and word.startswith(typed):
        return _PREFIX
    # Numbers are never guessed at. The second test only rules out most words cheaply.
    if not typed.isalpha() or len(set(typed).difference(word)) > 2:
        return 0
    spellings = ((typed, word), (stem(typed), stem(word)))
    # The shorter a word, the fewer slips it takes to make another word of it.
    if any(len(one) >= 4 and len(one + other) > 7 and _within(one, other, 1) for one, other in spellings):
        return _ONE_SLIP
    if any(len(one) >= 8 and _within(one, other, 2) for one, other in spellings):
        return _TWO_SLIPS
    return _INSIDE if len(typed) >= 5 and typed in word else 0


def _within(one: str, other: str, slips: int) -> bool:
    """Whether that many letters added, dropped, changed or swapped turn one into the other."""
    if one == other or not slips or abs(len(one) - len(other)) > slips:
        return one == other
    while one and other and one[0] == other[0]:
        one, other = one[1:], other[1:]
    rests = [(one[1:], other), (one, other[1:]), (one[1:], other[1:])]
    if one[:2] == other[1::-1]:
        rests.append((one[2:], other[2:]))
    return any(_within(*rest, slips - 1) for rest in rests)
