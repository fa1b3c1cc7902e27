"""What a person said in their own voice: a message without its code, quotations, pastes and templates."""

import re
from collections.abc import Iterator
from itertools import pairwise

from moh.base.text import printable
from moh.capture import markers
from moh.language.phrases import Phrases, words_of

_LONGEST_TYPED = 1500  # People seldom type more characters; a longer text was pasted or expanded.
_LONGEST_READ = 100_000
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
_TEMPLATE = Phrases("""
    you are a|an|the|now|my, youre a|an .. expert|assistant|engineer|agent|reviewer, act as
    your task|job|role is, this session is being continued, caveat the messages, base directory for this skill
    implement the following plan, please analyze this codebase, generate a file named
    the user opened|selected|wants|asked, your goal is, sei un|una, 你是一
""")
# Said before a colon, these hand the floor to another text.
_INTRODUCES = Phrases("""
    says|said|saying|wrote|writes|reads|states|replied|commented|posted|sent|suggests|recommends|claims
    prints|printed|shows|returns|returned|gives|got|getting|output|error|logs|warning|trace
    translate|summarize|summarise|proofread|rewrite|rephrase|reword|shorten|paraphrase|quote|pasted|pasting|paste
    following|below|heres, here is|are, according to, from the|their|our|a|my
    review|check|read|explain|fix this|these
    text|copy|label|title|tooltip|banner|caption|headline|placeholder|sentence|paragraph|prompt|template|example
    readme|docs|documentation|article|post|email|ticket|issue|comment|docstring|changelog|transcript|draft
    dice|scrive|scritto|traduci|riassumi|ecco|errore|testo, 翻译, 总结, 如下, 报错, 说, 写道, 文案, 内容, 提示
""")
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!e\.g\.)(?<!i\.e\.)(?<! vs\.)\s+|(?<=[。！？])")
_QUOTATION = re.compile(
    r"""`[^`]*`|"[^"]*"|“[^”]*”|「[^」]*」|«[^»]*»|‘[^’]*’|(?<!\w)'\w[^']*'(?!\w)"""
    r"|\([^()]*\)|\[[^\[\]]*\]|https?://\S*\w"
)


def own_sentences(message: str) -> list[str]:
    lines = _ATTACHMENT.sub("", printable(message[:_LONGEST_READ])).strip().split("\n")
    if _TEMPLATE.opening(words_of(lines[0][:200])) or "$ARGUMENTS" in message:
        return []
    own: list[str] = []
    for line in _own_lines(_without_blocks(lines)):
        own.append(line)
        if sum(map(len, own)) > _LONGEST_TYPED:
            return []
    return [sentence for line in own for sentence in _sentences(line)]


def masked(text: str) -> str:
    """The text, just as long, with asides blank and each quotation, address or code span as a row of x."""
    return _QUOTATION.sub(lambda found: (" " if found[0][0] == "(" else "x") * len(found[0]), text)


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


def _own_lines(lines: Iterator[str]) -> Iterator[str]:
    """Stops where a document or an unfenced paste begins, as nothing tells where it ends."""
    lead_in = ""
    for line in filter(None, lines):
        item = _ITEM.match(line)
        if _DOCUMENT.match(line):
            return
        if item and markers.announces_rules(lead_in):
            yield f"{lead_in} {line[item.end() :]}"
        elif line.lstrip().startswith(">"):
            lead_in = ""
        elif not item and not _is_from_a_machine(line):
            if _introduces_paste(lead_in):
                return
            own, paste = _before_paste(line)
            yield own
            if paste and not _QUOTATION.match(paste.strip()):
                return
            lead_in = _sentences(line)[-1] if line.endswith((":", "：")) else ""


def _is_from_a_machine(line: str) -> bool:
    return bool(_MACHINE.match(line)) or sum(map(line.count, ",:;，：")) > _MOST_JOINTS


def _before_paste(line: str) -> tuple[str, str]:
    for colon in re.finditer(r": |：(?=.)", masked(line)):
        if colon.start() and _introduces_paste(_sentences(line[: colon.end()])[-1]):
            return line[: colon.start()], line[colon.end() :]
    return line, ""


def _introduces_paste(lead_in: str) -> bool:
    return _INTRODUCES.within(words_of(masked(lead_in))) and not markers.announces_rules(lead_in)


def _sentences(line: str) -> list[str]:
    cuts = [0, *(end.end() for end in _SENTENCE_END.finditer(masked(line))), len(line)]
    return [line[start:end].strip() for start, end in pairwise(cuts) if line[start:end].strip()]
