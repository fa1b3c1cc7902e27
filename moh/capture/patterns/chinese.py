"""The same shapes in Chinese, which has no tense or plural to go by, so adverbs decide."""

from moh.capture.vocabulary import PLATFORMS
from moh.language import lexicon
from moh.language.phrases import Words

_RULE = lexicon.phrases("chinese rule")
_HABIT = lexicon.phrases("chinese habit")
_SELF = lexicon.phrases("chinese self")
_I_USE = lexicon.phrases("chinese i use")
_OF_THE_TASK = lexicon.phrases("chinese of the task")


def chinese(words: Words) -> bool:
    works_on = _I_USE.opening(words) and not PLATFORMS.isdisjoint(words)
    stated = _RULE.within(words) or _HABIT.within(words) or _SELF.opening(words) or works_on
    return bool(stated) and not _OF_THE_TASK.within(words)


SHAPES = (chinese,)
