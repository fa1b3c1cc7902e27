"""Rake and Rails, read by their usual idioms."""

import re
import shlex
from collections.abc import Iterator

from moh.guardrails.checks.packages import installed_command
from moh.guardrails.engine.arguments import split
from moh.guardrails.engine.repository import Repository, line_at
from moh.guardrails.engine.scripts import quoted_commands
from moh.guardrails.engine.steps import Argv, Cursor, Step, Task, ToolCall

PROGRAMS = ("rake", "rails")
FILES = ("Rakefile", "rakefile")

# What makes a task, the task's name unless it is given another, and what it runs.
_LIBRARIES = {
    "RSpec::Core::RakeTask": ("spec", "rspec"),
    "Rake::TestTask": ("test", "minitest"),
    "Minitest::TestTask": ("test", "minitest"),
    "Cucumber::Rake::Task": ("cucumber", "cucumber"),
    "RuboCop::RakeTask": ("rubocop", "rubocop"),
    "standard/rake": ("standard", "standardrb"),
    "load_tasks": ("test", "minitest"),
}
_LIBRARY = re.compile(rf"""(?m)^[^#\n]*?({"|".join(_LIBRARIES)})(?:\.\w+[( ] *[:"']([\w:]+))?""")
_TASK = re.compile(
    r"""(?m)^([ \t]*)(?:multi)?task[( ] *[:"']?(\w+(?::\w+)*)"""
    r"""(.*(?:(?<=[,\[])\n.*)*)((?:\n\1[ \t].*|\n(?=\n))*)"""
)


def tasks(repo: Repository, file: str) -> Iterator[Task]:
    text = repo.text(file)
    names = [
        match[2] or _LIBRARIES[match[1]][0] for match in _LIBRARY.finditer(text) if match[1] != "load_tasks"
    ]
    for name in dict.fromkeys([*names, *(match[2] for match in _TASK.finditer(text))]):
        yield Task(name, installed_command(repo, file.rpartition("/")[0], "ruby", shlex.join(["rake", name])))


def follow(at: Cursor, argv: Argv) -> Iterator[Step]:
    file = at.repo.nearest(at.folder, *FILES)
    files = [file, *at.repo.find("*.rake")] if file else []
    for name in [word for word in split(argv[1:]).operands if "=" not in word] or ["default"]:
        steps = [step for file in files for step in _task(at, file, name.partition("[")[0])]
        if not steps and name == "default" and file and "load_tasks" in at.repo.text(file):
            steps = [at.run("rake", "test")]
        elif not steps and re.fullmatch(r"(?:test|spec)(?::(?!prepare)\w+)?", name):
            steps = [ToolCall(at, f"{argv[0]} {name}", ("test",))]
        yield from steps or ([] if name.startswith("db:") else [at.guess(f"rake {name}", name)])


def _task(at: Cursor, file: str, name: str) -> Iterator[Step]:
    text, own_name = at.repo.text(file), name.rpartition(":")[2]
    for library in _LIBRARY.finditer(text):
        usual, tool = _LIBRARIES[library[1]]
        if (library[2] or usual) in (name, own_name):
            here = at.via(file, line_at(text, library.start(1)), name)
            yield ToolCall(here, tool, ("test",)) if tool == "minitest" else here.run(tool)
    for task in _TASK.finditer(text):
        if task[2] in (name, own_name):
            line = line_at(text, task.start(2))
            needs = re.findall(r"\w+(?::\w+)*", re.split(r"\bdo\b|\{|#", re.sub(r"%[iw]", "", task[3]))[0])
            needs += re.findall(r"""Rake::Task\[[:"']+([\w:]+)""", task[4])
            yield from (at.via(file, line, name).run("rake", needed) for needed in needs)
            calls = re.sub(r"(?m)^(?!.*\b(?:sh|system|exec)\b).*", "", task[3] + task[4])
            yield from quoted_commands(at, file, "\n" * (line - 1) + calls)
