"""What moh found in a project: its instructions, what is stale in them, and its past conversations."""

from collections.abc import Iterator, Sequence

from moh.base.hints import NamedTuple
from moh.base.text import counted
from moh.output.formats.plain import Copyable, Row

_STALE_SHOWN = 3


class Outdated(NamedTuple):
    file: str
    line: int
    reason: str


class Discovered(NamedTuple):
    rules: int = 0
    files: int = 0
    stale: Sequence[Outdated] = ()
    """One for each stale line, in skills and commands too."""
    conversations: int = 0
    """Those that the clients have logged here, and that moh has not read."""
    enforceable: int = 0
    """The rules that `moh enforce --suggest` offers."""

    def to_json(self) -> dict[str, object]:
        return {**self._asdict(), "stale": len(self.stale), "next": next_step(self)[0]}


class Tally(NamedTuple):
    label: str
    text: str
    command: str


def tallies(found: Discovered) -> list[Tally]:
    """One for each kind of thing of which any was found, with the command that shows it."""
    rules = f"{counted(found.rules, 'rule')} in {counted(found.files, 'file')}"
    stale = f"{counted(len(found.stale), 'line')} out of date"
    unread = f"{counted(found.conversations, 'conversation')} not read yet"
    offered = f"{counted(found.enforceable, 'rule')} could be enforced"
    counts = [
        (found.rules, Tally("Instructions", rules, "moh list --instructions")),
        (len(found.stale), Tally("Stale", stale, "moh check")),
        (found.enforceable, Tally("Unenforced", offered, "moh enforce --suggest")),
        (found.conversations, Tally("History", unread, "moh learn")),
    ]
    return [tally for count, tally in counts if count]


def found_rows(found: Discovered) -> Iterator[Row]:
    """The end of `moh init`."""
    yield ""
    yield [("Found in this project:", "bold")] if tallies(found) else "Found no instruction files here."
    for label, text, _ in tallies(found):
        yield [(f"  {label:<14}", "bold"), text]
        for file, line, reason in found.stale[:_STALE_SHOWN] if label == "Stale" else ():
            yield [(f"    {file}:{line}", "cyan"), f"\n      {reason}"]
    yield ""
    yield from next_rows(*next_step(found))


def next_rows(command: str, purpose: str) -> Iterator[Row]:
    yield f"Next, {purpose}:"
    yield Copyable([(f"  {command}", "cyan")])


def next_step(found: Discovered) -> tuple[str, str]:
    """The command to try next, and its purpose."""
    if found.stale:
        return "moh check", "see what is out of date"
    if found.conversations:
        return "moh learn", "learn from those conversations"
    if found.enforceable:
        return "moh enforce --suggest", "choose the rules to enforce"
    if found.rules:
        return "moh list --instructions", "see what moh has read"
    return 'moh remember "Always use bun instead of npm"', "save a first rule"
