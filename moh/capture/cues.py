"""Whether a prompt may hold something that lasts. It runs on every prompt, so it starts with a glance."""

from moh.language import lexicon
from moh.language.words import words_of

_LOOKED_AT = 2000  # At each end of a prompt, as a paste may stand between the person's own words.


def has_cue(prompt: str) -> bool:
    cues = lexicon.phrases("cue", "from now on")
    ends = prompt if len(prompt) <= 2 * _LOOKED_AT else f"{prompt[:_LOOKED_AT]} {prompt[-_LOOKED_AT:]}"
    if not cues.within(words_of(ends)):
        return False
    from moh.capture.markers import NOT_TO_KEEP
    from moh.capture.own_words import own_sentences
    from moh.language.sentences import masked

    typed = [words_of(masked(sentence)) for sentence in own_sentences(prompt)]
    return any(map(cues.within, typed)) and not any(map(NOT_TO_KEEP.within, typed))
