"""The text that goes with one tool call. A scope and a heading are said once for the lines under them."""

from collections.abc import Callable, Iterable, Mapping

from moh.base.text import counted, printable, shorten
from moh.memory.fact import INSTRUCTION, Fact
from moh.memory.labels import context_label, stale_mark

MAX_BYTES = 3000
_INTRODUCTION = "Project memory for this step. Apply it silently."
# In bytes. Together they leave room for the rest, so that any one fact fits a call.
_LONGEST_TEXT = 1800
_LONGEST_PART = 250


def fitting_lines(facts: Iterable[Fact], why_stale: Callable[[Fact], str | None]) -> dict[Fact, str]:
    """The lines of the facts up to the first that does not fit, so that none overtakes another."""
    lines = _within_the_limit((fact, _line(fact, why_stale(fact))) for fact in facts)
    if len(lines) < 2:
        return lines
    from moh.memory.disputes import with_disputes

    return _within_the_limit(with_disputes(lines).items())


def page(lines: Mapping[Fact, str], left: list[Fact]) -> str:
    """Lay lines out, and if there is room, say where to read those that are `left` for later calls."""
    rows, above = [_INTRODUCTION], ("", "")
    for fact, line in lines.items():
        scope, label = _heading(fact)
        if scope != above[0]:
            rows.append(f"For {scope}:" if scope else "In general:")
            above = (scope, "")
        if label != above[1]:
            rows.append(f"[{label or 'Other'}]")
        rows.append(line)
        above = (scope, label)
    text = printable("\n".join(rows))
    if left:
        place = f", starting at {left[0].location}" if left[0].origin == INSTRUCTION else ""
        longer = printable(f"{text}\n{counted(len(left), 'more line')} to come{place}.")
        return longer if _size(longer) <= MAX_BYTES else text
    return text


def _within_the_limit(lines: Iterable[tuple[Fact, str]]) -> dict[Fact, str]:
    taken: dict[Fact, str] = {}
    for fact, line in lines:
        if _size(page(taken | {fact: line}, [])) > MAX_BYTES:
            break
        taken[fact] = line
    return taken


def _heading(fact: Fact) -> tuple[str, str]:
    label = context_label(fact) if fact.origin == INSTRUCTION else ""
    return _cut(", ".join(fact.paths), _LONGEST_PART), label


def _line(fact: Fact, stale: str | None) -> str:
    label = "" if fact.origin == INSTRUCTION else context_label(fact)
    text = _cut(f"{label}: {fact.text}" if label else fact.text, _LONGEST_TEXT)
    return f"- {text}{stale_mark(stale and _cut(stale, _LONGEST_PART))}"


def _cut(text: str, most_bytes: int) -> str:
    return shorten(text, len(text.encode(errors="replace")[:most_bytes].decode(errors="ignore")))


def _size(text: str) -> int:
    return len(text.encode(errors="replace"))
