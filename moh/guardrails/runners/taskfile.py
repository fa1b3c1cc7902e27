"""Task: from a task through its dependencies and includes to each of its commands."""

import posixpath
import re
import shlex
from collections.abc import Iterator

from moh.guardrails.engine.arguments import split
from moh.guardrails.engine.repository import Repository
from moh.guardrails.engine.steps import ROOT, UNKNOWN, Cursor, Step, Task
from moh.guardrails.runners import task_tables
from moh.syntax.document import Node
from moh.syntax.shell import Argv
from moh.tasks.runners import RUNNERS
from moh.tasks.taskfile import includes, task_keys

PROGRAMS = ("task", "go-task")
FILES = RUNNERS["task"].files


def tasks(repo: Repository, file: str) -> Iterator[Task]:
    for name, task in repo.document(file)["tasks"].items():
        # Task refuses to start an internal one, which is what a name with an underscore says elsewhere.
        yield Task(f"_{name}" if task["internal"].text == "true" else name, shlex.join(["task", name]))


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
    key = task_keys(taskfile.value).get(name)
    if key is None:
        yield from _included(at, taskfile, name)
        return
    task = dict(taskfile["tasks"].items())[key]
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
    is_found = False
    for include in includes(at.repo, taskfile.file, taskfile.value):
        for prefix in include.prefixes:
            if include.file and f"{name}:".startswith(prefix):
                is_found = True
                here = at.cd(taskfile["includes"][include.key]["dir"].text)
                inner = name[len(prefix) :] or "default"
                yield here.run("task", "-t", posixpath.join(ROOT, include.file), inner)
    if not is_found:
        yield at.guess(f"task {name}", name)


def _render(text: str, variables: dict[str, str]) -> str:
    text = re.sub(r"\{\{\s*\.(\w+)\s*\}\}", lambda match: variables.get(match[1], UNKNOWN), text)
    return re.sub(r"\{\{[^{}]*\}\}", UNKNOWN, text)
