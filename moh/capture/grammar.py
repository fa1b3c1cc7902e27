"""Small questions about a clause: is it an order, a question, a guess, or about the thing at hand?"""

from moh.capture.vocabulary import (
    COMMANDS,
    CRAFT,
    DETERMINERS,
    IRREGULAR_PASTS,
    MANNER,
    PREPOSITIONS,
    QUANTIFIERS,
    SCREEN,
    TROUBLE,
)
from moh.language import lexicon
from moh.language.phrases import Phrases, Words, word_set

_WHOLE_PROJECT = lexicon.phrases("whole project")
_THIS_PROJECT = lexicon.phrases("this project")
_PASSING = lexicon.phrases("passing")
_DOUBT = lexicon.phrases("doubt")
_QUESTION = lexicon.phrases("question")
_QUESTION_PARTICLES = lexicon.words("question particle")
_AT_HAND = lexicon.phrases("at hand")
_EMPTY_IT = Phrases("its _? policy|convention, hate|like|love|prefer|appreciate it when|if, its _ not|here")
_STATIVE = word_set("""
    are cannot cant comes costs deploys doesnt dont expects expire expires go goes handles has have is live
    lives means need needs only owns require requires resets run runs take takes use uses
""")
# These say how things stand only with a schedule: "gets wiped every Monday", but not "gets wiped".
_ROUTINE = word_set("get gets rebuilds refreshes restarts rotate rotates syncs")
_ON_A_SCHEDULE = Phrases("""
    every|each day|night|morning|week|weekend|month|monday|tuesday|wednesday|thursday|friday|saturday|sunday
    nightly|daily|weekly|monthly, on mondays|tuesdays|wednesdays|thursdays|fridays|saturdays|sundays|weekends
""")
_OF_THE_DAY = word_set("i im ive ill id you youre youve there theres were")
_GOING_ON = Phrases("""
    is|are still|not? ~ing, is|are ready|done|back|up|finished|merged|fixed|deployed|open|out|away|busy|here
    has|have been|finished|passed|changed, now|already|still|too
""")
_PRONOUNS = word_set("it its itll them they theyre ones both")
# After one of these, "that" points at something. After a noun it only joins a clause.
_TAKES_AN_OBJECT = (PREPOSITIONS | COMMANDS | word_set("and or doing using need want love hate")) - CRAFT
_NOT_PLURAL = word_set("always does has his its less plus this thus unless was yes thats whats theres lets")
_NO_VERBS = word_set(
    "a an mind again ever seen true false good nice happy more less i you we it is same null"
)
_ORDER_OPENERS = Phrases("dont|only|always|never, do not")


def is_passing(words: Words) -> bool:
    return _PASSING.within(words)


def is_doubtful(words: Words) -> bool:
    """A guess, a wish, or what somebody else said or once did."""
    return _DOUBT.within(words)


def is_question(words: Words) -> bool:
    return bool(_QUESTION.opening(words)) or words[-1] in _QUESTION_PARTICLES


def is_order(words: Words) -> bool:
    rest = words[_ORDER_OPENERS.opening(words) :]
    return bool(rest) and rest[0] in COMMANDS and rest[1:2] not in (["is"], ["are"])


def is_plain_verb(word: str) -> bool:
    """Whether a word can be a verb as it stands in an order, or after "we"."""
    if word in COMMANDS:
        return True
    inflected = word.endswith(("ed", "ing")) or is_plural(word) or word in IRREGULAR_PASTS
    return (
        word.replace("-", "").isalpha()
        and not inflected
        and word not in _NO_VERBS | DETERMINERS | PREPOSITIONS
    )


def is_plural(word: str) -> bool:
    return len(word) > 2 and word[-1] == "s" and word[-2] not in "su" and word not in _NOT_PLURAL


def is_craft(word: str) -> bool:
    singulars = (word, word.removesuffix("s"), word.removesuffix("es"), word.removesuffix("ies") + "y")
    return not CRAFT.isdisjoint(singulars)


def names_a_kind(words: Words) -> bool:
    """Whether the words speak of a whole kind of thing: "migrations" or "every test", not "the tests"."""
    definite = False
    for word in words:
        if word in QUANTIFIERS or (is_plural(word) and not definite):
            return True
        definite = word in DETERMINERS - {"my"} or (definite and word not in PREPOSITIONS)
    return False


def without_scope(words: Words) -> list[str]:
    start, end = _WHOLE_PROJECT.find(words) or (0, 0)
    return [*words[:start], *words[end:]]


def leans_on_context(words: Words) -> bool:
    """Whether the clause would be unclear alone: "it must never be edited", "always do that"."""
    if _EMPTY_IT.within(words[:6]) or (words[0] == "its" and _WHOLE_PROJECT.within(words)):
        return False
    words = without_scope(words)
    verb = _ORDER_OPENERS.opening(words)
    for at, word in enumerate(words[:4]):
        named = any(is_plural(w) or is_craft(w) or w in ("a", "an", "the") for w in words[verb + 1 : at])
        if (word in _PRONOUNS or _is_demonstrative(words, at)) and not named:
            return not _speaks_of_project(words, at)
    return False


def points_at_hand(words: Words) -> bool:
    """Whether the clause is about something on the screen just now: "this function", "the second option"."""
    words = without_scope(words)
    pointing = (at for at in range(len(words)) if _is_demonstrative(words, at))
    return _AT_HAND.within(words) or any(not _speaks_of_project(words, at) for at in pointing)


def is_about_the_screen(words: Words) -> bool:
    return any(word == "the" and SCREEN.intersection(words[at + 1 : at + 3]) for at, word in enumerate(words))


def says_how_things_stand(words: Words) -> bool:
    """A statement in the simple present, on something other than a fault, the screen or the speaker's day."""
    if is_order(words) or words[0] in _OF_THE_DAY or has_trouble(words) or is_about_the_screen(words):
        return False
    stative = _STATIVE | _ROUTINE if _ON_A_SCHEDULE.within(words) else _STATIVE
    verb = next((word for word in words[1:] if word in stative or _is_past(word)), None)
    return verb in stative and not _GOING_ON.within(words)


def _is_past(word: str) -> bool:
    return word in IRREGULAR_PASTS or (word.endswith("ed") and not word.endswith("eed"))


def is_about_manner(words: Words) -> bool:
    return not MANNER.isdisjoint(words)


def has_trouble(words: Words) -> bool:
    return not TROUBLE.isdisjoint(words)


def _is_demonstrative(words: Words, at: int) -> bool:
    if words[at] == "that":
        return at in (0, len(words) - 1) or words[at - 1] in _TAKES_AN_OBJECT
    if words[at] == "thats":
        return at == 0
    return words[at] in ("this", "these", "those") and "like" not in words[at - 1 : at]


def _speaks_of_project(words: Words, at: int) -> bool:
    return bool(_THIS_PROJECT.opening(words, at))
