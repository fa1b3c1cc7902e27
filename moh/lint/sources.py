"""The files that steer agents, read from a `View`, with what stood in the way."""

from collections.abc import Iterator
from typing import NamedTuple

from moh.base.errors import MohError, explain
from moh.base.files import decode
from moh.git.view import View
from moh.lint.problem import Problem
from moh.memory.markdown.layout import MAX_FILES, MEMORY_FOLDERS, NOTES, is_markdown

_ROOTS = (*MEMORY_FOLDERS, NOTES, ".agents/retro")


class Sources(NamedTuple):
    texts: dict[str, str]
    problems: list[Problem]


def is_gathered(file: str) -> bool:
    return any(f"{file}/".startswith(f"{root}/") for root in _ROOTS)


def gather(view: View) -> Sources:
    sources = Sources({}, [])
    for name, real in _walk(view, sources.problems):
        # As in recall, a link named notes.md does not turn .env into memory.
        if is_markdown(name) and not is_markdown(real):
            continue
        try:
            data = view.read_bytes(real)
            if data is not None and (is_markdown(name) or b"\0" not in data):
                sources.texts[name] = decode(data, name).text
        except (MohError, OSError) as error:
            if is_markdown(name):
                sources.problems.append(Problem(name, 1, "unreadable", explain(error)))
    return sources


def _walk(view: View, problems: list[Problem]) -> Iterator[tuple[str, str]]:
    """Each file once, by the name that moh knows it by and by its real one."""
    pending, seen = list(reversed(_ROOTS)), set()
    while pending:
        name = pending.pop()
        try:
            real = view.real(name)
            children = view.children(real)
        except MohError:
            problems.append(
                Problem(name, 1, "outside-link", "links out of the repository; put the file here")
            )
            continue
        except OSError as error:
            problems.append(Problem(name, 1, "unreadable", explain(error)))
            continue
        if real in seen:
            continue
        seen.add(real)
        if len(seen) > MAX_FILES + len(_ROOTS):
            raise MohError(f"memory is over the limit of {MAX_FILES:,} files; move some out of it")
        if children is None:
            yield name, real
        else:
            pending += [f"{name}/{child}" for child in sorted(children, reverse=True) if child != ".git"]
