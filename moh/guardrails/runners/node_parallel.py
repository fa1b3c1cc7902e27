"""npm-run-all, concurrently and others that start several scripts at once."""

from collections.abc import Iterator
from fnmatch import fnmatchcase

from moh.guardrails.engine.arguments import split
from moh.guardrails.engine.steps import Cursor, Step
from moh.guardrails.runners.node import script_names
from moh.syntax.shell import Argv

_OF_SCRIPTS = ("npm-run-all", "npm-run-all2", "run-s", "run-p")
_SERVE_THEN_TEST = ("start-server-and-test", "start-test", "server-test")
PROGRAMS = (*_OF_SCRIPTS, *_SERVE_THEN_TEST, "concurrently", "conc")


def follow(at: Cursor, argv: Argv) -> Iterator[Step]:
    valued = "--max-parallel" if argv[0] in _OF_SCRIPTS else "-n --names -c --prefix-colors -s --success -p"
    for job in split(argv[1:], valued).operands:
        manager, colon, script = job.partition(":")
        if argv[0] in _OF_SCRIPTS or job in script_names(at):
            yield from _scripts(at, job)
        elif colon and manager in ("npm", "pnpm", "yarn", "bun"):
            yield from _scripts(at, script.partition("(")[0])
        else:
            yield at.shell(job)


def _scripts(at: Cursor, job: str) -> Iterator[Step]:
    pattern, *args = job.split() or [""]
    for name in script_names(at):
        if fnmatchcase(name, pattern):
            yield at.run("npm", "run", name, "--", *args)
