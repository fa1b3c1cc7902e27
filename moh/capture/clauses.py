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

_PUNCTUATION = r"[,;:](?: |$)| [-–—]+ |—|[，；：]"
_TURNING = r" (?=(?:so|but|then|quindi|però) )"
_RULE_OPENERS = "always|never|from now|going forward|in future|remember[,:]|remember that|we |d'ora"
_AND_A_RULE = rf" (?=(?:and|e) (?:please |also )?(?:{_RULE_OPENERS}))"
_JOINT = re.compile(f"{_PUNCTUATION}|{_TURNING}|{_AND_A_RULE}", re.IGNORECASE)
_ASIDE = re.compile(r"(?<=not|n't|ver),(?: [^,]{1,30},|(?= ever ))")  # "Do not, ever, push": one clause.
# A clause that opens like this sets the scene for the next one, and the two are read together.
_SETS_THE_SCENE = lexicon.phrases("sets the scene")
_NEXT_TIME_SOMEONE = Phrases("next time you|we|i|it|the")
_CUE_WORDS = ("always", "never", "remember")


class Mark(IntEnum):
    NONE = 0
    HINTED = 1
    """The person offered it as something to know, or has said it before."""
    INSISTED = 2
    """The person said "next time" or "no exceptions", which makes a rule of an order but not of a plan."""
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
            clause = _peeled(located, start, end)
            only_reminds = not clause.words and sentence[end - 1 : end] == "?"  # "…, remember?"
            yield clause._replace(mark=min(clause.mark, Mark.HINTED)) if only_reminds else clause
        start = after


def _spelt(word: str) -> str:
    """Mends a slip in one of the few words that most rules hang on."""
    for cue in _CUE_WORDS:
        if word[:2] == cue[:2] and not word.startswith(cue) and len(set(cue) - set(word)) < 2:
            from difflib import get_close_matches  # Slow to load, and few messages come this far.

            return cue if get_close_matches(word, [cue], 1, 0.82) else word
    return word


def _peeled(located: list[tuple[str, int, int]], start: int, end: int) -> Clause:
    words = [word for word, _, _ in located]
    first, last, mark = 0, len(words), Mark.NONE
    if asked := markers.ASKS_FOR_A_RULE.find(words):
        first, mark = asked[1], Mark.HINTED
    while (peel := _opening(words[first:]))[0]:
        first, mark = first + peel[0], max(mark, peel[1])
    while (peel := _closing(words[first:last]))[0]:
        last, mark = last - peel[0], max(mark, peel[1])
    rest = words[first:last]
    if _is_only(markers.STOP_THAT, rest) or _is_only(markers.STOP_THAT, words):
        return Clause(start, end, [], max(mark, Mark.HINTED))
    if _is_only(markers.IT_LASTS, rest):
        return Clause(start, end, [], max(mark, Mark.INSISTED))
    if rest in ([], ["no"]):
        return Clause(start, end, [], mark)
    start = located[first][1] if first else start
    return Clause(start, located[last][1] if last < len(words) else end, rest, mark)


def _opening(words: Words) -> tuple[int, Mark]:
    """The longest run of first words that only marks the rest, and its mark."""
    return max(
        (markers.request_length(words), Mark.REQUESTED),
        (markers.FROM_NOW_ON.opening(words), Mark.LASTING),
        (0 if _NEXT_TIME_SOMEONE.opening(words) else markers.AHEAD.opening(words), Mark.INSISTED),
        (markers.HINTING.opening(words), Mark.HINTED),
        (markers.POLITE_ORDER.opening(words) - 1, Mark.NONE),
        (markers.FILLER.opening(words) or markers.LEAD_IN.opening(words), Mark.NONE),
    )


def _closing(words: Words) -> tuple[int, Mark]:
    return max(
        (markers.CLOSING_FROM_NOW_ON.closing(words), Mark.LASTING),
        (markers.CLOSING_AHEAD.closing(words), Mark.INSISTED),
        (markers.POLITENESS.closing(words), Mark.NONE),
    )


def _is_only(phrases: Phrases, words: Words) -> bool:
    return 0 < phrases.opening(words) == len(words)
