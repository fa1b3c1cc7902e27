"""Rake and Rails, read by their usual idioms."""

import re
import shlex
from collections.abc import Iterator

from moh.guardrails.checks.packages import installed_command
from moh.guardrails.engine.arguments import split
from moh.guardrails.engine.repository import Repository, line_at
from moh.guardrails.engine.scripts import quoted_commands
from moh.guardrails.engine.steps import Cursor, Step, Task, ToolCall
from moh.syntax.shell import Argv
from moh.tasks import rakefile
from moh.tasks.runners import RUNNERS

PROGRAMS = ("rake", "rails")
FILES = RUNNERS["rake"].files


def tasks(repo: Repository, file: str) -> Iterator[Task]:
    for name in rakefile.read(repo, file).bodies:
        yield Task(name, installed_command(repo, file.rpartition("/")[0], "ruby", shlex.join(["rake", name])))


def follow(at: Cursor, argv: Argv) -> Iterator[Step]:
    file = at.repo.nearest(at.folder, *FILES)
    files = [file, *at.repo.find(*RUNNERS["rake"].parts)] if file else []
    for name in [word for word in split(argv[1:]).operands if "=" not in word] or ["default"]:
        steps = [step for file in files for step in _task(at, file, name.partition("[")[0])]
        if not steps and name == "default" and file and "load_tasks" in at.repo.text(file):
            steps = [at.run("rake", "test")]
        elif not steps and re.fullmatch(r"(?:test|spec)(?::(?!prepare)\w+)?", name):
            steps = [ToolCall(at, f"{argv[0]} {name}", ("test",))]
        yield from steps or ([] if name.startswith("db:") else [at.guess(f"rake {name}", name)])


def _task(at: Cursor, file: str, name: str) -> Iterator[Step]:
    text, own_name = at.repo.text(file), name.rpartition(":")[2]
    for made in rakefile.library_tasks(text):
        if made.name in (name, own_name):
            here = at.via(file, line_at(text, made.offset), name)
            yield ToolCall(here, made.tool, ("test",)) if made.tool == "minitest" else here.run(made.tool)
    for task in rakefile.written_tasks(text):
        if task.name in (name, own_name):
            line = line_at(text, task.offset)
            needs = re.findall(r"\w+(?::\w+)*", re.split(r"\bdo\b|\{|#", re.sub(r"%[iw]", "", task.head))[0])
            needs += re.findall(r"""Rake::Task\[[:"']+([\w:]+)""", task.body)
            yield from (at.via(file, line, name).run("rake", needed) for needed in needs)
            calls = re.sub(r"(?m)^(?!.*\b(?:sh|system|exec)\b).*", "", task.head + task.body)
            yield from quoted_commands(at, file, "\n" * (line - 1) + calls)
