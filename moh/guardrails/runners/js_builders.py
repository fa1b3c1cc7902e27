"""Grunt and gulp, whose tasks are JavaScript. Grunt's aliases are followed; gulp's names are only a hint."""

import re
from collections.abc import Iterator

from moh.guardrails.engine.arguments import split
from moh.guardrails.engine.repository import Repository, line_at
from moh.guardrails.engine.steps import Cursor, Step, Task, ToolCall
from moh.syntax.shell import Argv
from moh.tasks.aliases import grunt_aliases
from moh.tasks.runners import RUNNERS

PROGRAMS = ("grunt", "gulp")
FILES = RUNNERS["grunt"].files

_PLUGINS = {
    "lint": re.compile(r"jshint|jslint|eslint|tslint|jscs|stylelint|coffeelint|csslint"),
    "test": re.compile(r"\w*mocha\w*|karma|jasmine\w*|qunit|nodeunit|jest"),
}


def tasks(repo: Repository, file: str) -> Iterator[Task]:
    return (Task(alias.name, f"npx grunt {alias.name}") for alias in grunt_aliases(repo.text(file)))


def follow(at: Cursor, argv: Argv) -> Iterator[Step]:
    file = at.repo.nearest(at.folder, *FILES) if argv[0] == "grunt" else None
    text = at.repo.text(file or "")
    aliases = {alias.name: alias for alias in grunt_aliases(text)}
    for name in split(argv[1:]).operands or ["default"]:
        plugin = name.partition(":")[0]
        if file and name in aliases:
            here = at.via(file, line_at(text, aliases[name].offset), name)
            yield from (here.run("grunt", task) for task in aliases[name].tasks)
        elif kinds := tuple(kind for kind, pattern in _PLUGINS.items() if pattern.fullmatch(plugin)):
            yield ToolCall(at, f"{argv[0]} {plugin}", kinds)
        else:
            yield at.guess(f"{argv[0]} {name}", "ci" if name == "default" else name)
            yield at.unknown(f"{argv[0]} {name}", ("lint",) if name in ("test", "build") else ())
