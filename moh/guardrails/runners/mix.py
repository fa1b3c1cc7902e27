"""Mix's aliases."""

import re
from collections.abc import Iterator

from moh.guardrails.engine.repository import Repository, line_at
from moh.guardrails.engine.steps import Argv, Cursor, Step, Task

PROGRAMS = ("mix",)
FILES = ("mix.exs",)

_ALIAS = re.compile(r'"?([\w.]+)"?: (\[\s*"[^\]]*\]|"[^"]*")')


def tasks(repo: Repository, file: str) -> Iterator[Task]:
    return (Task(alias[1], f"mix {alias[1]}") for alias in _aliases(repo.text(file)))


def follow(at: Cursor, argv: Argv) -> Iterator[Step]:
    match argv[1:]:
        case ("do", *words):
            yield from (at.run("mix", *task.split()) for task in re.split(r",| \+ ", " ".join(words)))
        case ("cmd", *command):
            yield at.run(*command)
        case (name, *_) if name.startswith("coveralls."):
            yield at.run("mix", "coveralls")
        case (name, *_) if file := at.repo.nearest(at.folder, *FILES):
            text = at.repo.text(file)
            aliases = [alias for alias in _aliases(text) if alias[1] == name]
            for alias in aliases:
                here = at.via(file, line_at(text, alias.start()), name)
                yield from (here.run("mix", *task.split()) for task in re.findall(r'"([^"]*)"', alias[2]))
            if not aliases:
                yield at.guess(f"mix {name}", name)


def _aliases(text: str) -> Iterator[re.Match[str]]:
    start = re.search(r"defp? aliases|aliases: \[", text)
    return _ALIAS.finditer(text, start.end()) if start else iter(())
