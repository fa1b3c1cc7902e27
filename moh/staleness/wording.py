"""Whether a sentence relies on a name. It may name a thing that is gone, unwanted, foreign or made up."""

import re
from collections.abc import Iterator

from moh.base.hints import Literal, NamedTuple

Reliance = Literal["plain", "likely"]
"""A name is likely to be relied on where only an aside speaks against it."""

_MAX_TEXT = 4000
_UNWANTED = r"instead of|rather than|in place of|\bnot|\bno|without|\bold|former|legacy|replace[sd]"
_AN_EXAMPLE = r"e\.g\.,?|for example,?|such as|\blike"
_BRING_IN = r"add|commit|(?:re-?)?create|restore|reintroduce|bring back|check in|look for"
_KEPT_OUT = rf"(?:never|not|n['’]t) (?:{_BRING_IN})"
_MORE = r"(?: separate| extra| additional| standalone)?"
_NOT_RELIED_ON = rf"(?:{_UNWANTED}|{_AN_EXAMPLE}|{_KEPT_OUT})(?: an?| the| any)?{_MORE} [`*\"']*$"
_A_BAD_EXAMPLE = r"^[\W\d]*(?:❌|(?:avoid|bad|wrong|don't|not allowed|disallowed|forbidden|banned)\**:)"
_IF_THERE = r"^[\W_]*(?:if|where|when) (?:present|(?:it|one|they) (?:exists?|is there|is present))\b"
_LISTED_BEFORE = r"(?:`[^`]*`(?:,| or| and|, or|, and) )+$"
_LEFT_BEHIND = (
    r"(?:(?:instead of|rather than) \w+ing|(?:updat|chang|migrat|convert)\w+ from)(?: an?| the)? `?$"
)
_WARNED_OFF = r"(?:never|not|n['’]t|avoid)(?: use| run| call)? [`*\"']*$"
_OF_THE_PAST = r"\b(?:used to|formerly|previously|no longer|any ?more)\b"
_OF_A_CHANGE = r"\b(?:(?:re)?moved|deleted|dropped|renamed|replaced|retired|gone|migrated|switched|became)\b"
_OF_THE_PRESENT = r"\b(?:to|into|by|with|in|now|use|see|run|became) [`*\"']*$"
_OF_ANOTHER_PROJECT = r"(?<!\bthis)(?<!\bthe)(?<!\bour) repo(?:sitory)?\b|\bupstream\b"
_TURNED_DOWN = r"\binstead\b(?! of).*….*\b(?:breaks?|broke|fails?|failed|would)\b|\b(?:we|was|were) tried\b"
_REJECTED = r"^`?(?:(?:,| and| or) `[^`]*`)* (?:was|were) (?:considered and )?rejected\b"
_IN_HISTORY = r"\b(?:git (?:log|show|history)|(?:old|older|earlier) commits?|(?:commit|tag) that)\b"
_ASIDE = r",? (?:but |and |so |as |since |because )?(?:we|you|i) (?![^,]*\b(?:it|them|that|this)\b)"

_MAKING = r"creat|generat|add\b|writ|output|sav|produc|put\b|place|copy|cp\b|mkdir|touch|new\b"
_SUPPOSING = r"example|e\.g|if\b|when\b|once\b|optional|planned|future|will\b|todo"
_KEPT_APART = r"ignored|legacy|branch"
_FOREIGN = (
    r"\b(?:separate|other|another|sibling|external|own|different) (?:\w+ )?(?:repo|project|checkout)"
    r"|[`*] repo|\bupstream\b|\buser['’]?s['’]? |github\.com/"
)
_STAND_IN = r"foo|bar|baz|my[a-z]*|your|new|some|example|specific|name|path|x+|n+|y{4}"


class SentencePart(NamedTuple):
    """A part of a sentence, between semicolons or dashes."""

    start: int
    text: str
    earlier: str
    """What its sentence says before it."""
    later: str

    def reliance(self, start: int, end: int) -> Reliance | None:
        """How surely the clause relies on what it names from `start` to `end`. None if it does not."""
        before, after = self.text[:start].lower(), self.text[end:].lower()
        if re.search(f"{_TURNED_DOWN}|{_IN_HISTORY}", f"{self.earlier}{before}…{after}{self.later}".lower()):
            return None
        if _is_relied_on(before, after):
            return "plain"
        return "likely" if _is_relied_on(before, re.split(_ASIDE, after)[0]) else None


def clauses(text: str) -> Iterator[SentencePart]:
    """The clauses of a paragraph, however it is wrapped."""
    start = 0
    for sentence in re.split(r"(?<!e\.g)\. ", text[:_MAX_TEXT].replace("\n", " ")):
        at = 0
        for piece in re.split(r"(; | — )", sentence):
            if piece not in ("; ", " — "):
                yield SentencePart(start + at, piece, sentence[:at], sentence[at + len(piece) :])
            at += len(piece)
        start += len(sentence) + len(". ")


def is_placeholder(name: str) -> bool:
    """Whether a name only stands in for a real one, as `src/foo.js` does."""
    return bool(
        re.search(rf"(?i)(?:^|[/_.-])(?:{_STAND_IN})(?:$|[/_.-])|(?-i:my[A-Z]|Here\b)|\.\.\.|[\[(]", name)
    )


def words_of(name: str) -> list[str]:
    """The words of an identifier in lower case, however they are joined."""
    return [word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+\d*", name)]


def is_supposed(text: str) -> bool:
    """Whether a text speaks of things that are yet to be made, or that need not exist."""
    return bool(re.search(rf"(?i)\b(?:{_MAKING}|{_SUPPOSING}|{_KEPT_APART})", text))


def is_to_be_made(text: str) -> bool:
    return bool(re.search(rf"(?i)\b(?:{_MAKING}|defin|introduc|planned|future|todo)", text))


def is_of_an_example(text: str) -> bool:
    return bool(re.search(r"(?i)\b(?:examples?|e\.g|such as|template|bad|wrong)\b|❌", text))


def is_of_another_project(text: str) -> bool:
    return bool(re.search(_FOREIGN, text, re.IGNORECASE))


def _is_relied_on(before: str, after: str) -> bool:
    near, whole = before[-60:], f"{before}…{after}"
    if re.search(_NOT_RELIED_ON, near) or re.search(f"{_OF_THE_PAST}|{_OF_ANOTHER_PROJECT}", whole):
        return False
    if re.search(_NOT_RELIED_ON, re.sub(_LISTED_BEFORE, "", before[-200:])) or re.search(_LEFT_BEHIND, near):
        return False
    if re.search(_A_BAD_EXAMPLE, before) or re.search(f"{_IF_THERE}|{_REJECTED}", after):
        return False
    if re.search(_WARNED_OFF, near) and not after.partition(",")[0].strip("`*\"'.! "):
        return False
    return not re.search(_OF_A_CHANGE, whole) or bool(re.search(_OF_THE_PRESENT, near))
