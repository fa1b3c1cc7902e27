"""Questions about a script's syntax tree."""

import re
from collections.abc import Iterator
from functools import lru_cache

import tree_sitter_bash
from tree_sitter import Language, Node, Parser

Argv = tuple[str, ...]
"""A command's words: the program, then its arguments."""

_BASH = Language(tree_sitter_bash.language())
_QUITS = ("exit", "return")


def _parse(text: str) -> Node:
    return Parser(_BASH).parse(text.encode(errors="replace")).root_node


parse = lru_cache(maxsize=1024)(_parse)


def command_words(script: str) -> list[tuple[str, ...]]:
    """Each command's words as written, less redirections. No syntax tree is kept."""
    commands = (node for node in _walk(_parse(script)) if node.type == "command")
    return [tuple(source(part) for part in parts(node) if "redirect" not in part.type) for node in commands]


def source(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""


def parts(node: Node) -> list[Node]:
    return [child for child in node.named_children if child.type != "comment"]


@lru_cache(maxsize=8192)
def descendants(node: Node, *types: str) -> tuple[Node, ...]:
    return tuple(found for found in _walk(node) if found.type in types)


def _walk(node: Node) -> Iterator[Node]:
    pending = [node]
    while pending:
        yield (current := pending.pop())
        pending.extend(reversed(current.named_children))


def program(node: Node) -> str:
    return source(node.child_by_field_name("name")) if node.type == "command" else ""


def quits_with(node: Node) -> str | None:
    """The status that an `exit` or `return` gives, as written; None for any other statement."""
    if program(node) not in _QUITS:
        return None
    return source(node.child_by_field_name("argument")) or "$?"


def can_fail(node: Node, functions: dict[str, Node]) -> bool:
    """Whether it holds a deliberate failure, its own or in a function that it calls."""
    return any(
        quits_with(command) not in (None, "0")
        or program(command) in ("false", "die", "throw")
        or (program(command) in functions and can_fail(functions[program(command)], {}))
        for command in descendants(node, "command")
    )


def is_assertion(node: Node) -> bool:
    while node.type in ("negated_command", "redirected_statement", "pipeline") and parts(node):
        node = parts(node)[-1 if node.type == "pipeline" else 0]
    return node.type == "test_command" or program(node) in ("test", "grep", "diff", "cmp", "read")


def outcome_pattern(node: Node, functions: dict[str, Node]) -> re.Pattern[str] | None:
    """A pattern for the variables and files in which a statement leaves its outcome."""
    bodies = [node, *(functions[n] for c in descendants(node, "command") if (n := program(c)) in functions)]
    variables = [
        name
        for body in bodies
        for change in descendants(body, "variable_assignment", "postfix_expression", "binary_expression")
        if change.parent and change.parent.type not in ("command", "test_command")
        for name in re.findall(r"^(\w+)\s*(?:\+?=|\+\+)", source(change))
    ]
    files = [source(r.child_by_field_name("destination")) for r in descendants(node, "file_redirect")]
    files += [source(parts(c)[-1]) for c in descendants(node, "command") if program(c) == "tee"]
    patterns = [rf"(?:\$\{{?#?|\(\([^()]*\b){name}\b" for name in variables]
    patterns += [re.escape(file) for file in files if len(file) > 2 and not file.startswith("/dev/")]
    return re.compile("|".join(patterns)) if patterns else None
