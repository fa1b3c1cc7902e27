"""How facts, hits and saves read."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from moh.base.hints import TYPE_CHECKING
from moh.base.text import counted
from moh.memory.fact import INSTRUCTION, Fact
from moh.memory.hits import Hit
from moh.memory.markdown.line import summary
from moh.output.formats.plain import HANG, Copyable, Row, Span

if TYPE_CHECKING:
    from moh.memory.actions.remember import Saved

NO_MATCH = "nothing matches; try other words, or --all for retired facts too"


def fact_row(fact: Fact, indent: str = "  ", text: Sequence[Span] = ()) -> list[Span]:
    marks = [
        *([f"paths {', '.join(fact.paths)}"] if fact.paths else []),
        *([f"by {fact.by}"] if fact.by else []),
        *(["captured" if fact.note.captured else _reach(fact)] if fact.private else []),
        *([f"replaced by {fact.replaced_by}"] if fact.status == "replaced" else []),
        *(["archived"] if fact.status == "archived" else []),
    ]
    label = "note   " if fact.origin == "notes" else fact.id
    return [
        indent,
        (label, "yellow"),
        "  ",
        HANG,
        *(text or [fact.text]),
        (f" ({'; '.join(marks)})" if marks else "", "dim"),
    ]


def _reach(private: Fact) -> str:
    return "global" if private.is_global else "private"


def list_rows(facts: Sequence[Fact]) -> Iterator[Row]:
    if not facts:
        yield "Nothing is remembered yet. Start with:"
        yield Copyable([('  moh remember "Always use bun instead of npm"', "cyan")])
        return
    for topic, group in groupby(sorted(facts, key=lambda fact: fact.topic), key=lambda fact: fact.topic):
        yield [(topic, "bold")]
        yield from map(fact_row, group)
    yield [(f"\n{counted(len(facts), 'fact')}", "dim")]


def instruction_rows(instructions: Sequence[Fact]) -> Iterator[Row]:
    """Instructions under their files and headings. Each file's paths are said once."""
    if not instructions:
        yield "There are no instructions. moh reads AGENTS.md, CLAUDE.md, .cursor/rules and the like."
        return
    for (file, paths), in_file in groupby(instructions, key=lambda line: (line.file, line.paths)):
        yield [(file, "bold"), (f" (paths {', '.join(paths)})" if paths else "", "dim")]
        for context, lines in groupby(in_file, key=lambda line: line.context):
            if context:
                yield [(f"  {context.partition(' > ')[2] or context}", "cyan")]
            for line in lines:
                yield ["  ", (line.id, "yellow"), (f" {line.line:>4}  ", "dim"), HANG, line.text]
    files = counted(len({line.file for line in instructions}), "file")
    yield [(f"\n{counted(len(instructions), 'instruction')} in {files}", "dim")]


def saved_rows(
    saved: "Saved", done: str = "Saved to memory", known: str = "Already in memory"
) -> Iterator[Row]:
    fact = saved.fact
    if saved.action == "duplicate":
        known = f"Already in {fact.file}" if fact.origin == INSTRUCTION else known
        yield [(f"{known}: ", "bold"), summary(fact.text)]
    else:
        yield [(f"{done}: ", "bold green"), HANG, summary(fact.text)]
    scope = f", for {', '.join(fact.paths)}" if fact.paths else ""
    details = f"  {fact.type}{f', {_reach(fact)}' * fact.private}{scope}  {fact.location}"
    yield ["  ", (fact.id, "yellow"), (details, "dim")]
    for old in saved.replaced:
        yield ["  Replaces ", (old.id, "yellow"), f": {summary(old.text)}"]
    if saved.commit:
        yield f"  Committed as {saved.commit}"
    if saved.action == "saved" and fact.by:
        yield f"  This is personal: only {fact.by}'s agents get it. To give it to the whole team:"
        yield Copyable([(f"  moh edit {fact.id} --type project", "cyan")])
    yield from _neighbour_rows(saved)
    for warning in saved.warnings:
        yield [("Warning: ", "bold yellow"), HANG, warning]


def _neighbour_rows(saved: "Saved") -> Iterator[Row]:
    """What still stands beside a new fact. A ready-made command is given only for a likely contradiction."""
    for line in saved.contradicts:
        if line.origin == INSTRUCTION:
            yield [(f"May contradict {line.location}: ", "bold yellow"), summary(line.text)]
            yield "  moh never rewrites that file. If the new fact is right, mend the line there."
    if similar := [old for old in saved.similar if old not in saved.contradicts]:
        yield "Similar, and still in memory:"
        yield from map(fact_row, similar)
    if opposed := [old for old in saved.contradicts if old.origin != INSTRUCTION]:
        yield [("May disagree, and is still in memory:", "bold yellow")]
        yield from map(fact_row, opposed)
        yield "If the new fact supersedes one:"
        yield Copyable([(f"  {_replace_command(saved.fact, opposed[0])}", "cyan")])


def _replace_command(fact: Fact, old: Fact) -> str:
    import shlex

    paths = [word for glob in fact.paths for word in ("--path", glob)]
    options = ["--replaces", old.id, *paths, *([f"--{_reach(fact)}"] if fact.private else [])]
    words = [*options, "--", fact.text] if fact.text.startswith("-") else [fact.text, *options]
    return shlex.join(["moh", "remember", *words])


def hit_rows(hits: Sequence[Hit]) -> Iterator[Row]:
    """Hits as a program or an agent reads them. views/search.py has the layout for a terminal."""
    for hit in hits:
        yield place_row(hit)
        yield fact_row(hit.fact)
    if hits and (footer := list(whole_file_rows(hits[0].fact))):
        yield from ["", *footer]


def place_row(hit: Hit) -> list[Span]:
    context = hit.fact.context.partition(" > ")[2]
    return [(hit.fact.location, "cyan"), (f"  {context}" * bool(context) + " (weak match)" * hit.weak, "dim")]


def whole_file_rows(fact: Fact) -> Iterator[Row]:
    if fact.origin != INSTRUCTION:
        command = "moh note --show" if fact.origin == "notes" else _show_command(fact.topic)
        yield [("Whole file: ", "dim"), command]


def _show_command(topic: str) -> str:
    if topic.replace("-", "").isalnum():
        return f"moh show {topic}"
    import shlex

    return f"moh show {shlex.quote(topic)}"
