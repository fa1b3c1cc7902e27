"""nox and invoke, whose Python is parsed and never run."""

import ast
import shlex
from collections.abc import Iterator
from functools import lru_cache

from moh.guardrails.engine.arguments import split
from moh.guardrails.engine.repository import Repository
from moh.guardrails.engine.steps import UNKNOWN, Cursor, Step, Task
from moh.syntax.shell import Argv
from moh.tasks.sessions import default_sessions, keyword, parse_module, sessions, words_of

PROGRAMS = ("nox", "invoke", "inv")
FILES = ("noxfile.py", "/tasks.py")

_SELECTORS = ("-s", "-e", "--session", "--sessions", "-t", "--tags", "-k")


def tasks(repo: Repository, file: str) -> Iterator[Task]:
    for name in sessions(_module(repo, file)):
        yield Task(name, shlex.join(["nox", "-s", name] if "nox" in file else ["invoke", name]))


def follow(at: Cursor, argv: Argv) -> Iterator[Step]:
    args = split(argv[1:], "-p --python --force-python -db --default-venv-backend -f --noxfile")
    file = at.repo.first(at.folder, "noxfile.py" if argv[0] == "nox" else "tasks.py")
    if file is None or args.has("-l", "--list", "--list-sessions", "--install-only", "--version"):
        return
    module = _module(at.repo, file)
    asked = [*args.operands, *filter(None, args.values(*_SELECTORS)), *at.env.get("NOXSESSION", "").split()]
    if not asked and argv[0] == "nox":
        asked = default_sessions(module)
    wanted = [word.replace("-", "_").partition("(")[0] for word in asked]
    for name, function in sessions(module).items():
        labels = (name.replace("-", "_"), *words_of(keyword(function, "tags")))
        if any(word == label or word.startswith(f"{label}_3") for word in wanted for label in labels):
            yield from _calls(at, file, name, function, set())
        elif any(word == UNKNOWN or word.startswith(f"{name}_{UNKNOWN}") for word in wanted):
            here = at.failure_unknown("the session is in a variable") if UNKNOWN in wanted else at
            yield from _calls(here, file, name, function, set())


def _calls(at: Cursor, file: str, name: str, function: ast.FunctionDef, seen: set[str]) -> Iterator[Step]:
    seen.add(function.name)
    helpers = {node.name: node for node in _module(at.repo, file).body if isinstance(node, ast.FunctionDef)}
    for node in ast.walk(function):
        match node:
            case ast.Call(ast.Attribute(attr="run" | "run_always"), [first, *others]):
                words = [word for argument in (first, *others) for word in words_of(argument, function)]
                here = at.via(file, node.lineno, name)
                yield here.shell(words[0]) if len(words) == 1 else here.run(*words)
            case ast.Call(ast.Attribute(attr="notify"), [ast.Constant(str(other)), *_]):
                yield at.via(file, node.lineno, name).run("nox", "-s", other)
            case ast.Name(other) if other in helpers and other not in seen:
                yield from _calls(at, file, name, helpers[other], seen)


@lru_cache(maxsize=4)
def _module(repo: Repository, file: str) -> ast.Module:
    return parse_module(repo.text(file), file)
