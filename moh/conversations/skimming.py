"""A limit on how much of one conversation is read for rules, which takes seconds for each megabyte."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from moh.base.errors import warn
from moh.base.text import counted
from moh.clients.events import Event

_Item = TypeVar("_Item")

ALLOWANCE = 100_000
"""Characters of messages at the start, of those with a cue in the middle, and of those at the end."""
_LEAST_COST = 100
_LONGEST_IN_THE_MIDDLE = 1500  # People seldom type more.
_MOST_HELD = 5000
_CUES = ("always", "never", "remember", "from now on", "don't", "do not")


def skimmed(
    items: Iterable[_Item], event_of: Callable[[_Item], Event], reader: str, kind: str = "user"
) -> Iterator[_Item]:
    """Give the items in order, less most messages of one kind in the middle of a very long conversation.

    `reader` names the work in the warning that counts the prompts among them.
    """
    at_start = in_middle = ALLOWANCE
    held: deque[tuple[_Item, int]] = deque()
    held_cost = passed_over = 0
    for item in items:
        event = event_of(item)
        cost = max(len(event.text), _LEAST_COST) if event.kind == kind else 0
        if at_start > 0:
            at_start -= cost
            yield item
            continue
        held.append((item, cost))
        held_cost += cost
        while held_cost - held[0][1] > ALLOWANCE or len(held) > _MOST_HELD:
            oldest, cost = held.popleft()
            held_cost -= cost
            if not cost or (in_middle > 0 and _may_be_a_rule(event_of(oldest).text)):
                in_middle -= cost
                yield oldest
            else:
                passed_over += 1
    yield from (item for item, _ in held)
    if passed_over and kind == "user":
        warn(f"{reader} passed over {counted(passed_over, 'prompt')} in the middle of a long conversation")


def _may_be_a_rule(text: str) -> bool:
    return len(text) <= _LONGEST_IN_THE_MIDDLE and any(map(text.lower().__contains__, _CUES))
