"""Which facts tell an agent how to behave, whatever the task."""

from collections.abc import Callable
from functools import cache

from moh.memory.fact import PERSONAL_TYPES

_INSISTING = ("IMPORTANT", "CRITICAL", "is required", "are required", "is mandatory", "are mandatory")
_EVERY_TASK = ("build: `", "test: `", "lint: `", "format: `", "package manager:")
_ORDERS = ("Ask ", "Wait ", "Follow ", "Ignore ", "Leave ", "Confirm ", "Before ")


def is_standing_rule(text: str, type: str) -> bool:
    """Any cue but a "should" is enough, since a rule that recall leaves out is soon broken."""
    return type in PERSONAL_TYPES or _cue_test()(text) or _insists(text)


@cache
def _cue_test() -> Callable[[str], bool]:
    """Loads the word lists on first use, since only a changed file needs them."""
    from moh.language.rules import Cue, each_cue

    def has_cue(text: str) -> bool:
        return any(cue is not Cue.ADVICE for cue in each_cue(text))

    return has_cue


def _insists(text: str) -> bool:
    """Whether a line is marked as important, gives a command that any task runs, or opens with an order."""
    if text.startswith(_ORDERS) or any(map(text.__contains__, _INSISTING)):
        return True
    if ":" not in text:
        return False
    lowered = text.lower()
    if any(label in lowered for label in _EVERY_TASK):
        return True
    return any(part.startswith(_ORDERS) for part in text.split(": "))
