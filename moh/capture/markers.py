"""The words around a fact: those that ask for it to be kept, say that it lasts, or mean nothing."""

from moh.language import lexicon
from moh.language.phrases import Phrases, Words
from moh.language.words import words_of

FILLER = lexicon.phrases("filler")
LEAD_IN = lexicon.phrases("lead-in")
# What follows is told for its own sake, or has been said before.
HINTING = lexicon.phrases("telling", "said before", "reminder")
# What follows is for the agent's rule files, or else for a linter's or a firewall's.
ASKS_FOR_A_RULE = lexicon.phrases("asks for a rule")
POLITENESS = lexicon.phrases("politeness")

# These ask for what follows to be kept, wherever the clause goes on.
_REQUEST = lexicon.phrases("request")
# These ask only when they stand alone, before a colon or after the fact.
_REQUEST_ALONE = lexicon.phrases("request alone")
# A reminder is mostly of one step.
_REMINDER = lexicon.phrases("reminder")
# A question in form only.
POLITE_ORDER = Phrases("can|could|would|will you|u please? always|never|stop")
# After these, "remember" asks the agent to think back, or names a feature.
_THINKING_BACK = lexicon.phrases("thinking back")

# Anywhere before a colon, these announce a rule, unless the words around them are about something else.
_HEADS_A_RULE = lexicon.phrases("heads a rule")
_OF_ANOTHER_MATTER = Phrases("""
    says|said|wrote|translate|summarize|readme|docs|file|comment|lint|eslint|checkbox|label|text|dont|not|cant
""")

FROM_NOW_ON = lexicon.phrases("from now on")
CLOSING_FROM_NOW_ON = lexicon.phrases("closing from now on")
# After a task, this gives its background more often than a lasting fact.
BRIEFING = lexicon.phrases("briefing")
# These open a plan as often as an order.
AHEAD = lexicon.phrases("ahead")
CLOSING_AHEAD = lexicon.phrases("closing ahead")
# A clause that only says that the one before it lasts.
IT_LASTS = lexicon.phrases("it lasts")
# A clause that only says to stop what the one before it describes, or to make a rule of it.
STOP_THAT = lexicon.phrases("stop that")
NOT_TO_KEEP = lexicon.phrases("not to keep")


def request_length(words: Words) -> int:
    """How many of a clause's first words ask for something to be remembered."""
    if _THINKING_BACK.opening(words) or _REMINDER.opening(words):
        return 0
    return len(words) if _REQUEST_ALONE.opening(words) == len(words) else _REQUEST.opening(words)


def announces_rules(lead_in: str) -> bool:
    """Whether the words before a colon say that what follows is to be kept."""
    words = words_of(lead_in)
    while length := FILLER.opening(words):
        words = words[length:]
    if len(words) > 12 or _THINKING_BACK.opening(words) or _OF_ANOTHER_MATTER.within(words):
        return False
    if length := request_length(words) or FROM_NOW_ON.opening(words):
        return len(words) - length < 2 or words[length] in ("for", "in", "about")  # Else the fact has begun.
    return _HEADS_A_RULE.within(words) or FROM_NOW_ON.within(words)
