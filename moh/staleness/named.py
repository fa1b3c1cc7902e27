"""All that facts and instruction files name, each with its line."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import NamedTuple

from moh.base.text import split_lines
from moh.git.view import View
from moh.instructions.files import InstructionFile
from moh.instructions.finder import find_instructions, own_text
from moh.memory.fact import Fact
from moh.staleness.assertions import assertions
from moh.staleness.gone import StaleReference
from moh.staleness.links import links
from moh.staleness.mentions import Citation, Reference, mentions
from moh.staleness.selectors import selected_tests
from moh.staleness.statements import Statement, statements


class Named(NamedTuple):
    """A citation, with the statement and the line that make it."""

    citation: Citation
    statement: Statement
    line: int
    fact: Fact | None = None

    @property
    def reference(self) -> Reference:
        return self.citation.reference

    @property
    def read_from(self) -> str:
        """The file from whose folder its paths may start. Empty for a fact."""
        return "" if self.fact else self.statement.file


class Judged(NamedTuple):
    named: Named
    gone: StaleReference
    is_plain: bool = False


def instruction_texts(view: View, files: Iterable[InstructionFile] | None = None) -> dict[str, str]:
    """The texts of these instruction files or else of all, skills and commands included."""
    found = find_instructions(view, checked=True) if files is None else files
    return {file.name: own_text(view.read(file.name) or "") for file in found}


def statements_of(texts: Mapping[str, str]) -> Iterator[Statement]:
    for file, text in texts.items():
        yield from statements(file, text)


def named_in_facts(view: View, facts: Iterable[Fact]) -> Iterator[Named]:
    lines_of = cache(lambda file: split_lines(view.read(file) or ""))
    for fact in facts:
        if fact.is_global:
            continue  # What it names may well be in the user's other projects.
        statement = Statement(fact.file, fact.line, fact.text, "fact")
        is_wrapped = fact.end_line > fact.line and not fact.private
        globs = (Citation(Reference("glob", glob), is_plain=True) for glob in fact.paths)
        for citation in (*mentions(fact.text), *globs, *assertions(fact.text)):
            lines = lines_of(fact.file)[fact.line - 1 : fact.end_line] if is_wrapped else []
            below = next((n for n, line in enumerate(lines) if citation.reference.name in line), 0)
            yield Named(citation, statement, fact.line + below, fact)


def named_in(said: Iterable[Statement]) -> Iterator[Named]:
    for statement in said:
        for citation in _citations(statement):
            yield Named(citation, statement, statement.line_at(citation.start))


def _citations(statement: Statement) -> Iterator[Citation]:
    text = statement.text
    if statement.form == "entry":
        yield Citation(Reference("entry", text))
        return
    linked = list(links(text))
    yield from linked
    for citation in mentions(text):
        # A link's title often repeats the end of its target.
        if not any(link.reference.name.endswith(f"/{citation.reference.name}") for link in linked):
            yield citation
    yield from selected_tests(text)
    yield from assertions(text, statement.context)
