"""A statement as the parser of bans walks it: words, marks and code spans, each kept as it was written."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from moh.language import lexicon
from moh.language.phrases import Phrases
from moh.language.rules import with_plain_bans
from moh.language.sentences import sentences_of

CODE = "`"
"""What stands for a code span among a statement's words."""

_LONGEST_TEXT = 2000
_LONGEST_NAME = 4
"""In words, where no backticks say where a name ends."""
_TOKEN = re.compile(r"`[^`]+`|[\w.*/@'’-]*[\w*/]|[.,;:!?()—–-]")
_BREAKS = frozenset(".,;:!?()—–-")
_JOINS = (",", "or", "nor", "and", "/")

_EMPHASIS = lexicon.phrases("emphasis")
_REASON = lexicon.phrases("before a reason")
_EXCEPTION = lexicon.phrases("makes an exception")
_CIRCUMSTANCE = lexicon.phrases("circumstance")
_PLACE = lexicon.phrases("place or purpose")
_NO_NAME = lexicon.phrases(
    "emphasis", "before a reason", "makes an exception", "circumstance", "place or purpose", "after a name",
    "instead of", "rejection", "no name",
)  # fmt: skip


class StatementWords(NamedTuple):
    sentence: str
    """The whole sentence that it is part of."""
    words: list[str]
    """In lower case, with each ban as "never" or "forbidden"."""
    written: list[str]
    """The same words in their own case, and each code span's content."""

    @property
    def has_exception(self) -> bool:
        return _EXCEPTION.within(self.words)

    def is_break(self, at: int) -> bool:
        return at >= len(self.words) or self.words[at] in _BREAKS

    def opens_condition(self, at: int) -> bool:
        """Whether the rest holds only at times, as after "when", or after "In CI" at a clause's start."""
        if _EMPHASIS.opening(self.words, at):
            return False
        opens_clause = at == 0 or self.is_break(at - 1)
        return bool(
            _CIRCUMSTANCE.opening(self.words, at) or (opens_clause and _PLACE.opening(self.words, at))
        )

    def past(self, phrases: Phrases, at: int) -> int:
        """The place after any run of these phrases."""
        while length := phrases.opening(self.words, at):
            at += length
        return at

    def ends_at(self, at: int) -> bool:
        """Whether only an emphasis or a reason follows. Anything else may be a condition."""
        at = self.past(_EMPHASIS, at)
        if self.words[at : at + 1] == ["("] and ")" in self.words[at:]:
            return not self.opens_condition(at + 1) and self.ends_at(self.words.index(")", at) + 1)
        if self.words[at : at + 1] == [","]:
            return not self.opens_condition(at + 1)
        return self.is_break(at) or bool(_REASON.opening(self.words, at))

    def names(self, at: int) -> tuple[list[str], int]:
        """Read a list such as "npm, yarn or `bun x`". Gives the names, and the place after them."""
        names: list[str] = []
        listed, end = 0, at
        joins: list[str] = []
        while (name_end := self._end_of_name(at)) > at:
            is_code = self.words[at] == CODE
            if names and not is_code and (name_end > at + 1 or self.words[end - 1] == CODE):
                break  # A further clause, such as "and run the tests".
            names.append(self._name(at, name_end))
            at = name_end
            if is_code or joins != [","]:  # After a comma, a plain word is an item only if the list goes on.
                listed, end = len(names), at
            joins = []
            while at < len(self.words) and self.words[at] in _JOINS:
                joins.append(self.words[at])
                at += 1
            if not joins:
                break
        return names[:listed], end

    def _end_of_name(self, start: int) -> int:
        if self.words[start : start + 1] == [CODE]:
            return start + 1
        if self.words[start : start + 1] == ["run"]:  # Further on, it may be part of a name: npm run dev.
            return start
        at = start
        while at < start + _LONGEST_NAME and not self.is_break(at):
            if self.words[at] in (CODE, *_JOINS) or _NO_NAME.opening(self.words, at):
                break
            at += 1
        return at

    def _name(self, start: int, end: int) -> str:
        return " ".join(self.written[start:end])


def statements_in(text: str) -> Iterator[StatementWords]:
    """The parts of each sentence. "X is generated" stays with the "do not edit it" that follows."""
    for line in text[:_LONGEST_TEXT].splitlines():
        waiting: list[tuple[str, str]] = []
        for sentence in sentences_of(without_bold(line)):
            for part in re.split(r"(?<=;)\s+", sentence):
                parts = [*waiting, (sentence, part)]
                yield _statement(parts)
                waiting = [(sentence, part)] if "generated" in part else []


def without_bold(text: str) -> str:
    """The text without Markdown's `**`, which a glob keeps."""
    return re.sub(r"(`[^`]*`)|(?<![\w/*])\*\*(?=[\w`])|(?<=[\w`.:!)])\*\*", lambda mark: mark[1] or "", text)


def _statement(parts: list[tuple[str, str]]) -> StatementWords:
    tokens = _TOKEN.findall(with_plain_bans(" ".join(part for _, part in parts)))
    tokens = [token for token in tokens if token.strip("` ")]
    words = [CODE if token[0] == "`" else re.sub("['’]", "", token.lower()) for token in tokens]
    sentence = " ".join(dict.fromkeys(sentence for sentence, _ in parts))
    return StatementWords(sentence, words, [token.strip("` ") for token in tokens])
