"""What memory and the instruction files come to by themselves, whatever the code does."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache, partial
from typing import Any, NamedTuple

from moh import __version__
from moh.base.digest import sha256
from moh.base.errors import MohError
from moh.base.project import Project
from moh.base.state import read_state, write_state
from moh.git.tree import Tree
from moh.git.view import View
from moh.instructions.files import is_prose
from moh.lint.problem import Problem
from moh.lint.sources import gather, is_gathered
from moh.memory.fact import Fact, FactMeta, Replaces

_CACHE_VERSION = 2


class MemoryState(NamedTuple):
    files: int
    problems: list[Problem]
    facts: list[Fact]
    """Those that stand, each once."""


def standing_in(project: Project, view: View) -> MemoryState:
    # A commit that leaves memory alone needs none of these.
    from moh.instructions.finder import find_instructions
    from moh.lint.instructions import instruction_problems
    from moh.lint.relations import left_behind_problems, relation_problems
    from moh.memory.instructed import parse_instructions
    from moh.memory.left_behind import left_behind
    from moh.memory.markdown.parse import read_lines

    texts, problems = gather(view)
    problems += file_problems(texts, view)
    lines = read_lines(texts)
    left = set(left_behind(lines, project.root))
    problems += left_behind_problems(left)
    lines = [line for line in lines if line not in left]
    instructions: list[Fact] = []
    for file in find_instructions(view):
        text = view.read(file.name) or ""
        instructions += parse_instructions(file, text)
        if file.name not in texts:
            texts[file.name] = text
            problems += instruction_problems(file.name, text)
    mendable = {(problem.file, problem.line) for problem in problems if problem.code == "merge-leftover"}
    problems += [p for p in relation_problems(lines, instructions) if (p.file, p.line) not in mendable]
    facts = [line for line in lines if line.status == "active" and not line.shadow]
    return MemoryState(len(texts), problems, facts)


def file_problems(texts: Mapping[str, str], view: View) -> list[Problem]:
    """The problems that each file has by itself."""
    from moh.lint.rules import lint

    exists = cache(view.exists)
    return [problem for file, text in texts.items() for problem in lint(file, text, exists)]


def staged_standing(project: Project, index: Tree) -> MemoryState:
    """The same for the index. It is worked out again only once a file that it rests on has changed."""
    path = project.home / "cache" / "standing.json"
    if standing := read_state(path, _CACHE_VERSION, partial(_if_current, project, index)):
        return standing
    index.preload(name for name in index.paths if name.startswith((".agents/", ".agent/")))
    standing, read = standing_in(project, index), sorted(index.consulted)
    in_memory = [problem for problem in standing.problems if is_gathered(problem.file)]
    if not any(problem.level == "error" or problem.code == "secret" for problem in in_memory):
        with suppress(MohError, OSError):
            project.private_folder("cache")
            fields = {"read": read, "key": _key(project, index, read), **standing._asdict()}
            write_state(path, _CACHE_VERSION, fields)
    return standing


def _key(project: Project, index: Tree, read: list[str]) -> str:
    """A digest of the files that were read, and of the names of all that could be or could be pointed to."""
    blobs, names = index.blob_ids(), set(read)
    listed = [
        f"{path} {blobs.get(path) if path in names else ''}"
        for path in index.paths
        if path in names or is_prose(path) or "/." in f"/{path}" or path not in blobs
    ]
    links = [f"{path} {index.object_id(path)}" for path in index.paths if index.is_link(path)]
    parts = (__version__, *listed, *links)
    return sha256("\0".join(parts).encode(errors="replace")).hexdigest()


def _if_current(project: Project, index: Tree, fields: dict[str, Any]) -> MemoryState | None:
    if fields["key"] != _key(project, index, fields["read"]):
        return None
    problems = [Problem(*row) for row in fields["problems"]]
    return MemoryState(int(fields["files"]), problems, list(map(_fact, fields["facts"])))


_META = Fact._fields.index("note")


def _fact(row: list[Any]) -> Fact:
    date, type, by, paths, replaces, *rest = row[_META]
    row[_META] = FactMeta(date, type, by, tuple(paths), tuple(Replaces(*old) for old in replaces), *rest)
    return Fact(*row)
