"""Layouts for `log`, `compact` and `resume`."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from textwrap import indent

from moh.base.text import counted, one_line, shorten
from moh.clients.events import Event
from moh.conversations.overview import Mention, Overview
from moh.conversations.resume import Handover
from moh.output.formats.plain import Row, Span

_SHORT_ID = 8
_VERBS = {"shell": "$", "read": "read", "search": "search", "edit": "edit", "tool": "tool"}


def short_ids(ids: Iterable[str]) -> dict[str, str]:
    """Eight characters of each ID, or as many more as tell it apart. A short name stays whole."""
    ordered = ["", *sorted(ids), ""]
    short = {}
    for before, this, after in zip(ordered, ordered[1:], ordered[2:], strict=False):
        starts = (this[:length] for length in range(_SHORT_ID, len(this)) if len(this) >= 2 * _SHORT_ID)
        unique = (start for start in starts if not before.startswith(start) and not after.startswith(start))
        short[this] = next(unique, this)
    return short


def listing(conversations: Sequence[Overview], width: int) -> Iterator[Row]:
    if not conversations:
        yield "No conversation is archived yet. `moh learn` reads this project's past ones."
        return
    ids = short_ids(each.id for each in conversations)
    table = [
        (ids[each.id], _when(each.updated), each.agent, f"{each.turns:>3} turn{'s' * (each.turns != 1)}")
        for each in conversations
    ]
    widths = [max(map(len, column)) + 2 for column in zip(*table, strict=True)]
    for cells, each in zip(table, conversations, strict=True):
        padded = map(str.ljust, cells, widths)
        title = shorten(each.title, max(20, width - sum(widths)))
        yield [*zip(padded, ("yellow", "dim", "cyan", "dim"), strict=True), title]


def transcript(about: Overview, events: Iterable[Event]) -> Iterator[Row]:
    yield [(about.id, "yellow"), "  ", (about.agent, "cyan"), "  ", (_when(about.started), "dim")]
    used = f"{about.tokens:,} of {about.window:,} tokens ({about.tokens / about.window:.0%})"
    yield [(f"{counted(about.turns, 'turn')}, {used}", "dim")]
    for event in events:
        yield from _event(event, about.cwd)


def _event(event: Event, cwd: str) -> Iterator[Row]:
    if event.kind == "user":
        yield ""
        when = f"  {_when(event.time)}" if event.time else ""
        yield [
            (f"Turn {event.turn}", "bold cyan"),
            (when + "  from a script" * (event.speaker == "script"), "dim"),
        ]
        yield [(indent(event.text.strip(), "  > ", bool), "bold")]
    elif event.kind == "assistant":
        yield indent(event.text.strip(), "  ")
    elif event.kind == "error":
        yield [(indent(event.text.strip(), "  error: "), "red")]
    elif event.kind == "compacted":
        yield [("  ── the agent compacted its own window ──", "magenta")]
    elif event.kind == "rewound":
        yield [(f"  ── {counted(event.undone, 'turn')} taken back ──", "magenta")]
    elif event.kind == "forked":
        yield [(f"  ── forked from {event.text} ──", "magenta")]
    elif event.kind == "summary":
        yield [(f"  ── moh summarised {_first_turns(event.through)} ──", "magenta")]
    else:
        subject = event.text if event.kind == "shell" else event.text.removeprefix(os.path.join(cwd, ""))
        yield [
            (f"    {_VERBS.get(event.kind, event.kind)} {shorten(one_line(subject), 200)}", "dim"),
            *_outcome(event),
        ]


def _outcome(call: Event) -> Iterator[Span]:
    if call.denied:
        yield "  denied", "yellow"
    elif call.failed:
        code = f"exit {call.exit_code}" if call.exit_code else "failed"
        yield f"  {'timed out' if call.timed_out else code}", "red"
    if call.seconds and call.seconds >= 1:
        yield f"  {call.seconds:.0f} s", "dim"


def found(mentions: Iterable[Mention], text: str, ids: Mapping[str, str]) -> Iterator[Row]:
    for conversation, event, line in mentions:
        start = max(0, line.lower().find(text.lower()))
        before, match, after = line[:start], line[start : start + len(text)], line[start + len(text) :]
        yield [
            (ids[conversation], "yellow"),
            (f"  turn {event.turn}  {event.kind}  ", "dim"),
            before if len(before) <= 60 else "…" + before[-50:],
            (match, "bold red"),
            shorten(after, 100),
        ]


def compacted(about: Overview, summary: Event | None) -> Iterator[Row]:
    kept = about.turns - about.summarised
    if summary is None:
        since = f" since the summary of {_first_turns(about.summarised)}" if about.summarised else ""
        yield f"Nothing to compact: only {counted(kept, 'exchange')}{since}, to keep word for word."
        return
    yield from _markdown(summary.text)
    yield ""
    yield [
        (f"Summarised {_first_turns(summary.through)}", "green"),
        f"; kept the last {counted(kept, 'exchange')} word for word. The archive still has it all.",
    ]


def handover(about: Overview, resumed: Handover) -> Iterator[Row]:
    """Lay out a conversation in Markdown, for the agent that goes on with it."""
    yield [("# Resuming an earlier conversation", "bold")]
    yield ""
    yield f"This is its record ({about.agent}, {_when(about.updated)}). Go on from where it ends."
    yield f"`moh log {about.id}` shows all of it."
    if resumed.forked_from:
        yield f"It is a fork. `moh resume {resumed.forked_from}` has what came before."
    if resumed.summary:
        yield ""
        yield from _markdown(resumed.summary)
    for turn, exchange in enumerate(resumed.exchanges, about.turns - len(resumed.exchanges) + 1):
        for role, text in (("user", exchange.user), ("assistant", exchange.assistant)):
            if text:
                yield from ("", [(f"## Turn {turn}, {role}", "bold cyan")], text)
    for heading, lines in (
        ("Files changed by the end", resumed.files),
        ("Errors open at the end", resumed.errors),
    ):
        if lines:
            yield from ("", [(f"## {heading}", "bold cyan")])
            yield from (f"- {line}" for line in lines)


def _markdown(text: str) -> Iterator[Row]:
    return ([(line, "bold cyan")] if line.startswith("## ") else line for line in text.split("\n"))


def _first_turns(last: int) -> str:
    return f"turns 1 to {last}" if last > 1 else "turn 1"


def _when(time: float) -> str:
    return datetime.fromtimestamp(time).strftime("%Y-%m-%d %H:%M")
