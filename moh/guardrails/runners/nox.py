"""nox and invoke, whose Python is parsed and never run."""

import ast
import shlex
import warnings
from collections.abc import Iterator
from functools import lru_cache

from moh.base.errors import MohError
from moh.guardrails.engine.arguments import split
from moh.guardrails.engine.repository import Repository
from moh.guardrails.engine.steps import UNKNOWN, Argv, Cursor, Step, Task

PROGRAMS = ("nox", "invoke", "inv")
FILES = ("noxfile.py", "/tasks.py")

_SELECTORS = ("-s", "-e", "--session", "--sessions", "-t", "--tags", "-k")


def tasks(repo: Repository, file: str) -> Iterator[Task]:
    for name in _sessions(_module(repo, file)):
        yield Task(name, shlex.join(["nox", "-s", name] if "nox" in file else ["invoke", name]))


def follow(at: Cursor, argv: Argv) -> Iterator[Step]:
    args = split(argv[1:], "-p --python --force-python -db --default-venv-backend -f --noxfile")
    file = at.repo.first(at.folder, "noxfile.py" if argv[0] == "nox" else "tasks.py")
    if file is None or args.has("-l", "--list", "--list-sessions", "--install-only", "--version"):
        return
    module = _module(at.repo, file)
    asked = [*args.operands, *filter(None, args.values(*_SELECTORS)), *at.env.get("NOXSESSION", "").split()]
    if not asked and argv[0] == "nox":
        asked = _default_sessions(module)
    for name, function in _sessions(module).items():
        labels = (name.replace("-", "_"), *_words(_keyword(function, "tags")))
        wanted = [word.replace("-", "_").partition("(")[0] for word in asked]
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
                words = [word for argument in (first, *others) for word in _words(argument, function)]
                here = at.via(file, node.lineno, name)
                yield here.shell(words[0]) if len(words) == 1 else here.run(*words)
            case ast.Call(ast.Attribute(attr="notify"), [ast.Constant(str(other)), *_]):
                yield at.via(file, node.lineno, name).run("nox", "-s", other)
            case ast.Name(other) if other in helpers and other not in seen:
                yield from _calls(at, file, name, helpers[other], seen)


def _words(node: ast.expr | None, scope: ast.AST | None = None) -> list[str]:
    match node:
        case None | ast.Attribute(attr="posargs"):
            return []
        case ast.Constant(value):
            return [str(value)]
        case ast.List(items) | ast.Tuple(items):
            return [word for item in items for word in _words(item, scope)]
        case ast.JoinedStr(pieces):
            return ["".join("".join(_words(piece)) for piece in pieces)]
        case ast.Starred(inner) | ast.BinOp(inner) | ast.Call(ast.Attribute(inner)):
            return _words(inner, scope)
        case ast.Name(name) if scope and (assigned := _assigned(scope, name)):
            return _words(assigned)
    return [UNKNOWN]


def _assigned(scope: ast.AST, name: str) -> ast.expr | None:
    assignments = (node for node in ast.walk(scope) if isinstance(node, ast.Assign))
    return next((node.value for node in assignments if ast.unparse(node.targets[0]).endswith(name)), None)


def _default_sessions(module: ast.Module) -> list[str]:
    listed = _words(_assigned(module, "options.sessions"))
    every = _sessions(module).items()
    return listed or [name for name, function in every if _words(_keyword(function, "default")) != ["False"]]


def _sessions(module: ast.Module) -> dict[str, ast.FunctionDef]:
    return {
        next(iter(_words(_keyword(node, "name"))), node.name): node
        for node in module.body
        if isinstance(node, ast.FunctionDef)
        and any(ast.unparse(d).partition("(")[0].endswith(("session", "task")) for d in node.decorator_list)
    }


def _keyword(function: ast.FunctionDef, name: str) -> ast.expr | None:
    calls = (decorator for decorator in function.decorator_list if isinstance(decorator, ast.Call))
    return next((keyword.value for call in calls for keyword in call.keywords if keyword.arg == name), None)


@lru_cache(maxsize=4)
def _module(repo: Repository, file: str) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(repo.text(file))
    except (SyntaxError, ValueError, MemoryError, RecursionError):
        raise MohError(f"{file} cannot be parsed as Python") from None
