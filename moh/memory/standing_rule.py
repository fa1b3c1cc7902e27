"""Which facts tell an agent how to behave, whatever the task."""

from moh.memory.fact import PERSONAL_TYPES, Fact


def is_standing_rule(fact: Fact) -> bool:
    """Any cue but a "should" is enough, since a rule that recall leaves out is soon broken."""
    from moh.language.rules import Cue, cues_in  # Only a changed file needs the word lists.

    return fact.type in PERSONAL_TYPES or bool(cues_in(fact.text) - {Cue.ADVICE})
