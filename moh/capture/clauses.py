"""Cuts a sentence into clauses, and peels from each the words that are not part of what it says."""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from moh.capture import markers
from moh.language import lexicon
from moh.language.phrases import Phrases, Words
from moh.language.sentences import masked
from moh.language.words import located_words

_JOINT = re.compile(
    r"[,;:](?: |$)| [-–—]+ |—|[，；：]| (?=(?:so|but|then|quindi|però) )"
    r"| (?=(?:and|e) (?:please |also )?(?:always|never|from now|going forward|in future|remember|we |d'ora))",
    re.IGNORECASE,
)
_ASIDE = re.compile(r"(?<=not|n't|ver), [^,]{1,30},")  # "Do not, ever, push": one clause.
# A clause that opens like this sets the scene for the next one, and the two are read together.
_SETS_THE_SCENE = lexicon.phrases("sets the scene")
_NEXT_TIME_SOMEONE = Phrases("next time you|we|i|it|the")
_CUE_WORDS = ("always", "never", "remember")


class Mark(IntEnum):
    NONE = 0
    REPEATED = 1
    """The person has said it before."""
    TOLD = 2
    """The person offered it as something to know."""
    LASTING = 3
    """The person said that it holds from now on."""
    REQUESTED = 4
    """The person asked for it to be remembered."""


class Clause(NamedTuple):
    start: int
    end: int
    words: Words
    """Empty for a clause that is nothing but filler or a mark."""
    mark: Mark
    scene: int = 0
    """How many of the words only say where or when it applies."""


def clauses_of(sentence: str) -> list[Clause]:
    joined: list[Clause] = []
    scene_open = False
    for clause in _pieces(_ASIDE.sub(lambda aside: aside[0].replace(",", " "), masked(sentence))):
        if scene_open and clause.words and clause.mark != Mark.REQUESTED:
            scene = joined.pop()
            words, mark = [*scene.words, *clause.words], max(scene.mark, clause.mark)
            joined.append(Clause(scene.start, clause.end, words, mark, len(scene.words)))
        else:
            joined.append(clause)
        scene_open = bool(_SETS_THE_SCENE.opening(clause.words))
    return joined


def _pieces(sentence: str) -> Iterator[Clause]:
    start = 0
    for end, after in [*(joint.span() for joint in _JOINT.finditer(sentence)), (len(sentence), 0)]:
        located = [(_spelt(word), start + a, start + b) for word, a, b in located_words(sentence[start:end])]
        if sentence[end : end + 1] in (":", "：") and markers.announces_rules(sentence[start:end]):
            yield Clause(start, end, [], Mark.REQUESTED)
        elif located:
            yield _peeled(located, start, end)
        start = after


def _spelt(word: str) -> str:
    """Mends a slip in one of the few words that most rules hang on."""
    for cue in _CUE_WORDS:
        if word[:2] == cue[:2] and not word.startswith(cue) and len(set(cue) - set(word)) < 2:
            from difflib import get_close_matches  # Slow to load, and few messages come this far.

            return cue if get_close_matches(word, [cue], 1, 0.82) else word
    return word


def _peeled(located: list[tuple[str, int, int]], start: int, end: int) -> Clause:
    words, mark = [word for word, _, _ in located], Mark.NONE
    first, last = 0, len(words)
    while (peel := _opening(words[first:]))[0]:
        first, mark = first + peel[0], max(mark, peel[1])
    while (peel := _closing(words[first:last]))[0]:
        last, mark = last - peel[0], max(mark, peel[1])
    if last > first and markers.IT_LASTS.opening(words[first:last]) == last - first:
        return Clause(start, end, [], max(mark, Mark.LASTING))
    if first >= last or words[first:last] == ["no"]:
        return Clause(start, end, [], mark)
    start = located[first][1] if first else start
    return Clause(start, located[last][1] if last < len(words) else end, words[first:last], mark)


def _opening(words: Words) -> tuple[int, Mark]:
    if (length := markers.FROM_NOW_ON.opening(words)) and not _NEXT_TIME_SOMEONE.opening(words):
        return length, Mark.LASTING
    if length := markers.request_length(words):
        return length, Mark.REQUESTED
    if length := markers.POLITE_ORDER.opening(words):
        return length - 1, Mark.TOLD
    if length := markers.REMINDER.opening(words):
        return length, Mark.NONE
    if length := markers.TELLING.opening(words):
        return length, Mark.TOLD
    if length := markers.AGAIN.opening(words):
        return length, Mark.REPEATED
    return markers.FILLER.opening(words), Mark.NONE


def _closing(words: Words) -> tuple[int, Mark]:
    if length := markers.CLOSING_FROM_NOW_ON.closing(words):
        return length, Mark.LASTING
    return markers.POLITENESS.closing(words), Mark.NONE
