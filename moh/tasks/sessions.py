"""Reading nox's sessions and invoke's tasks, from Python that is parsed and never run."""

import ast
import warnings

from moh.base.errors import MohError
from moh.tasks.definitions import UNKNOWN, Definitions, TaskFiles


def read(files: TaskFiles, file: str) -> Definitions:
    """Never complete, since an import or a loop may register more."""
    bodies = {}
    for name, function in sessions(parse_module(files.text(file), file)).items():
        bodies[name] = "\n".join(map(ast.unparse, function.body))
    return Definitions(bodies, is_complete=False)


def parse_module(text: str, file: str) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text)
    except (SyntaxError, ValueError, MemoryError, RecursionError):
        raise MohError(f"{file} cannot be parsed as Python") from None


def words_of(node: ast.expr | None, scope: ast.AST | None = None) -> list[str]:
    """The words of a command that an expression stands for."""
    match node:
        case None | ast.Attribute(attr="posargs"):
            return []
        case ast.Constant(value):
            return [str(value)]
        case ast.List(items) | ast.Tuple(items):
            return [word for item in items for word in words_of(item, scope)]
        case ast.JoinedStr(pieces):
            return ["".join("".join(words_of(piece)) for piece in pieces)]
        case ast.Starred(inner) | ast.BinOp(inner) | ast.Call(ast.Attribute(inner)):
            return words_of(inner, scope)
        case ast.Name(name) if scope and (assigned := _assigned(scope, name)):
            return words_of(assigned)
    return [UNKNOWN]


def _assigned(scope: ast.AST, name: str) -> ast.expr | None:
    assignments = (node for node in ast.walk(scope) if isinstance(node, ast.Assign))
    return next((node.value for node in assignments if ast.unparse(node.targets[0]).endswith(name)), None)


def default_sessions(module: ast.Module) -> list[str]:
    listed = words_of(_assigned(module, "options.sessions"))
    every = sessions(module).items()
    return listed or [name for name, function in every if words_of(keyword(function, "default")) != ["False"]]


def sessions(module: ast.Module) -> dict[str, ast.FunctionDef]:
    return {
        next(iter(words_of(keyword(node, "name"))), node.name): node
        for node in module.body
        if isinstance(node, ast.FunctionDef)
        and any(ast.unparse(d).partition("(")[0].endswith(("session", "task")) for d in node.decorator_list)
    }


def keyword(function: ast.FunctionDef, name: str) -> ast.expr | None:
    calls = (decorator for decorator in function.decorator_list if isinstance(decorator, ast.Call))
    return next((keyword.value for call in calls for keyword in call.keywords if keyword.arg == name), None)
