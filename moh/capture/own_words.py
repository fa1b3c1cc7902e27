"""What a person said in their own voice: a message without its code, quotations, pastes and templates."""

import re
from collections.abc import Iterator

from moh.base.hints import NamedTuple
from moh.base.text import printable
from moh.capture import markers
from moh.language import lexicon
from moh.language.sentences import QUOTATION, masked, sentences_of
from moh.language.words import words_of

_LONGEST_TYPED = 1500  # People seldom type more characters; a longer text was pasted or expanded.
_LONGEST_READ = 100_000
_MOST_ITEMS = 10
_MOST_JOINTS = 40  # A line with more commas and colons is data.
_FENCE = re.compile(r"\s*(```|~~~|\"\"\")")
_OPENING_TAG = re.compile(r"\s*<([A-Za-z][\w-]*)[^<>]*>")
_ATTACHMENT = re.compile(r"\[(?:Image|Pasted|Request interrupted)[^\[\]]{0,60}\]")
_ITEM = re.compile(r"\s*(?:[-*+•]|\d{1,2}[.)、])\s+")
_DOCUMENT = re.compile(r"#{1,6} \S|---+$|===+$|\*\*[^*]+\*\*:?$|\*\*[^*]+:\*\*|[A-Z][A-Z _]{3,}:$")
_MACHINE = re.compile(
    r"""
      \s{2,}\S | \t                                  # indented
    | \s*(?:[>$|{}\[@+⎿●│✓✗]|//|/\*|\#|--)           # quoted, a prompt, a table, a comment, a diff
    | \W*\d[\d:/T.-]{6,}                             # a time stamp
    | \S+:\d+[:\s]                                   # file and line
    | .*\b(?:WARN|WARNING|ERR|ERROR|INFO|DEBUG|FATAL|FAIL|FAILED)\b
    | \S*(?i:error|warning|exception|hint|tip|help|fatal|remote|notice)(?:\[\w+\]|\ \w*\d+)?:
    | [A-Z]+\d+:?\s                                  # a diagnostic's code
    | (?i:user|human|assistant|system|claude|codex):
    | .*[;{}]$
    """,
    re.VERBOSE,
)
_TEMPLATE = lexicon.phrases("template")
# Said before a colon, these hand the floor to another text.
_INTRODUCES = lexicon.phrases("introduces a paste")


class OwnWords(NamedTuple):
    sure: list[str]
    """The sentences that the person surely typed."""
    likely: list[str]
    """Those that may have been pasted: the items of a list, and the start of a long text."""


def own_sentences(message: str) -> list[str]:
    return own_words(message).sure


def own_words(message: str) -> OwnWords:
    lines = _ATTACHMENT.sub("", printable(message[:_LONGEST_READ])).strip().split("\n")
    if _TEMPLATE.opening(words_of(lines[0][:200])) or "$ARGUMENTS" in message:
        return OwnWords([], [])
    prose: list[str] = []
    items: list[str] = []
    for line, is_item in _own_lines(_without_blocks(lines)):
        if not is_item:
            prose.append(line)
        elif len(items) < _MOST_ITEMS:
            items.append(line)
        if not is_item and sum(map(len, prose)) > _LONGEST_TYPED:
            return OwnWords([], _sentences(prose[:-1]))
    return OwnWords(_sentences(prose), _sentences(items))


def _sentences(lines: list[str]) -> list[str]:
    return [sentence for line in lines for sentence in sentences_of(line)]


def _without_blocks(lines: list[str]) -> Iterator[str]:
    """A fenced or tagged block is left as one quoted line, which shows where a paste was."""
    closer = ""
    for line in lines:
        if closer:
            closer = "" if closer in line else closer
        elif opening := _FENCE.match(line) or _OPENING_TAG.match(line):
            closer = f"</{opening[1]}>" if opening[1][0].isalpha() else opening[1]
            closer = "" if closer in line[opening.end() :] else closer
            yield ">"
        else:
            yield line.rstrip()[: _LONGEST_TYPED + 1]


def _own_lines(lines: Iterator[str]) -> Iterator[tuple[str, bool]]:
    """Each line, and whether it is an item of a list that is not one of rules.

    It stops where a document or an unfenced paste begins, as nothing tells where it ends.
    """
    lead_in = ""
    for line in filter(None, lines):
        item = _ITEM.match(line)
        if _DOCUMENT.match(line):
            return
        if item and markers.announces_rules(lead_in):
            yield f"{lead_in} {line[item.end() :]}", False
        elif item:
            if not _introduces_paste(lead_in) and not _is_from_a_machine(line[item.end() :]):
                yield line[item.end() :], True
        elif line.lstrip().startswith(">"):
            lead_in = ""
        elif not _is_from_a_machine(line):
            if _introduces_paste(lead_in):
                return
            own, paste = _before_paste(line)
            yield own, False
            if paste and not re.match(QUOTATION, paste.strip()):
                return
            lead_in = sentences_of(line)[-1] if line.endswith((":", "：")) else ""


def _is_from_a_machine(line: str) -> bool:
    return bool(_MACHINE.match(line)) or sum(map(line.count, ",:;，：")) > _MOST_JOINTS


def _before_paste(line: str) -> tuple[str, str]:
    for colon in re.finditer(r": |：(?=.)", masked(line)):
        if colon.start() and _introduces_paste(sentences_of(line[: colon.end()])[-1]):
            return line[: colon.start()], line[colon.end() :]
    return line, ""


def _introduces_paste(lead_in: str) -> bool:
    return _INTRODUCES.within(words_of(masked(lead_in))) and not markers.announces_rules(lead_in)
