"""A command that failed as unknown, and the one that then did its job."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from moh.clients.events import Event
from moh.retro.agent_hook import refusing_hook
from moh.retro.checks.protocol import Check, CheckInput
from moh.retro.evidence.commands import (
    bare,
    only_looks,
    simple_commands,
)
from moh.retro.evidence.observation import (
    Observation,
    Reading,
    conversations_of,
    latest,
    occurrences,
    rising,
    times,
)
from moh.retro.evidence.unknown_commands import UnknownCommand, right_command, unknown_in
from moh.retro.findings.finding import AGENTS, Finding, Proposal
from moh.syntax.shell import Argv

CATEGORY = "wrong-command"
_PATIENCE = 12
"""How many commands later the right one may come."""


@dataclass
class _Miss:
    """Repeated tries of one unknown command."""

    command: UnknownCommand
    turns: list[int]
    seconds: float = 0
    last_try: int = 0
    right: str = ""


class WrongCommand(Check):
    category = CATEGORY
    description = "The agent tried a command that does not exist before the one that does"
    stage = "conversations"

    def observe(self, given: CheckInput, events: Iterable[Event], day: str) -> Iterable[Observation]:
        misses: dict[str, _Miss] = {}
        calls = (event for event in events if event.kind == "shell" and not event.denied)
        for number, event in enumerate(calls):
            if unknown := unknown_in(event):
                miss = misses.setdefault(unknown.name, _Miss(unknown, []))
                miss.command, miss.last_try = unknown, number
                miss.turns.append(event.turn)
                miss.seconds += event.seconds or 0
            elif misses and not event.failed:
                for command in simple_commands(event.text):
                    _learn_from(bare(command), number, misses)
        for wrong, miss in misses.items():
            yield Observation(CATEGORY, wrong, miss.turns, miss.seconds, {"right": miss.right})

    def find(self, given: CheckInput) -> Iterable[Finding]:
        return find(given.readings)

    def enforcement(self, finding: Finding) -> str | None:
        return refusing_hook("run", finding.subject)


def find(readings: Sequence[Reading]) -> Iterator[Finding]:
    for wrong, group in occurrences(readings, CATEGORY).items():
        rights = Counter(filter(None, (occurrence.seen.words["right"] for occurrence in reversed(group))))
        right = max(rights, key=rights.__getitem__, default="")
        # One slip over a text tool says nothing about the project.
        if not right or (only_looks(tuple(right.split())) and len(group) == 1):
            continue
        evidence = [occurrence.evidence(_described(occurrence.seen)) for occurrence in group]
        yield Finding(
            CATEGORY,
            wrong,
            rising(0.55, 2 * min(len(group) - 1, 3)),
            f"`{wrong}` failed as unknown, then `{right}` worked",
            latest(evidence),
            Proposal(AGENTS, f"Run `{right}`, not `{wrong}`."),
            conversations=conversations_of(group),
        )


def _described(seen: Observation) -> str:
    failure = f"`{seen.subject}` failed {times(len(seen.turns))}"
    worked = seen.words["right"]
    return f"{failure}, then `{worked}` worked" if worked else failure


def _learn_from(worked: Argv, number: int, misses: dict[str, _Miss]) -> None:
    for wrong, miss in list(misses.items()):
        if miss.command.is_run_by(worked):
            del misses[wrong]
        elif not miss.right and number - miss.last_try <= _PATIENCE:
            miss.right = right_command(miss.command, worked)
