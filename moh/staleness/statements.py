"""What is judged: a fact, or a paragraph, a command or a diagram's line of an instruction file."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from moh.staleness.diagrams import entries
from moh.syntax.markdown import Line, scan

_SHELLS = ("", "sh", "bash", "shell", "zsh", "fish", "console", "powershell")
_DIAGRAMS = ("", "text", "txt", "plaintext", "tree", "sh", "bash", "shell")
_REMARK = re.compile(r"(?:^|\s)(?:#|//) *")
_ITEM = re.compile(r"\s*(?:>\s*)*(?:[-*+] |\d+[.)] |\|)")


class Statement(NamedTuple):
    file: str
    line: int
    text: str
    """It keeps its line ends, so that each name can be traced to its line."""
    form: Literal["fact", "prose", "heading", "command", "entry", "remark"]
    """A remark is a comment in a code block."""
    context: str = ""
    """What leads up to it: its heading, its lead-in and the items that it stands under."""

    def line_at(self, offset: int) -> int:
        return self.line + self.text.count("\n", 0, offset)


def statements(file: str, text: str) -> Iterator[Statement]:
    """Cut a Markdown file up. Code in another language than the shell's is an example, and is left out."""
    heading = lead_in = previous = language = ""
    for kind, group in groupby(scan(text), key=lambda line: line.kind):
        lines = list(group)
        if kind == "heading":
            heading, lead_in, previous = lines[-1].text, "", ""
            yield from (Statement(file, line.number, line.text, "heading") for line in lines)
        elif kind == "fence":
            language = lines[-1].text.strip("`~ \t").lower().partition(" ")[0]
        elif kind == "code":
            yield from _code(file, lines, language, f"{heading}\n{previous}")
        elif kind == "text":
            above: list[tuple[int, str]] = []
            for item in _items(lines):
                first = item[0].text
                depth, previous = (
                    len(first) - len(first.lstrip()),
                    "\n".join(line.text.strip() for line in item),
                )
                above = [(indent, said) for indent, said in above if indent < depth]
                lead_in = lead_in if _ITEM.match(first) else ""
                context = "\n".join([heading, lead_in, *(said for _, said in above)])
                yield Statement(file, item[0].number, previous, "prose", context)
                above.append((depth, previous))
                lead_in = lead_in if _ITEM.match(first) else previous


def _items(lines: Sequence[Line]) -> list[list[Line]]:
    """A run of text as its paragraph, its list items and its table rows."""
    items: list[list[Line]] = []
    for line in lines:
        if not items or _ITEM.match(line.text):
            items.append([])
        items[-1].append(line)
    return items


def _code(file: str, lines: Sequence[Line], language: str, context: str) -> Iterator[Statement]:
    drawn = dict(entries([line.text for line in lines])) if language in _DIAGRAMS else {}
    for index, line in enumerate(lines):
        code, *remarks = _REMARK.split(line.text, maxsplit=1)
        if index in drawn:
            yield Statement(file, line.number, drawn[index], "entry", context)
        elif language in _SHELLS and code.strip():
            yield Statement(file, line.number, f"`{code.strip()}`", "command", context)
        yield from (Statement(file, line.number, remark, "remark", context) for remark in remarks)
