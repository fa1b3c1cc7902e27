"""Task."""

import posixpath
import re
import shlex
from collections.abc import Iterator

from moh.guardrails.engine.arguments import split
from moh.guardrails.engine.repository import Repository
from moh.guardrails.engine.steps import ROOT, UNKNOWN, Argv, Cursor, Step, Task
from moh.guardrails.runners import task_tables
from moh.syntax.document import Node

PROGRAMS = ("task", "go-task")
FILES = tuple(
    f"{stem}.{end}" for stem in ("Taskfile", "taskfile", "Taskfile.dist") for end in ("yml", "yaml")
)


def tasks(repo: Repository, file: str) -> Iterator[Task]:
    return (Task(name, shlex.join(["task", name])) for name in repo.document(file)["tasks"].names())


def follow(at: Cursor, argv: Argv) -> Iterator[Step]:
    args = split(argv[1:], "-d --dir -t --taskfile -o --output")
    at, named = at.cd(args.value("-d", "--dir")), args.value("-t", "--taskfile")
    file = at.repo.first("", at.path(named)) if named else at.repo.nearest(at.folder, *FILES)
    if file is None:
        yield at.run(task_tables.TASKIPY, *argv[1:])
    elif not args.has("--list", "-l", "--list-all", "--version"):
        for name in [word for word in args.operands if "=" not in word] or ["default"]:
            yield from _task(at if named else at.beside(file), at.repo.document(file), name)


def _task(at: Cursor, taskfile: Node, name: str) -> Iterator[Step]:
    found = (task for key, task in taskfile["tasks"].items() if name in (key, *task["aliases"].texts()))
    if (task := next(found, None)) is None:
        yield from _included(at, taskfile, name)
        return
    variables = {"CLI_ARGS": "", "ROOT_DIR": ROOT} | taskfile["vars"].pairs() | task["vars"].pairs()
    again = ("task", "-t", posixpath.join(ROOT, taskfile.file))
    at = at.failure_ignored("`ignore_error` hides its failure", task["ignore_error"].text == "true")
    for needed in task["deps"].each():
        yield at.at(needed, name).run(*again, (needed["task"] or needed).text)
    for entry in ((task["cmds"] or task["cmd"]) if task.is_map else task).each():
        here = at.at(entry, name).failure_ignored(
            "`ignore_error` hides its failure", entry["ignore_error"].text == "true"
        )
        if entry["task"]:
            yield here.run(*again, entry["task"].text.lstrip(":"))
        else:
            here = here.cd(_render(task["dir"].text, variables))
            yield here.shell(_render((entry["cmd"] or entry).text, variables), errexit=True)


def _included(at: Cursor, taskfile: Node, name: str) -> Iterator[Step]:
    namespace, _, inner = name.partition(":")
    include = taskfile["includes"][namespace]
    path = at.beside(taskfile.file).path((include["taskfile"] or include).text)
    if include and (file := at.repo.first("", path) or at.repo.first(path, *FILES)):
        yield at.cd(include["dir"].text).run("task", "-t", posixpath.join(ROOT, file), inner or "default")
    else:
        yield at.guess(f"task {name}", name)


def _render(text: str, variables: dict[str, str]) -> str:
    text = re.sub(r"\{\{\s*\.(\w+)\s*\}\}", lambda match: variables.get(match[1], UNKNOWN), text)
    return re.sub(r"\{\{[^{}]*\}\}", UNKNOWN, text)
