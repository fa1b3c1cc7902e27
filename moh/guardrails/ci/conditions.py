"""Conditions such as `github.event_name == 'push' && !cancelled()`, judged on what little is known."""

import ast
import re
from collections.abc import Mapping

from moh.guardrails.engine.steps import UNKNOWN

Value = str | bool | None
"""None is a value that only a run could tell."""

_TOKEN = re.compile(
    r"""(?P<string>'[^']*'|"[^"]*")"""
    r"|(?P<operator>&&|\|\||!(?![=~]))"
    r"|(?P<name>[$A-Za-z_][\w.*-]*)"
    r"|(?P<pattern>[=!]~\s*/(?:\\.|[^/\\])*/\w*)"  # GitLab's `=~ /^v1/`.
)
_OPERATORS = {"&&": " and ", "||": " or ", "!": " not "}
_CONSTANTS: dict[str, Value] = {"true": True, "false": False, "null": ""}
_MAX_LENGTH = 2000


def evaluate(expression: str, known: Mapping[str, Value]) -> Value:
    """The value of an expression, or None if only a run could tell.

    GitHub's, GitLab's and Azure's expressions are near enough Python's for its parser to read them.
    """
    try:
        python = _TOKEN.sub(_as_python, " ".join(expression[:_MAX_LENGTH].split()))
        tree = ast.parse(python.strip(), mode="eval")
    except (SyntaxError, ValueError, MemoryError):
        return None
    return _value(tree.body, known)


def may_hold(expression: str, known: Mapping[str, Value]) -> bool:
    return evaluate(expression, known) not in (False, "")


def _as_python(token: re.Match[str]) -> str:
    string, operator, name, _ = token.groups()
    if string:
        return repr(string[1:-1])
    if operator:
        return _OPERATORS[operator]
    if name:
        return f"name[{name!r}]"
    return " in pattern" if token[0].startswith("=") else " not in pattern"


def _value(node: ast.expr, known: Mapping[str, Value]) -> Value:
    match node:
        case ast.Constant(value):
            return str(value)
        case ast.Subscript(ast.Name(), ast.Constant(str(name))):
            return known.get(name, _CONSTANTS.get(name.lower()))
        case ast.Subscript(_, ast.Constant(str(key))):
            return known.get(key)
        case ast.UnaryOp(ast.Not(), operand):
            return _negated(_value(operand, known))
        case ast.BoolOp(operator, operands):
            return _joined(
                [_value(operand, known) for operand in operands], any_of=isinstance(operator, ast.Or)
            )
        case ast.Compare(left, [ast.Eq() | ast.NotEq() as operator], [right]):
            return _call(
                "eq" if isinstance(operator, ast.Eq) else "ne", [_value(left, known), _value(right, known)]
            )
        case ast.Compare(left, [ast.In()]):
            return False if _value(left, known) == "" else None
        case ast.Call(ast.Subscript(_, ast.Constant(str(name))), arguments):
            return _call(name.lower(), [_value(argument, known) for argument in arguments])
    return None


def _negated(value: Value) -> Value:
    return None if value is None else not value


def _joined(values: list[Value], *, any_of: bool) -> Value:
    """The value of `a || b` with `any_of`, or else of `a && b`, where some may be unknown."""
    for index, value in enumerate(values):
        if value is not None and bool(value) == any_of:
            return value if None not in values[:index] else any_of
    return None if None in values or not values else values[-1]


def _call(name: str, arguments: list[Value]) -> Value:
    if name in ("and", "or"):
        return _joined(arguments, any_of=name == "or")
    if None in arguments:
        return None
    match name, [str(argument).lower() for argument in arguments]:
        case "failure" | "failed" | "cancelled" | "canceled", []:
            return False  # What runs only in a build that is lost already decides nothing.
        case "not", [_]:
            return _negated(arguments[0])
        case "eq" | "ne", [left, right]:
            if UNKNOWN in left + right and _may_equal(left, right):
                return None
            return left == right if name == "eq" else left != right
        case "startswith", [text, start]:
            return text.startswith(start) or (None if _may_equal(text, start) else False)
        case "contains", [text, part]:
            return part in text or (None if UNKNOWN in text and "tags" not in part else False)
    return None


def _may_equal(left: str, right: str) -> bool:
    """Whether two texts could be equal, where one of them is only partly known.

    `refs/heads/…` may be `refs/heads/main`, and is never `refs/tags/v1`.
    """
    return any(
        UNKNOWN in a and b.startswith(a.partition(UNKNOWN)[0]) for a, b in ((left, right), (right, left))
    )
