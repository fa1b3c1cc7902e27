"""Composer's scripts."""

import re
import shlex
from collections.abc import Iterator

from moh.guardrails.engine.arguments import split
from moh.guardrails.engine.repository import Repository
from moh.guardrails.engine.steps import Cursor, Step, Task
from moh.guardrails.runners.task_tables import task_nodes
from moh.syntax.shell import Argv
from moh.tasks.runners import RUNNERS

PROGRAMS = ("composer",)
FILES = RUNNERS["composer"].files


def tasks(repo: Repository, file: str) -> Iterator[Task]:
    for name in task_nodes("composer", repo.document(file)):
        yield Task(name, shlex.join(["composer", "run", name]))


def follow(at: Cursor, argv: Argv) -> Iterator[Step]:
    args = split(argv[1:], "-d --working-dir --timeout")
    at = at.cd(args.value("-d", "--working-dir"))
    match [*args.operands, *args.rest]:
        case ["exec", *command]:
            yield at.run(*command)
        case ["run" | "run-script", name, *_] | [name, *_]:
            extra = shlex.join([*args.rest, *(option for option, _ in args.options)])
            scripts = task_nodes("composer", at.repo.document(at.repo.nearest(at.folder, *FILES) or ""))
            for line in scripts[name].each() if name in scripts else ():
                text = re.sub(r"^@(?!php\b|composer\b)", "composer ", line.text).removeprefix("@")
                if "::" not in text.partition(" ")[0]:
                    yield at.at(line, name).shell(f"{text} {extra}")
