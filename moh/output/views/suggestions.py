"""How suggestions, and the captures that wait with them, read."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from moh.base.text import counted
from moh.memory.fact import INSTRUCTION, Fact
from moh.memory.markdown.line import summary
from moh.memory.suggestions import Suggestion
from moh.output.formats.plain import HANG, Row
from moh.output.views.memory import fact_row

if TYPE_CHECKING:
    from moh.memory.actions.suggest import Offered

LEFT_TO_THE_HOOK = (
    "Not saved yet: moh's own folder cannot be written from here, as in a sandbox. In an agent's"
    " conversation moh's hook takes the suggestion from this call, so do not retry or ask for more access."
)
GLOBAL_NEEDS_A_PERSON = (
    "Without a terminal, --global only suggests, so that no agent can add a fact to all your projects."
)
_SOURCES = {
    "message": "you typed",
    "agent": "your agent, after",
    "model": "your model, from",
    "log": "a committed log",
}


def offered_rows(offered: "Offered") -> Iterator[Row]:
    suggestion, known = offered.suggestion, offered.known
    if known and known.status == "active":
        place = known.file if known.origin == INSTRUCTION else "memory"
        yield [(f"Already in {place}: ", "bold"), summary(known.text)]
    elif known or offered.action == "decided":
        yield [("Not suggested, as the user has decided on it before: ", "bold"), summary(suggestion.text)]
    else:
        done = "Suggested" if offered.action == "suggested" else "Already suggested"
        yield [(f"{done}: ", "bold green"), HANG, summary(suggestion.text)]
        yield ["  ", (suggestion.id, "yellow"), ("  waits for the user, who decides in `moh share`", "dim")]


def suggestion_rows(suggestions: Sequence[Suggestion]) -> Iterator[Row]:
    if not suggestions:
        yield "No suggestions are waiting."
        return
    for suggestion in suggestions:
        yield ["  ", (suggestion.id, "yellow"), "  ", HANG, suggestion.text, (_scope(suggestion), "dim")]
        yield [" " * 11, (_origin(suggestion), "dim")]
    total = counted(len(suggestions), "suggestion")
    yield [(f"\n{total}; accept one with `moh share ID`, or reject it with `moh forget ID`", "dim")]


def waiting_rows(captures: Sequence[Fact], suggestions: Sequence[Suggestion]) -> Iterator[Row]:
    if not (captures or suggestions):
        yield "No captured facts or suggestions are waiting."
    if captures:
        yield f"{counted(len(captures), 'captured fact')}; share one with `moh share ID`"
        yield from map(fact_row, captures)
    if suggestions:
        yield from ["", "Suggested"] if captures else []
        yield from suggestion_rows(suggestions)


def card_rows(waiting: Fact | Suggestion) -> Iterator[Row]:
    """One capture or suggestion, for a person to decide on."""
    if isinstance(waiting, Suggestion):
        yield [(waiting.text, "bold"), (_scope(waiting), "dim")]
        yield ["  ", (f"suggested; {_origin(waiting)}", "dim")]
    else:
        yield [(waiting.text, "bold")]
        yield ["  ", ("captured from your words; your own agents get it already", "dim")]


def _origin(suggestion: Suggestion) -> str:
    if suggestion.source == "lesson":  # Its words are moh's own, and quote no one.
        return f"an error that was mended {suggestion.words}".strip()
    source = _SOURCES.get(suggestion.source, suggestion.source)
    return f"{source}: “{suggestion.words}”" if suggestion.words else f"from {source.partition(',')[0]}"


def _scope(suggestion: Suggestion) -> str:
    if suggestion.is_global:
        return " (for all your projects)"
    return f" (paths {', '.join(suggestion.paths)})" if suggestion.paths else ""
