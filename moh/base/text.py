"""Small operations on text that every package needs."""

import re

from moh.base.patterns import lazy_pattern

# Controls, bidirectional overrides, zero-width and tag characters: what a reviewer cannot see.
# The two joiners and the direction marks stay, as emoji, Persian and Hebrew need them.
INVISIBLE = lazy_pattern(
    "[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u200b\u2028-\u202e\u2060-\u2064\u2066-\u2069\ufeff"
    "\ud800-\udfff\U000e0000-\U000e007f]"
)
ESCAPE_SEQUENCE = r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\))"


def printable(text: str) -> str:
    """The text without anything that a terminal would act on or hide. Newlines and tabs stay."""
    if text.replace("\n", "").isprintable():
        return text
    if "\x1b" in text:
        text = re.sub(ESCAPE_SEQUENCE, "", text)
    return INVISIBLE.sub("", text).replace("\r", "")


def one_line(text: str) -> str:
    line = " ".join(text.split())
    return line if line.isprintable() else " ".join(printable(line).split())


def shorten(text: str, limit: int) -> str:
    """At most `limit` characters, cut between words where there are any."""
    if len(text) <= limit:
        return text
    cut = text[: limit - 1]
    words = cut.rpartition(" ")[0]
    return (words if len(words) > limit * 2 // 3 else cut).rstrip() + "…"


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def estimate_tokens(text: str) -> int:
    """Four bytes to a token. Counting bytes keeps the estimate fair to Chinese, Japanese and Korean."""
    return -(-len(text.encode(errors="replace")) // 4)


def split_lines(text: str) -> list[str]:
    """Lines with their ends. Unlike `str.splitlines`, a form feed or U+2028 ends no line."""
    return re.findall(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", text)


def bare_lines(text: str) -> list[str]:
    """The lines of `split_lines`, without their ends."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return lines if lines[-1] else lines[:-1]


def newline_of(text: str) -> str:
    """The line end that most of the text uses."""
    crlf = text.count("\r\n")
    counts = {"\n": text.count("\n") - crlf, "\r\n": crlf, "\r": text.count("\r") - crlf}
    return max(counts, key=counts.__getitem__)


def insert_lines(text: str, after: int, new: list[str]) -> str:
    """Put lines after the first `after` lines, with the text's own line ends. No old byte changes."""
    lines, newline = split_lines(text), newline_of(text)
    head = "".join(lines[:after])
    if head and not head.endswith(("\n", "\r")):
        head += newline
    return head + "".join(line + newline for line in new) + "".join(lines[after:])
