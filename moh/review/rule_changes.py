"""What a branch does to the rest of what steers agents: instruction files, notes, and retro's decisions."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from moh.base.errors import MohError, warn
from moh.base.text import one_line, split_lines
from moh.git.tree import Tree
from moh.instructions.files import instruction_files
from moh.memory.identity import canonical
from moh.memory.markdown.blocks import BULLET
from moh.memory.markdown.layout import NOTES
from moh.retro.findings.finding import RECORDS, Finding
from moh.retro.findings.record import parse
from moh.secrets.in_files import without_secrets
from moh.syntax.globs import matching


class RuleChange(NamedTuple):
    change: Literal["added", "removed"]
    file: str
    line: int
    """For a removed rule, where it was."""
    text: str


def rule_changes(before: Tree, after: Tree, changed: Sequence[str]) -> Iterator[RuleChange]:
    """The lines that a change adds to instruction files and notes, or takes from them.

    Comments count, as an agent reads them. Moving or rewrapping lines changes no rule.
    """
    for file in sorted({*instruction_files(changed), *matching(NOTES, changed)}):
        old, new = _text(before, file), _text(after, file)
        yield from (RuleChange("removed", file, *line) for line in _only_in(old, new))
        yield from (RuleChange("added", file, *line) for line in _only_in(new, old))


def dismissals(before: Tree, after: Tree, changed: Sequence[str]) -> Iterator[Finding]:
    """The findings that a change dismisses, which silences `retro --check` for the whole team."""
    for file in matching(f"{RECORDS}/*.md", changed):
        old, new = _finding(before, file), _finding(after, file)
        if new and new.status == "dismissed" and not (old and old.status == "dismissed"):
            yield new


def _only_in(text: str, other: str) -> Iterator[tuple[int, str]]:
    others = Counter(canonical(line) for _, line in statements(other))
    if "".join(others.elements()) == "".join(canonical(line) for _, line in statements(text)):
        return
    for number, line in statements(text):
        others[canonical(line)] -= 1
        if others[canonical(line)] < 0:
            yield number, line


def statements(text: str) -> Iterator[tuple[int, str]]:
    """The lines that say something, each with its number."""
    for number, line in enumerate(split_lines(text), 1):
        bullet = BULLET.match(line)
        said = one_line(line[bullet.end() if bullet else 0 :])
        is_title = said.startswith("#") and len(said.split()) < 5
        if any(map(str.isalnum, said)) and not is_title:
            yield number, said


def _text(tree: Tree, file: str) -> str:
    try:
        return without_secrets(tree.read(file) or "")
    except MohError as error:
        warn(f"{error} (skipped)")
        return ""


def _finding(tree: Tree, file: str) -> Finding | None:
    with suppress(MohError):
        return parse(_text(tree, file), file)
    return None
