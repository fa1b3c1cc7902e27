"""Cuts text into sentences."""

import re

_END = r"[.!?]\s+|[。！？]"
_ABBREVIATIONS = ("e.g.", "i.e.", " vs.", " cf.")
_QUOTATIONS = (
    r"`[^`]*`",
    r'"[^"]*"',
    r"“[^“”]*”|「[^「」]*」|«[^«»]*»|‘[^‘’]*’",
    r"(?<!\w)'\w[^']*'(?!\w)",  # Not the apostrophes of "don't" and "users'".
    r"\([^()]*\)|\[[^\[\]]*\]",
    r"https?://\S*\w",
)
_OPENING_MARKS = (*"`\"“「«‘'([", "http")
QUOTATION = "|".join(_QUOTATIONS)
"""A pattern for a quotation, a code span, an aside or an address."""


def sentences_of(line: str) -> list[str]:
    """The sentences of one line, as written. None ends inside a quotation, a code span or an aside."""
    found, start = [], 0
    if re.search(_END, line):  # Most lines are one sentence, and need no masking.
        for end in re.finditer(_END, masked(line)):
            if not _is_abbreviation(line, end.start(), end.end()):
                found.append(line[start : end.end()].strip())
                start = end.end()
    found.append(line[start:].strip())
    return [sentence for sentence in found if sentence]


def masked(text: str) -> str:
    """The text, just as long, with asides blank and each quotation, address or code span as a row of x."""
    if not any(mark in text for mark in _OPENING_MARKS):  # Spares compiling the pattern.
        return text
    return re.sub(QUOTATION, _mask, text)


def _mask(quotation: re.Match[str]) -> str:
    filler = " " if quotation[0].startswith("(") else "x"
    return filler * len(quotation[0])


def _is_abbreviation(line: str, stop: int, following: int) -> bool:
    """Whether the full stop at `stop` only shortens a word."""
    before = line[max(stop - 4, 0) : stop + 1].lower()
    if before.endswith("etc."):
        return not line[following : following + 1].isupper()
    return before.endswith(_ABBREVIATIONS)
