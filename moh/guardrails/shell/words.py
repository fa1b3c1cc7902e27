"""What the words of a command expand to, as far as the text can tell."""

import posixpath
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Self

from tree_sitter import Node

from moh.guardrails.engine.steps import MAX_TEXT, ROOT, UNKNOWN, Cursor
from moh.syntax.shell import Argv, descendants, parts, program, source

_PARAMETER = re.compile(
    r"\$\{?(\w+|[@*])"  # The name.
    r"(?:\[[@*0]\])?"  # An array's index, which is ignored.
    r"(?:(:?[-=+?]|%/\*)(.*?))?\}?",  # An operator and its word, as in `${NAME:-default}`.
    re.DOTALL,
)
_ROOT_VARIABLES = (
    "GITHUB_WORKSPACE", "CI_PROJECT_DIR", "TRAVIS_BUILD_DIR", "WORKSPACE", "CIRCLE_WORKING_DIRECTORY",
)  # fmt: skip
_BREAK = "\0"


@dataclass
class Scope:
    """What a running shell would remember."""

    at: Cursor
    argv: Argv
    errexit: bool
    pipefail: bool
    functions: dict[str, Node] = field(default_factory=dict)
    left_folders: tuple[str, ...] = ()

    def copy(self) -> Self:
        return replace(self)

    def assign(self, node: Node) -> None:
        self.at = self.at.with_env(self.assignments([node]))

    def assignments(self, nodes: Iterable[Node]) -> dict[str, str]:
        variables = {}
        for node in (node for node in nodes if node.type == "variable_assignment"):
            name, value = source(node.child_by_field_name("name")), node.child_by_field_name("value")
            before = f"{self.at.env.get(name, '')} " if source(node).startswith(f"{name}+=") else ""
            variables[name] = (before + self.word(value))[:MAX_TEXT]
        return variables

    def words(self, nodes: Iterable[Node]) -> Argv:
        return tuple(word for node in nodes for word in self._expand(node).split(_BREAK) if word)

    def word(self, node: Node | None) -> str:
        return self._expand(node).replace(_BREAK, " ") if node else ""

    def _expand(self, node: Node, *, quoted: bool = False) -> str:
        """The text, with a mark wherever the shell would split it."""
        match node.type:
            case "word" | "number" | "extglob_pattern":
                return re.sub(r"\\(\W)", r"\1", source(node))
            case "raw_string":
                return source(node)[1:-1]
            case "string":
                return self._expand_string(node)
            case "concatenation" | "command_name":
                return "".join(self._expand(child) for child in node.children)
            case "array":
                return _BREAK.join(self._expand(child) for child in parts(node))
            case "simple_expansion" | "expansion":
                text = source(node).strip()
                return self._parameter(text) if quoted and "@" not in text else _split(self._parameter(text))
            case "command_substitution":
                return self._output(node)
        return UNKNOWN if node.is_named else source(node)

    def _expand_string(self, node: Node) -> str:
        raw, start, pieces = node.text or b"", 1, []
        for child in (child for child in parts(node) if child.type != "string_content"):
            padding = len(source(child)) - len(source(child).lstrip())
            pieces.append(raw[start : child.start_byte - node.start_byte + padding].decode(errors="replace"))
            pieces.append(self._expand(child, quoted=True))
            start = child.end_byte - node.start_byte
        pieces.append(raw[start:-1].decode(errors="replace"))
        return re.sub(r'\\(["$`\\])', r"\1", "".join(pieces))[:MAX_TEXT]

    def _parameter(self, text: str) -> str:
        if not (match := _PARAMETER.fullmatch(text)):
            return UNKNOWN
        name, operator, fallback = match.groups("")
        value = self._variable(name)
        if operator == "%/*":
            return posixpath.dirname(value or "") or UNKNOWN
        if operator.endswith("+"):
            return ""
        if operator.endswith(("-", "=")) and not value:
            return re.sub(r"\$\{?\w+\}?", lambda inner: self._parameter(inner[0]), fallback.strip("\"'"))
        return UNKNOWN if value is None else value

    def _variable(self, name: str) -> str | None:
        if name in ("@", "*"):
            return _BREAK.join(self.argv[1:])
        if name.isdecimal() and len(name) < 3:
            return self.argv[int(name)] if int(name) < len(self.argv) else ""
        known = {"BASH_SOURCE": self.argv[0], "PWD": posixpath.join(ROOT, self.at.folder)}
        return known.get(name) or self.at.env.get(name, ROOT if name in _ROOT_VARIABLES else None)

    def _output(self, node: Node) -> str:
        """What a substitution prints, for the few that find a folder, the root or a program."""
        commands = [c for c in descendants(node, "command") if _enclosing_substitution(c) == node]
        if not commands:
            return UNKNOWN
        words = self.words(commands[0].children_by_field_name("argument"))
        last = words[-1] if words else ""
        match program(commands[0]):
            case "dirname":
                return posixpath.dirname(last) or "."
            case "realpath" | "readlink" | "cd" | "pwd":
                return posixpath.join(ROOT, self.at.path(last))
            case "git" if last == "--show-toplevel":
                return ROOT
            case "which" | "command":
                return last
        return UNKNOWN


def _split(text: str) -> str:
    return re.sub(r"\s+", _BREAK, text)


def _enclosing_substitution(node: Node) -> Node | None:
    parent = node.parent
    while parent and parent.type != "command_substitution":
        parent = parent.parent
    return parent
