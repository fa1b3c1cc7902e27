"""Mix's aliases."""

import re
from collections.abc import Iterator

from moh.guardrails.engine.repository import Repository, line_at
from moh.guardrails.engine.steps import Cursor, Step, Task
from moh.syntax.shell import Argv
from moh.tasks.aliases import mix_aliases
from moh.tasks.runners import RUNNERS

PROGRAMS = ("mix",)
FILES = RUNNERS["mix"].files


def tasks(repo: Repository, file: str) -> Iterator[Task]:
    return (Task(alias.name, f"mix {alias.name}") for alias in mix_aliases(repo.text(file)))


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
            aliases = [alias for alias in mix_aliases(text) if alias.name == name]
            for alias in aliases:
                here = at.via(file, line_at(text, alias.offset), name)
                yield from (here.run("mix", *task.split()) for task in alias.tasks)
            if not aliases:
                yield at.guess(f"mix {name}", name)
