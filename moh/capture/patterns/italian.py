"""The same shapes in Italian, where the ending of the verb carries the subject and the mood."""

import itertools

from moh.capture import grammar
from moh.capture.vocabulary import COMMANDS, PLATFORMS, ROLES
from moh.language import lexicon
from moh.language.alternatives import are_rivals
from moh.language.phrases import Words

_ORDER = lexicon.phrases("italian order")
_HABIT = lexicon.phrases("italian habit")
_SELF = lexicon.phrases("italian self")
_THE_OPTION = lexicon.phrases("italian the option")
_I_AM = lexicon.phrases("italian i am")


def italian(words: Words) -> bool:
    if grammar.has_trouble(words) or _THE_OPTION.within(words):
        return False
    rest = grammar.without_scope(words)
    insists = any(word == "sempre" and verb in COMMANDS for verb, word in itertools.pairwise(words))
    chooses = words[0] == "usa" and (len(rest) < len(words) or any(are_rivals(words[1], w) for w in words))
    about_self = _I_AM.opening(words) and not (ROLES | PLATFORMS).isdisjoint(words[:5])
    stated = _ORDER.within(rest) or _HABIT.within(rest) or _SELF.opening(words)
    return bool(insists or chooses or about_self or stated)


SHAPES = (italian,)
