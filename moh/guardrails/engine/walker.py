"""Following steps until each ends at a tool, or at something that cannot be followed."""

import shlex
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace

from moh.base.errors import MohError, warn
from moh.guardrails.checks.names import is_benchmark
from moh.guardrails.checks.tools import Toolbox
from moh.guardrails.engine import programs
from moh.guardrails.engine.steps import UNKNOWN, Command, Cursor, Script, Step, ToolCall
from moh.guardrails.shell.flow import commands

MAX_STEPS = 50_000
MAX_DEPTH = 60
_LEAST_SHARE = 100
"""Each entry gets at least `MAX_STEPS` divided by this."""


class Walker:
    """Follows steps to the tool calls that they end in.

    All its walks share one allowance of steps, so that no repository keeps it busy for long. A walk, such as
    one workflow, may use half of what is left, and an entry, such as one of its steps, a quarter. So a costly
    one does not starve the others.
    """

    def __init__(self, toolbox: Toolbox) -> None:
        self._toolbox = toolbox
        self._allowance = 2 * MAX_STEPS
        self._share = 0

    def walk(self, start: Cursor, steps: Iterable[Step]) -> list[ToolCall]:
        """The tool calls that `steps` lead to.

        `start` is where to lay the blame if `steps` cannot be read.
        """
        return [_unless_measured(call) for call in self._walk(start, self._entries(steps), set(), 0)]

    def _entries(self, steps: Iterable[Step]) -> Iterator[Step]:
        reserve = self._allowance // 2
        for count, step in enumerate(steps):
            is_over = self._allowance <= reserve or count > MAX_STEPS // 5
            self._share = 0 if is_over else max((self._allowance - reserve) // 2, MAX_STEPS // _LEAST_SHARE)
            yield step

    def _walk(self, at: Cursor, steps: Iterable[Step], seen: set[Hashable], depth: int) -> Iterator[ToolCall]:
        try:
            for step in steps:
                self._spend(depth)
                if isinstance(step, ToolCall):
                    yield step
                elif (key := _identity(step)) not in seen:
                    seen.add(key)
                    yield from self._walk(step.at, self._next(step), seen, depth + 1)
        except MohError as error:
            yield unreadable(at, error)
        except RecursionError:
            yield unreadable(at, MohError("a script or a configuration is nested too deeply"))

    def _spend(self, depth: int = 0) -> None:
        self._allowance -= 1
        self._share -= 1
        if self._share < 0 or depth > MAX_DEPTH:
            raise MohError("the scripts call each other more often than moh follows")

    def _next(self, step: Script | Command) -> Iterator[Step]:
        if isinstance(step, Script):
            yield from commands(step, self._spend)
            return
        for found in programs.follow(step, self._toolbox):
            if isinstance(found, ToolCall) and not found.call:
                found = replace(found, call=shlex.join(word for word in step.argv if UNKNOWN not in word))
            yield found


def unreadable(at: Cursor, error: MohError) -> ToolCall:
    warn(f"{error}; what it runs is unknown")
    return replace(at.failure_unknown("it cannot be read").unknown(""), defines=None)


def _unless_measured(call: ToolCall) -> ToolCall:
    if any(is_benchmark(link.file) for link in call.at.links):
        return replace(call, at=call.at.failure_unknown("a benchmark runs it"), defines=False)
    return call


def _identity(step: Script | Command) -> Hashable:
    at = step.at
    what = (step.text, step.errexit, step.pipefail) if isinstance(step, Script) else ()
    return what, step.argv, at.folder, at.job, at.starts, at.fails, at.watched, frozenset(at.env.items())
