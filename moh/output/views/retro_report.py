"""`moh retro report`: a row for each applied rule, with its counts and a small chart."""

import math
from collections.abc import Iterator, Sequence

from moh.base.text import counted, one_line
from moh.output.formats.plain import Copyable, Row
from moh.retro.effect import MIN_AFTER, MIN_BEFORE, Effect, Stops, rate

_BARS = "·▂▃▄▅▆▇█"
_CHARTED = 10
_VERDICTS = {
    "stopped": ("stopped", "green"),
    "fewer": ("less often", "green"),
    "no-better": ("no better", "red"),
    "too-few": ("too few to tell", "dim"),
    "enforced": ("enforced", "green"),
    "unenforced": ("not enforced", "red"),
}
_COLUMNS = "  {:<14}{:<14}{:^21}  "


def report_rows(effects: Sequence[Effect], stops: Sequence[Stops] = ()) -> Iterator[Row]:
    if effects:
        yield from _effect_rows(effects)
    if effects and stops:
        yield ""
    if stops:
        yield from _stop_rows(stops)
    if not effects and not stops:
        yield "No rule has been applied yet; `moh retro` lists the findings."


def _stop_rows(stops: Sequence[Stops]) -> Iterator[Row]:
    yield [("Enforced rules, and the calls that they stopped on this machine", "bold")]
    for rule, calls, conversations in stops:
        where = f" in {counted(conversations, 'conversation')}" if calls else ""
        yield [
            (rule.id, "yellow"),
            (f"  stopped {counted(calls, 'call')}{where}", "green" if calls else "dim"),
        ]
        yield f"  {one_line(rule.text)}"


def _effect_rows(effects: Sequence[Effect]) -> Iterator[Row]:
    yield [("Rule   " + _COLUMNS.format("Before", "After", "Trend") + "Verdict", "bold")]
    for effect in effects:
        finding = effect.finding
        cells = _COLUMNS.format(_rate(effect.before), _rate(effect.after), chart(effect.before, effect.after))
        yield [(finding.id, "yellow"), cells, _VERDICTS[effect.verdict]]
        yield f"  {finding.proposal.line if finding.proposal else finding.summary}"
        yield from _flag(effect)
        yield ""
    yield [("Times per conversation (times/conversations). │ marks when the rule was applied.", "dim")]
    if any(effect.verdict == "too-few" for effect in effects):
        yield [(f"Too few conversations: a verdict needs {MIN_BEFORE} before and {MIN_AFTER} after.", "dim")]


def chart(before: Sequence[int], after: Sequence[int]) -> str:
    """A bar for each conversation, and a dot for one without the problem."""
    before, after = before[-_CHARTED:], after[-_CHARTED:]
    top = max([*before, *after, 1])
    left, right = ("".join(_BARS[math.ceil(7 * count / top)] for count in side) for side in (before, after))
    return f"{left:>{_CHARTED}}│{right:<{_CHARTED}}" if left or right else ""


def _rate(counts: Sequence[int]) -> str:
    return f"{rate(counts):.2f} ({sum(counts)}/{len(counts)})" if counts else "-"


def _flag(effect: Effect) -> Iterator[Row]:
    if effect.verdict == "unenforced":
        remedy = f"`{effect.hook}` prints the cure." if effect.hook else effect.finding.advice
        yield [("  Nothing enforces it yet.", "red"), f" {remedy}".rstrip()]
    elif effect.is_enforced:
        yield [("  It is enforced now.", "green")]
    elif effect.enforce:
        yield [("  Still being broken.", "red"), " To enforce it:"]
        yield Copyable([f"    {effect.enforce}"])
    elif effect.hook:
        yield [
            ("  Still being broken.", "red"),
            " To enforce it, add this to hooks.PreToolUse in .claude/settings.json:",
        ]
        yield Copyable([f"    {effect.hook}"])
    elif effect.still_broken:
        yield [("  Still being broken.", "red"), " No hook can enforce it; try a lint rule or clearer words."]
