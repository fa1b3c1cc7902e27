"""Telling a correction from the rest of a message."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from moh.base.text import one_line
from moh.capture.own_words import own_sentences
from moh.language.rules import Cue, cues_in
from moh.retro.evidence.same_rule import says_something

_LONGEST = 200
_LONGEST_REMARK = 400
_LONGEST_AFTERTHOUGHT = 5

_AS_I_SAID = (
    r"(?:as |like )?i(?:['’]ve)?(?: already)? (?:told you|said|asked|keep (?:telling you|saying))(?: before)?"
)
_REBUKE = (
    r"no+(?:pe)?(?=\s*[,.!:;—–-](?!\w))|no(?= (?:use|don|we)\b)|again|once more|wrong(?=\W*[,.!:—–-])"
    r"|stop(?=[,.!])|ugh|argh|nit|(?:that|this)(?:['’]s| is) (?:wrong|not right|incorrect)|not like that"
    rf"|for the \w+ time|you did it again|{_AS_I_SAID}(?: to| that)?"
)
_COURTESY = r"please|pls|just|also|and|but|ok(?:ay)?|hey|remember|reminder|actually|(?:can|could) you"
_OPENING = re.compile(rf"(?i)^(?:(?:(?P<rebuke>{_REBUKE})|{_COURTESY})\b[\s,.!:;—–-]*(?:\s|$))*")
_CLOSING = re.compile(rf"(?i)(?:[\s,]+(?:please|again|thanks|here|(?P<rebuke>{_AS_I_SAID})))*[\s.!?]*$")
_PRESCRIBING_CUES = frozenset({Cue.BAN, Cue.CHOICE, Cue.DUTY, Cue.ADVICE})
# How people correct without the words of a rule.
_COMPLAINTS = (
    r"(?:^|[,;:—–-] )(?:no|i (?:don['’]?t|do not|never|always))\b",
    r"(?:^|, )too (?:many|much)\b|\bis too (?:long|deep|broad|complex)\b",
    r"\bi (?:hate|don['’]?t like)\b",
    r"\binstead\b|, not \b",
    r"\byou (?:keep|forgot|used|left|added)\b",
    r"^(?:every|all)\b.* (?:needs?|has to|have to)\b",
    r"\b(?:belongs?|go(?:es)?) (?:in|at|under|through|next)\b",
)
_COMPLAINT = re.compile("|".join(_COMPLAINTS), re.IGNORECASE)
_REPROACH = re.compile(r"(?i)why (?:did|do|are|would) you\b|why (?:is|are) (?:this|that|there|these)\b")
_REPORTS_A_FAULT = re.compile(
    r"(?i)\b(?:still|does ?n['’o]?t|did ?n['’o]?t|is ?n['’o]?t work|not working|fails?|failed|failing|broken"
    r"|crash\w*|i (?:don['’]?t )?(?:see|get|got|can|know|understand)|should i|why|how)\b"
)


class Correction(NamedTuple):
    text: str
    """In words that can stand alone."""
    is_firm: bool
    """It rebukes or lays down a rule. "Move that import up" may be either a correction or a task."""


def corrections_in(message: str, *, is_first: bool = False) -> Iterator[Correction]:
    """What the user tells the agent to do otherwise."""
    # A first or a long message is a task or an expanded template. Only a rebuke in it corrects anything.
    is_remark, after_rebuke = len(message) <= _LONGEST_REMARK and not is_first, False
    sentences = [sentence for sentence in own_sentences(message) if len(sentence) <= 2 * _LONGEST]
    while sentences:
        sentence = sentences.pop(0)
        rest, rebukes = _bare(sentence)
        is_firm = rebukes or after_rebuke or (is_remark and _prescribes(rest))
        after_rebuke = (rebukes and not rest) or bool(is_remark and _REPROACH.match(rest))
        is_question = sentence.endswith("?") and not re.match(r"(?i)(?:can|could) you", sentence)
        if (is_firm or is_remark) and not is_question and _is_usable(rest):
            goes_on = is_firm and sentences and _is_afterthought(sentences[0])
            more = [_bare(sentences.pop(0))[0]] if goes_on else []
            yield Correction(" ".join(map(_as_sentence, [rest, *more])), is_firm)


def stands_alone(correction: str) -> bool:
    """Whether it reads as a rule to someone who did not see what it answered."""
    points_back = re.search(
        r"(?i)^(?:you|too)\b|\b(?:it|that|this(?! (?:code|repo|project))|those|these)\b|\. |~|/\w+\.\w",
        correction,
    )
    return _prescribes(correction) and not points_back


def _prescribes(text: str) -> bool:
    """Whether it says how things are to be done. A bare order, such as "keep going", is only a task."""
    return bool(cues_in(text) & _PRESCRIBING_CUES or _COMPLAINT.search(text))


def _bare(sentence: str) -> tuple[str, bool]:
    """The sentence without its "No, I told you" and "please", and whether those were a rebuke."""
    opening = _OPENING.match(sentence)
    assert opening
    closing = _CLOSING.search(sentence, opening.end())
    assert closing
    rest = re.sub(r"(?i)^not to\b", "do not", one_line(sentence[opening.end() : closing.start()]))
    return rest, bool(opening["rebuke"] or closing["rebuke"])


def _is_afterthought(sentence: str) -> bool:
    """ "Tailwind only" completes the correction before it. "Now run the tests" does not."""
    moves_on = re.match(r"(?i)(?:now|then|also|next|and|run|try|fix|commit|continue|go)\b", sentence)
    return len(sentence.split()) <= _LONGEST_AFTERTHOUGHT and not moves_on and _is_usable(_bare(sentence)[0])


def _is_usable(text: str) -> bool:
    return len(text) <= _LONGEST and not _REPORTS_A_FAULT.search(text) and says_something(text)


def _as_sentence(text: str) -> str:
    if text.isupper():
        return f"{text.capitalize()}."
    starts_with_a_plain_word = re.match(r"[a-z'’]+(?:[ ,]|$)", text)
    return f"{text[0].upper()}{text[1:]}." if starts_with_a_plain_word else f"{text}."
