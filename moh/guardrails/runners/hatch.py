"""Hatch: its environments' scripts, and the commands that it builds in."""

import re
import shlex
from collections.abc import Iterator

from moh.guardrails.engine.arguments import split
from moh.guardrails.engine.repository import Repository
from moh.guardrails.engine.steps import Cursor, Step, Task
from moh.syntax.document import Node
from moh.syntax.shell import Argv
from moh.tasks import hatch
from moh.tasks.runners import RUNNERS

PROGRAMS = ("hatch",)
FILES = RUNNERS["hatch"].files
_STATIC_ANALYSIS = "hatch-static-analysis"


def tasks(repo: Repository, file: str) -> Iterator[Task]:
    for call in hatch.scripts(repo.document(file)):
        yield Task(call, shlex.join(["hatch", "run", call]))


def follow(at: Cursor, argv: Argv) -> Iterator[Step]:
    args = split(argv[1:], "-e --env", operands=1)
    match args.operands, [word for word in args.rest if not word.startswith("+")]:
        case ["test"], _:
            yield at.run("pytest")
        case ["fmt"], flags:
            mode = "check" if "--check" in flags else "fix"
            if not {"-f", "--formatter"} & set(flags):
                yield from _static_analysis(at, f"lint-{mode}", "ruff", "check")
            if not {"-l", "--linter"} & set(flags):
                yield from _static_analysis(at, f"format-{mode}", "ruff", "format", *flags)
        case ["run"], [call, *rest]:
            environment, _, name = call.rpartition(":")
            yield from _script(at, environment or args.value("-e", "--env") or "default", name, rest)


def _environments(at: Cursor) -> Node:
    files = filter(None, (at.repo.nearest(at.folder, file) for file in FILES))
    return next(filter(None, (hatch.environments(at.repo.document(file)) for file in files)), Node(None, ""))


def _static_analysis(at: Cursor, name: str, *default: str) -> Iterator[Step]:
    """One of the scripts behind `hatch fmt`, which a project may replace."""
    if name in _environments(at)[_STATIC_ANALYSIS]["scripts"]:
        yield from _script(at, _STATIC_ANALYSIS, name, [])
    else:
        yield at.run(*default)


def _script(at: Cursor, environment: str, name: str, rest: list[str]) -> Iterator[Step]:
    environments = _environments(at)
    own = environments[environment.partition(".")[0]]
    script = hatch.script(environments, environment, name)
    if not script or any(link.label == name and link.file == script.file for link in at.links[-1:]):
        yield at.run(name, *rest)
        return
    for line in script.each():
        text = re.sub(r"\{args:?([^}]*)\}", lambda default: shlex.join(rest) or default[1], line.text)
        here = at.at(line, name).failure_ignored("a `-` before it hides its failure", text.startswith("- "))
        text = text.removeprefix("- ")
        calls_script = text.partition(" ")[0] in (
            *own["scripts"].names(),
            *environments.dig("default.scripts").names(),
        )
        yield here.shell(f"hatch run {environment}:{text}" if calls_script else text)
