"""The scripts and tasks that a repository defines, read without running anything."""

import json
import re
from collections.abc import Callable
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

Tasks = dict[str, str]
"""Each name, with its body."""


class TaskSource(NamedTuple):
    noun: str
    files: tuple[str, ...]
    read: Callable[[str], Tasks]


def _tables(document: Any, *places: str) -> Tasks:
    tasks: Tasks = {}
    for place in places:
        table = document
        for key in place.split("."):
            table = table.get(key) if isinstance(table, dict) else None
        tasks |= {name: str(body) for name, body in table.items()} if isinstance(table, dict) else {}
    return tasks


def _json(*places: str) -> Callable[[str], Tasks]:
    return lambda text: _tables(json.loads(text), *places)


def _toml(*places: str) -> Callable[[str], Tasks]:
    def read(text: str) -> Tasks:
        import tomllib

        return _tables(tomllib.loads(text), *places)

    return read


def _recipes(head: str) -> Callable[[str], Tasks]:
    """For files where a line names one or more tasks, and more deeply indented lines follow."""

    def read(text: str) -> Tasks:
        found = re.finditer(rf"(?m)^{head}.*(?P<body>(?:\n(?P=indent)[ \t].*)*)", text)
        return {name: recipe["body"].strip() for recipe in found for name in recipe["names"].split()}

    return read


def _makefile(text: str) -> Tasks:
    variables = dict(re.findall(r"(?m)^(\w+) *[:?+]?= *(.*)", text.replace("\\\n", " ")))
    expanded = re.sub(r"(?m)^\$[({](\w+)[)}]", lambda use: variables.get(use[1], "")[:2000], text)
    return _recipes(r"(?P<indent>)(?P<names>[^\s#:=][^#:=\n]*+)::?(?![:=])")(expanded)


RUNNERS = {
    "npm": TaskSource("script", ("package.json",), _json("scripts")),
    "deno": TaskSource("task", ("deno.json",), _json("tasks")),
    "composer": TaskSource("script", ("composer.json",), _json("scripts")),
    "make": TaskSource("make target", ("Makefile", "makefile", "GNUmakefile", "*.mk"), _makefile),
    "just": TaskSource(
        "just recipe",
        ("justfile", "Justfile", ".justfile", "*.just"),
        _recipes(r"(?P<indent>)(?!set |export )(?:alias |@)?(?P<names>[\w-]++)[^:\n]*+:"),
    ),
    "task": TaskSource(
        "task",
        ("[Tt]askfile*.yml", "[Tt]askfile*.yaml"),
        _recipes(r"(?P<indent> {2}| {4})[\"']?(?P<names>[\w:-]+)[\"']?:(?=\s)"),
    ),
    "mise": TaskSource("task", ("mise.toml", ".mise.toml"), _toml("tasks")),
    "python": TaskSource(
        "script",
        ("pyproject.toml",),
        _toml("project.scripts", "tool.poetry.scripts", "tool.pdm.scripts", "tool.poe.tasks"),
    ),
}


def runner_of(path: str) -> str | None:
    name = path.rpartition("/")[2]
    return next(
        (key for key, runner in RUNNERS.items() if any(fnmatchcase(name, f) for f in runner.files)), None
    )


def tasks_in(runner: str, text: str) -> Tasks | None:
    """None for a file that cannot be understood, which is no proof that a task has gone."""
    try:
        return RUNNERS[runner].read(text.replace("\r\n", "\n"))
    except (ValueError, RecursionError):
        return None


def may_define(runner: str, text: str, name: str) -> bool:
    """Errs towards yes: a pattern rule, or a dependency's own program, answers to the name as well."""
    tasks = tasks_in(runner, text)
    if tasks is None or name in tasks or (runner == "npm" and f'"{name}":' in text):
        return True
    return any(fnmatchcase(name, task.replace("%", "*")) for task in tasks if "%" in task and task != "%")
