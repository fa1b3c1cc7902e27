"""The line of a command's output that says what went wrong, less the parts that vary from run to run."""

import re
from itertools import groupby

from moh.base.text import printable

GAP = "…"

_LONGEST_QUOTE = 110
_LONGEST_LINE = 400
_FEWEST_WORDS = 2
_LINES_OF_A_BARE_MESSAGE = 3
_EXCEPTION = re.compile(r"(?:E +)?[\w.]*(?:Error|Exception)\b(?: \[\w+\])?: \S")
_TROUBLE = re.compile(
    r"(?i)\b(?:^error|error(?=[:\[])|(?-i:ERROR)|err!|fatal|denied|refused|invalid"
    r"|cannot|can't|could not|couldn't|unable to|failed to"
    r"|must be|requires|is required|does not exist|already in use|out of memory"
    r"|unknown|unrecognized|unsupported|missing|no such|no module|no matches|no rule to"
    r"|not (?:found|set|permitted|recognized|installed|running))(?!\w)"
)
# The code was wrong, and not the command.
_FAILED_TEST = re.compile(r"(?m)AssertionError|^E +assert |^\s*--- FAIL|^\s*Expected:|assertion .*failed")
# These say only that something failed, or are no message at all.
_SAYS_NOTHING = re.compile(
    r"(?i)^(?:[>$=-]|note:|hint:|warning|level=(?:info|debug|warn)|raise |except |make.*\*\*\* \[)"
    r"|exit(?:ed with)? (?:code|status)|task failed|command failed|complete log|tool_use_error|left out\]"
)
# The agent lost track of its folder, or guessed at a name.
_LOST = re.compile(
    r"(?i)\b(?:cd|ls|cat|find|grep|sed|head|stat|can't open|cannot change to)\b.*no such file"
    r"|pathspec .* did not match"
)
_VARIES = re.compile(r"[/\\~<>{}]|:\d|^\W*\d|\b[0-9a-f]{7,}\b|\d{3}|\[redacted")


def error_in(output: str, *, is_failure: bool) -> str:
    """The error as a fact would quote it. Empty if there is none, or if a test failed.

    Without `is_failure`, only a line that reads as an error counts.
    """
    lines = [line.strip()[:_LONGEST_LINE] for line in printable(output).splitlines()]
    if _FAILED_TEST.search(output) or any(map(_LOST.search, lines)):
        return ""
    lines = [line for line in lines if line and not _SAYS_NOTHING.search(line)]
    # A traceback ends with its exception. Other tools give the cause first, and then what came of it.
    telling = [*filter(_EXCEPTION.match, reversed(lines)), *filter(_TROUBLE.search, lines)]
    if is_failure and len(lines) <= _LINES_OF_A_BARE_MESSAGE:
        telling += lines
    return next(filter(None, map(_quoted, telling)), "")


def shows_trouble(output: str) -> bool:
    return bool(_FAILED_TEST.search(output) or _TROUBLE.search(output) or error_in(output, is_failure=False))


def with_gaps(words: list[str]) -> str:
    """Join words, with one gap for each run of them."""
    runs = groupby(words, key=lambda word: word == GAP)
    return " ".join(GAP if is_gap else " ".join(run) for is_gap, run in runs)


def _quoted(line: str) -> str:
    plain = re.sub(r"^E +", "", line).translate(str.maketrans('"`“”', "''''"))
    words = [GAP if _VARIES.search(word) else word for word in plain.split()]
    while len(with_gaps(words)) > _LONGEST_QUOTE:
        words.pop()
    if sum(any(map(str.isalpha, word)) for word in words) < _FEWEST_WORDS and line.isascii():
        return ""
    return with_gaps(words).strip(f"{GAP} :")
