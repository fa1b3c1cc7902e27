"""Which facts tell an agent how to behave, whatever the task."""

from moh.memory.fact import PERSONAL_TYPES, Fact

_INSISTING = ("IMPORTANT", "CRITICAL", "is required", "are required", "is mandatory", "are mandatory")
_EVERY_TASK = ("build: `", "test: `", "lint: `", "format: `", "package manager:")
_ORDERS = ("Ask ", "Wait ", "Follow ", "Ignore ", "Leave ", "Confirm ", "Before ")


def is_standing_rule(fact: Fact) -> bool:
    """Any cue but a "should" is enough, since a rule that recall leaves out is soon broken."""
    from moh.language.rules import Cue, cues_in  # Only a changed file needs the word lists.

    return fact.type in PERSONAL_TYPES or bool(cues_in(fact.text) - {Cue.ADVICE}) or _insists(fact.text)


def _insists(text: str) -> bool:
    """Whether a line is marked as important, gives a command that any task runs, or opens with an order."""
    lowered = text.lower()
    if any(mark in text for mark in _INSISTING) or any(label in lowered for label in _EVERY_TASK):
        return True
    return any(part.startswith(_ORDERS) for part in text.split(": "))
