"""Runners that are one table from name to command: poe, pdm, rye, pixi, pipenv, taskipy, mise and deno."""

import re
import shlex
from collections.abc import Iterator
from typing import NamedTuple

from moh.guardrails.checks.packages import installed_command
from moh.guardrails.engine.arguments import split
from moh.guardrails.engine.repository import Repository
from moh.guardrails.engine.steps import UNKNOWN, Argv, Cursor, Step, Task
from moh.syntax.document import Node

TASKIPY = "taskipy"
"""Its program is `task`, like Task's, which passes the call on where there is no Taskfile."""


class _Table(NamedTuple):
    call: str
    places: str
    runs_programs: bool = False
    """A name that is not in the table is run as a program."""


_PIXI = "pixi.toml#tasks pixi.toml#feature.*.tasks pyproject.toml#tool.pixi.tasks"
_TABLES = {
    "poe": _Table("poe", "pyproject.toml#tool.poe.tasks poe_tasks.toml#tasks"),
    TASKIPY: _Table("task", "pyproject.toml#tool.taskipy.tasks"),
    "pdm": _Table("pdm run", "pyproject.toml#tool.pdm.scripts", True),
    "rye": _Table("rye run", "pyproject.toml#tool.rye.scripts", True),
    "pixi": _Table("pixi run", f"{_PIXI} pyproject.toml#tool.pixi.feature.*.tasks", True),
    "pipenv": _Table("pipenv run", "Pipfile#scripts", True),
    "mise": _Table("mise run", "mise.toml#tasks .mise.toml#tasks"),
    "deno": _Table("deno task", "deno.json#tasks deno.jsonc#tasks"),
}
PROGRAMS = tuple(_TABLES)
FILES = tuple({place.partition("#")[0]: 0 for table in _TABLES.values() for place in table.places.split()})

_COMMAND_KEYS = ("cmd", "shell", "run", "command")
_LIST_KEYS = ("deps", "depends", "depends-on", "depends_on", "dependencies", "ref", "task")
_SEQUENCE_KEYS = ("sequence", "parallel", "composite", "chain")
_RYE_BUILT_IN = {"test": "pytest", "lint": "ruff check", "fmt": "ruff format"}


def tasks(repo: Repository, file: str) -> Iterator[Task]:
    for program, table in _TABLES.items():
        for name in _entries(repo, table, file):
            command = f"{table.call} {shlex.quote(name)}"
            ecosystem = "python" if program in ("poe", TASKIPY) else ""
            yield Task(name, installed_command(repo, file.rpartition("/")[0], ecosystem, command))


def follow(at: Cursor, argv: Argv) -> Iterator[Step]:
    program, table = argv[0], _TABLES[argv[0]]
    explicit = argv[1:2] == tuple(table.call.split()[1:])
    args = split(argv[1 + explicit :], "-e --environment -p --project --venv", operands=1)
    files = filter(None, (at.repo.nearest(at.folder, name) for name in FILES))
    entries = {name: node for file in files for name, node in _entries(at.repo, table, file).items()}
    for name in args.operands:
        if name in entries:
            for step in (f"pre_{name}", name, f"post_{name}"):
                if node := entries.get(step):
                    yield from _run(at.beside(node.file), program, step, node, args.rest * (step == name))
        elif explicit and table.runs_programs:
            yield at.run(name, *args.rest)
        elif program == "rye" and name in _RYE_BUILT_IN:
            yield at.run(*_RYE_BUILT_IN[name].split(), *args.rest)
        elif explicit or not table.runs_programs:
            yield at.guess(f"{table.call} {name}", name)


def _run(at: Cursor, program: str, name: str, task: Node, extra: list[str]) -> Iterator[Step]:
    at = at.failure_ignored("`ignore_fail` hides its failure", task["ignore_fail"].text == "true")
    others = [node for key in (*_LIST_KEYS, *_SEQUENCE_KEYS) for node in task[key].each()]
    if task.is_list and program != "mise":
        others = task.elements()
    for other in others:
        if other.is_map:
            yield from _run(at, program, name, other, [])
        else:
            yield at.at(other, name).shell(
                f"{program} {''.join(_TABLES[program].call.split()[1:])} {other.text}"
            )
    command = next(filter(None, (task[key] for key in _COMMAND_KEYS)), task)
    if lines := command.texts() if command is not task or not others else []:
        text = re.sub(r"(?<!\$)\{args:?([^}]*)\}", r"\1", ("\n" if program == "mise" else " ").join(lines))
        text = re.sub(r"\{\{[^{}]*\}\}", UNKNOWN, text)
        text = text.replace("\n", " ") if task["cmd"] else text.rstrip()
        yield at.at(command, name).shell(f"{text} {shlex.join(extra)}", errexit=program == "mise")


def _entries(repo: Repository, table: _Table, file: str) -> dict[str, Node]:
    entries: dict[str, Node] = {}
    for name, _, keys in (place.partition("#") for place in table.places.split()):
        if name == file.rpartition("/")[2]:
            before, star, after = keys.partition("*")
            parent = repo.document(file).dig(before)
            for node in [child.dig(after) for _, child in parent.items()] if star else [parent]:
                entries.update(node.items())
    return entries
