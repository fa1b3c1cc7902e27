"""Finds the words that make a sentence a rule or a ban.

Recall, summaries, retro and capture all read these words. What a mistake costs differs between them, so each
chooses the cues that are enough for it.
"""

from collections.abc import Iterator
from enum import Enum, auto
from functools import cache

from moh.language import lexicon
from moh.language.lexicon import others
from moh.language.phrases import Glossary, Words
from moh.language.sentences import masked
from moh.language.words import located_words, words_of


class Cue(Enum):
    BAN = auto()
    """Don't use npm. Stop using npm. npm is forbidden."""
    LASTING = auto()
    """Always, never, from now on."""
    DUTY = auto()
    """Tests must pass."""
    ADVICE = auto()
    """Tests should pass."""
    CHOICE = auto()
    """Use pnpm. We prefer pnpm. pnpm instead of npm."""
    ORDER = auto()
    """Keep it short. Make sure that it builds."""
    NEGATION = auto()
    """The tests don't need Docker."""


# The word lists that count wherever they stand, and those that count only at the start of a clause.
_ANYWHERE = {
    "strong ban": Cue.BAN,
    "banned": Cue.BAN,
    "lasting": Cue.LASTING,
    "duty": Cue.DUTY,
    "advice": Cue.ADVICE,
    "preference": Cue.CHOICE,
    "instead of": Cue.CHOICE,
    "negation": Cue.NEGATION,
}
_OPENING = {
    "ban": Cue.BAN,
    "ban with its verb": Cue.BAN,
    "choice": Cue.CHOICE,
    "order": Cue.ORDER,
    "denial": Cue.NEGATION,
}
_CLAUSE_BREAKS = (", ", ": ", "; ", ". ", "! ", "? ", " - ", "—", "–", "，", "：", "；", "。", "！")
_CONNECTIVES = lexicon.words("connective")


def cues_in(text: str) -> set[Cue]:
    """The ways in which the text sounds like a rule."""
    return set(each_cue(text))


def each_cue(text: str) -> Iterator[Cue]:
    """The cues of `cues_in` as they are found, for a caller that one is enough for. They may repeat."""
    for mark in _CLAUSE_BREAKS:  # Quicker than a pattern, and every stored fact comes through here.
        if mark in text:
            text = text.replace(mark, "\n")
    for clause in text.lstrip("_").split("\n"):
        words = words_of(clause)
        for start, _, name in _phrases_in(words):
            if name in _ANYWHERE:
                yield _ANYWHERE[name]
            elif name in _OPENING and (start == 0 or words[start - 1] in _CONNECTIVES):
                yield _OPENING[name]
    if not text.isascii():
        yield from [_ANYWHERE[name] for fragment, name in others.FRAGMENTS.items() if fragment in text]


def with_plain_bans(sentence: str) -> str:
    """Rewords each ban as "never" or "forbidden", so that a pattern need know only those two."""
    located = located_words(masked(sentence))
    reworded, done = "", 0
    for start, end, name in _phrases_in([word for word, _, _ in located]):
        if name in ("ban", "strong ban", "ban with its verb", "banned") and located[start][1] >= done:
            last = end - 2 if name == "ban with its verb" else end - 1
            reworded += sentence[done : located[start][1]] + ("forbidden" if name == "banned" else "never")
            done = located[last][2]
    return reworded + sentence[done:]


def _phrases_in(words: Words) -> Iterator[tuple[int, int, str]]:
    """Where each phrase starts and ends, and its list. "Never mind" and its like hide the cue they hold."""
    glossary = _glossary()
    for start in glossary.starts(words):
        found = glossary.matches(words, start)
        if found and max(found)[1] != "no rule":
            for end, name in sorted(found, reverse=True):
                yield start, end, name


@cache
def _glossary() -> Glossary:
    return Glossary({name: lexicon.listing(name) for name in (*_ANYWHERE, *_OPENING, "no rule")})
