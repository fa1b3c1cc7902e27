"""Reading a Rakefile by its usual idioms."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from moh.tasks.definitions import Definitions, TaskFiles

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
    r"""
    ^(?P<indent>[ \t]*)(?:multi)?task[( ][ ]*[:"']?(?P<name>\w+(?::\w+)*)
    (?P<head>.*(?:(?<=[,\[])\n.*)*)  # Goes on after a comma or an open bracket.
    (?P<body>(?:\n(?P=indent)[ \t].*|\n(?=\n))*)
    """,
    re.MULTILINE | re.VERBOSE,
)


class LibraryTask(NamedTuple):
    name: str
    offset: int
    library: str
    tool: str


class RakeTask(NamedTuple):
    name: str
    offset: int
    head: str
    body: str


def library_tasks(text: str) -> Iterator[LibraryTask]:
    for match in _LIBRARY.finditer(text):
        usual, tool = _LIBRARIES[match[1]]
        yield LibraryTask(match[2] or usual, match.start(1), match[1], tool)


def written_tasks(text: str) -> Iterator[RakeTask]:
    for match in _TASK.finditer(text):
        yield RakeTask(match["name"], match.start("name"), match["head"], match["body"])


def read(files: TaskFiles, file: str) -> Definitions:
    """Never complete, since any gem may add tasks, as Rails does through `load_tasks`."""
    text = files.text(file)
    bodies = {task.name: task.tool for task in library_tasks(text) if task.library != "load_tasks"}
    bodies |= {task.name: task.body.strip() for task in written_tasks(text)}
    return Definitions(bodies, is_complete=False)
