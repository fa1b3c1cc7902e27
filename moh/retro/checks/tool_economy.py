"""Time lost on a command that is run again and again, or that keeps timing out."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from statistics import median
from typing import NamedTuple

from moh.clients.events import Event
from moh.language.phrases import word_set
from moh.retro.checks.protocol import Check, CheckInput
from moh.retro.evidence.commands import (
    LAUNCHERS,
    bare,
    fits_a_rule,
    program,
    simple_commands,
    work_in,
    writes_a_file,
)
from moh.retro.evidence.observation import (
    Observation,
    Occurrence,
    Reading,
    conversations_of,
    duration,
    latest,
    occurrences,
    rising,
    times,
)
from moh.retro.findings.finding import AGENTS, Finding, Proposal
from moh.syntax.shell import Argv

CATEGORY = "tool-economy"
MIN_RUNS = 4
MIN_IDLE_RUNS = 2
INSTANT_SECONDS = 1
SLOW_SECONDS = 20
_LONGEST_SCRIPT = 480
_NOT_FOUND = 127

# Asking again is how these are meant to be used.
_POLLERS = word_set(
    "git gh glab curl wget ping sleep ps lsof kill pkill tmux kubectl moh mkdir rm cp mv touch"
)
_POLLING = word_set("status logs ps list show view inbox ready wait health")
_CHECKS = re.compile(r"test|lint|check|build|\b(?:tsc|mypy|pyright|clippy|vet|jest|rspec|mocha)\b")
_ONE_TEST = re.compile(r"test\w*\.\w+\b|\.spec\.\w|::| -(?:k|t|run) ")
_FIXES = re.compile(r"\b(?:fix|write|format|fmt)\b")
_SERVERS = re.compile(r"(?<![\w./])(?:dev|serve|server|runserver|start|watch|uvicorn)(?![\w./])")


class _TimedCall(NamedTuple):
    turn: int
    seconds: float | None
    is_idle: bool
    """Nothing had changed since the run before."""
    timed_out: bool


class ToolEconomy(Check):
    category = CATEGORY
    description = "The agent lost time on repeated or timed-out commands"
    stage = "conversations"

    def observe(self, given: CheckInput, events: Iterable[Event], day: str) -> Iterable[Observation]:
        runs: dict[str, list[_TimedCall]] = {}
        unchanged_since: set[str] = set()
        for event in (event for event in events if not event.denied):
            command = _command_of(event.text) if event.kind == "shell" else None
            is_idle = command in unchanged_since
            if _may_change_things(event):
                unchanged_since.clear()
            if command and not _never_started(event):
                runs.setdefault(command, []).append(
                    _TimedCall(event.turn, event.seconds, is_idle, event.timed_out)
                )
                if not _FIXES.search(command):
                    unchanged_since.add(command)
        for command, all_runs in runs.items():
            yield from _repeats(command, [run for run in all_runs if not run.timed_out])
            if cut_short := [run for run in all_runs if run.timed_out]:
                seconds = sum(run.seconds or 0 for run in cut_short)
                yield Observation(CATEGORY, f"time-out {command}", [run.turn for run in cut_short], seconds)

    def find(self, given: CheckInput) -> Iterable[Finding]:
        return find(given.readings)


def find(readings: Sequence[Reading]) -> Iterator[Finding]:
    for subject, group in occurrences(readings, CATEGORY).items():
        kind, _, command = subject.partition(" ")
        if kind == "repeat":
            yield _repeated(subject, command, group)
        elif sum(len(occurrence.seen.turns) for occurrence in group) > 1:
            yield _timed_out(subject, command, group)


def _command_of(script: str) -> str | None:
    """What a script runs, however its output is trimmed. None for what a rule could not name."""
    work = [] if _is_a_program(script) else work_in(script)
    if not work or any(program(c) in _POLLERS or _POLLING.intersection(bare(c)[1:4]) for c in work):
        return None
    moves = [c for c in simple_commands(script) if program(c) == "cd" and bare(c)[1:] != (".",)]
    command = " && ".join(" ".join(words) for words in (*moves[:1], *work))
    if fits_a_rule(command):
        return command
    # A check keeps its name without the token or the home path that it was given.
    shareable = " && ".join(" ".join(word if fits_a_rule(word) else "…" for word in bare(c)) for c in work)
    return shareable if _CHECKS.search(shareable) and fits_a_rule(shareable) else None


def _never_started(event: Event) -> bool:
    """Whether a command was refused before it ran.

    A sandbox refuses a command at once, and leaves no exit code.
    """
    return event.exit_code is None and event.seconds is not None and event.seconds < 0.01


def _is_a_program(script: str) -> bool:
    return len(script) > _LONGEST_SCRIPT or "<<" in script


def _may_change_things(event: Event) -> bool:
    if event.kind != "shell":
        # A person, a sub-agent or an MCP tool can change files out of the log's sight.
        only_plans = event.kind == "tool" and re.search("(?i)todo|plan", event.text)
        return event.kind in ("edit", "user", "tool") and not only_plans
    if _is_a_program(event.text):
        return True
    only_checks = all(map(_only_checks, work_in(event.text))) and not writes_a_file(event.text)
    return not only_checks and event.exit_code != _NOT_FOUND


def _only_checks(command: Argv) -> bool:
    text = " ".join(command)
    return program(command) not in _POLLERS and bool(_CHECKS.search(text)) and not _FIXES.search(text)


def _repeats(command: str, runs: Sequence[_TimedCall]) -> Iterator[Observation]:
    # The median, as a run can include the wait for the user's approval.
    known = [run.seconds for run in runs if run.seconds]
    each = median(known) if known else 0
    idle = [run for run in runs if run.is_idle]
    is_check = bool(_CHECKS.search(command))
    is_narrow = bool(_ONE_TEST.search(command))  # There is nothing smaller to run instead.
    is_slow = is_check and not is_narrow and each >= SLOW_SECONDS
    # A program that is not known to work on the project's files may be asking about something else.
    is_local = is_check or "/" in command or bool(LAUNCHERS.intersection(command.split()))
    is_idle = is_local and len(idle) >= MIN_IDLE_RUNS + is_narrow and (each >= INSTANT_SECONDS or not known)
    if len(runs) < MIN_RUNS or not (is_slow or is_idle):
        return
    wasted = runs[1:] if is_slow else idle
    counts = {"runs": len(runs), "idle": len(idle), "each": round(each)}
    yield Observation(
        CATEGORY, f"repeat {command}", [run.turn for run in wasted], each * len(wasted), counts=counts
    )


def _repeated(subject: str, command: str, group: list[Occurrence]) -> Finding:
    worst = max((occurrence.seen.counts for occurrence in group), key=lambda counts: counts["runs"])
    idle = max(occurrence.seen.counts["idle"] for occurrence in group)
    if idle >= MIN_IDLE_RUNS:
        rule = f"Do not rerun `{command}` unless a file has changed; save its output once and read that."
    else:
        cost = duration(worst["each"])
        rule = (
            f"`{command}` takes about {cost}: while you work, check only what you changed, and run it last."
        )
    evidence = [
        occurrence.evidence(
            "{runs} runs, {idle} with nothing changed since the last".format(**occurrence.seen.counts)
        )
        for occurrence in group
    ]
    idle_steps = idle if worst["each"] >= SLOW_SECONDS else idle - MIN_IDLE_RUNS
    return Finding(
        CATEGORY,
        subject,
        _confidence(group, min(idle_steps, 3)),
        f"the same bash command was issued {worst['runs']} times: {command}",
        latest(evidence),
        Proposal(AGENTS, rule),
        conversations=conversations_of(group),
    )


def _timed_out(subject: str, command: str, group: list[Occurrence]) -> Finding:
    if _SERVERS.search(command):
        rule = f"`{command}` does not exit: start it in the background."
    else:
        rule = f"`{command}` outlasts the default time-out: allow it longer, or run it in the background."
    return Finding(
        CATEGORY,
        subject,
        _confidence(group, 1),
        f"a command timed out {sum(len(occurrence.seen.turns) for occurrence in group)} times: {command}",
        latest(
            [occurrence.evidence(f"timed out {times(len(occurrence.seen.turns))}") for occurrence in group]
        ),
        Proposal(AGENTS, rule),
        conversations=conversations_of(group),
    )


def _confidence(group: list[Occurrence], steps: int) -> float:
    """Work out how sure a finding is.

    A step for each doubling of the time lost from 30 seconds on, and two for each further conversation.
    """
    lost = sum(occurrence.seen.seconds for occurrence in group)
    doublings = int(math.log2(max(lost / 15, 1)))
    return rising(0.50, steps, min(doublings, 5), 2 * min(len(group) - 1, 2))
