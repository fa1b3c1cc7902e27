"""Runners that are one table from name to command: poe, pdm, rye, pixi, pipenv, taskipy, mise and deno."""

import re
import shlex
from collections.abc import Iterator
from typing import NamedTuple

from moh.guardrails.checks.packages import installed_command
from moh.guardrails.engine.arguments import split
from moh.guardrails.engine.repository import Repository
from moh.guardrails.engine.steps import UNKNOWN, Cursor, Step, Task
from moh.syntax.document import Node
from moh.syntax.shell import Argv
from moh.tasks.tables import PLACES, task_tables

TASKIPY = "taskipy"
"""Its program is `task`, like Task's, which passes the call on where there is no Taskfile."""


class _Table(NamedTuple):
    call: str
    runs_programs: bool = False
    """A name that is not in the table is run as a program."""


_TABLES = {
    "poe": _Table("poe"),
    TASKIPY: _Table("task"),
    "pdm": _Table("pdm run", runs_programs=True),
    "rye": _Table("rye run", runs_programs=True),
    "pixi": _Table("pixi run", runs_programs=True),
    "pipenv": _Table("pipenv run", runs_programs=True),
    "mise": _Table("mise run"),
    "deno": _Table("deno task"),
}
PROGRAMS = tuple(_TABLES)
FILES = tuple(dict.fromkeys(file for program in PROGRAMS for file in PLACES[program]))

_COMMAND_KEYS = ("cmd", "shell", "run", "command")
_LIST_KEYS = ("deps", "depends", "depends-on", "depends_on", "dependencies", "ref", "task")
_SEQUENCE_KEYS = ("sequence", "parallel", "composite", "chain")
_RYE_BUILT_IN = {"test": "pytest", "lint": "ruff check", "fmt": "ruff format"}


def tasks(repo: Repository, file: str) -> Iterator[Task]:
    for program, table in _TABLES.items():
        for name in _entries(repo, program, file):
            command = f"{table.call} {shlex.quote(name)}"
            ecosystem = "python" if program in ("poe", TASKIPY) else ""
            yield Task(name, installed_command(repo, file.rpartition("/")[0], ecosystem, command))


def follow(at: Cursor, argv: Argv) -> Iterator[Step]:
    program, table = argv[0], _TABLES[argv[0]]
    explicit = argv[1:2] == tuple(table.call.split()[1:])
    args = split(argv[1 + explicit :], "-e --environment -p --project --venv", operands=1)
    files = filter(None, (at.repo.nearest(at.folder, name) for name in FILES))
    entries = {name: node for file in files for name, node in _entries(at.repo, program, file).items()}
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
    only_calls_others = command is task and bool(others)
    if not only_calls_others and (lines := command.texts()):
        text = re.sub(r"(?<!\$)\{args:?([^}]*)\}", r"\1", ("\n" if program == "mise" else " ").join(lines))
        text = re.sub(r"\{\{[^{}]*\}\}", UNKNOWN, text)
        text = text.replace("\n", " ") if task["cmd"] else text.rstrip()
        yield at.at(command, name).shell(f"{text} {shlex.join(extra)}", errexit=program == "mise")


def _entries(repo: Repository, program: str, file: str) -> dict[str, Node]:
    if file.rpartition("/")[2] not in PLACES[program]:
        return {}
    return task_nodes(program, repo.document(file))


def task_nodes(program: str, document: Node) -> dict[str, Node]:
    """A program's tasks in one file, as nodes that know their lines."""
    entries: dict[str, Node] = {}
    for keys, _ in task_tables(program, document.file, document.value):
        table = document
        for key in keys:
            table = table[key]
        entries.update(table.items())
    return entries
