"""Reading a Makefile: its rules, its variables and the files that it includes."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase
from typing import NamedTuple

from moh.tasks.definitions import MAX_TEXT, UNKNOWN, Definitions, TaskFiles, beside

_ASSIGNMENT = re.compile(r"\s*(?:(?:export|override)\s+)*([\w.-]+)\s*(\?|\+|:{0,3}|!)=\s*(.*)", re.DOTALL)
_RULE = re.compile(
    r"""
    ( (?:\$\([^)]*\)|\\:|[^\t:=\#]) (?:\$\([^)]*\)|\\:|[^:=\#])*+ )  # Targets.
    ::? ([^;\#]*)  # Prerequisites.
    (?:;(.*))?  # A recipe on the same line.
    """,
    re.DOTALL | re.VERBOSE,
)
_CONDITIONALS = ("ifeq", "ifneq", "ifdef", "ifndef", "else", "endif")
_GENERATORS = ("$(eval", "$(foreach", "$(call", "${eval", "${foreach", "${call")
# Left for `re` to compile when a `$` is met, which spares a hook the time.
_REFERENCE = r"\$(?:\$|\(((?:[^()]|\((?:[^()]|\([^()]*\))*+\))*+)\)|\{([^{}]*)\}|(.))"
_SILENT = ("info", "warning", "error", "if", "eval")
_MAX_NESTING = 8
_MAX_REFERENCES = 500


class MakeLine(NamedTuple):
    file: str
    number: int
    text: str


class _MakeRule(NamedTuple):
    head: MakeLine
    targets: list[str]
    recipe: list[MakeLine]


class Makefile:
    def __init__(self) -> None:
        self.variables: dict[str, str] = {}
        self.rules: list[_MakeRule] = []
        self.files: list[str] = []
        self.is_whole = True
        """Whether every file that must be included was found."""
        self.may_have_more = False
        """Whether rules may come from `$(eval)`, or from a file that is optional or named by a variable."""

    def rules_for(self, target: str) -> list[_MakeRule]:
        exact = [rule for rule in self.rules if target in rule.targets]
        if any(rule.recipe for rule in exact):
            return exact
        return exact + [r for r in self.rules if any(stem_of(t, target) for t in r.targets if t != "%")]

    @property
    def targets(self) -> list[str]:
        names = (target for rule in self.rules for target in rule.targets)
        return list(dict.fromkeys(name for name in names if re.fullmatch(r"\w[\w:/-]*", name)))


def stem_of(pattern: str, target: str) -> str:
    before, percent, after = pattern.partition("%")
    fits = percent and target.startswith(before) and target.endswith(after)
    return target[len(before) : len(target) - len(after)] if fits else ""


def expand(text: str, variables: Mapping[str, str]) -> str:
    """Replace variables and functions. Variables may define each other, so references are limited."""
    return _expand(text, variables, 0, iter(range(_MAX_REFERENCES)))


def _expand(text: str, variables: Mapping[str, str], depth: int, allowance: Iterator[int]) -> str:
    def inner(text: str, more: Mapping[str, str] = {}) -> str:
        return _expand(text, {**variables, **more} if more else variables, depth + 1, allowance)

    def value(match: re.Match[str]) -> str:
        inside = match[1] or match[2] or match[3] or ""
        function, _, arguments = inside.partition(" ")
        if match[0] == "$$":
            return "$"
        if depth > _MAX_NESTING or next(allowance, None) is None:
            return UNKNOWN
        if function == "call":
            name, *values = (inner(word).strip() for word in arguments.split(","))
            return inner(variables.get(name, UNKNOWN), {str(n): text for n, text in enumerate(values, 1)})
        if function == "shell":
            return _found(arguments) or f"$({inner(arguments)})"
        if function == "foreach":
            return inner(arguments.split(",", 2)[-1])
        return "" if function in _SILENT else inner(variables.get(inside, UNKNOWN))

    return (re.sub(_REFERENCE, value, text) if "$" in text else text)[:MAX_TEXT]


def _found(command: str) -> str:
    """What `$(shell which ruff)` gives."""
    match = re.match(r"(?:which|command -v) +([\w.-]+)", command)
    return match[1] if match else ""


def load(files: TaskFiles, file: str) -> Makefile:
    makefile = Makefile()
    _read(files, file, makefile)
    return makefile


def read(files: TaskFiles, file: str) -> Definitions:
    makefile = load(files, file)
    bodies: dict[str, str] = {}
    patterns = []
    is_complete = makefile.is_whole and not makefile.may_have_more
    for rule in makefile.rules:
        body = "\n".join(line.text for line in rule.recipe).strip()
        for target in rule.targets:
            if target in ("%", ".DEFAULT", UNKNOWN):
                # `%: ; @:` is there only to swallow a command's arguments.
                is_complete &= target != UNKNOWN and body.lstrip("@") in ("", ":", "true")
            elif "%" in target or UNKNOWN in target:
                patterns.append(target.replace("%", "*").replace(UNKNOWN, "*"))
            else:
                bodies[target] = body or bodies.get(target, "")
    return Definitions(bodies, is_complete, tuple(patterns), tuple(makefile.files[1:]))


def _read(files: TaskFiles, file: str, makefile: Makefile) -> None:
    makefile.files.append(file)
    recipe: list[MakeLine] | None = None
    for line in _logical_lines(file, files.text(file)):
        if line.text.startswith("\t") and recipe is not None:
            recipe.append(line._replace(text=line.text[1:]))
            continue
        text = line.text
        if not text.startswith("define"):
            text = text.replace("\\\n", " ").partition("#")[0]
        if not text.strip() or text.replace("(", " (", 1).split()[0] in _CONDITIONALS:
            continue
        recipe = None
        makefile.may_have_more |= text.lstrip().startswith(_GENERATORS)
        if text.startswith("define") and (
            defined := re.match(r"define\s+([\w.-]+).*\n((?s:.*))\nendef", text)
        ):
            makefile.variables[defined[1]] = defined[2]
        elif assignment := _ASSIGNMENT.fullmatch(text):
            _assign(makefile.variables, *assignment.groups())
        elif "include" in text and (included := re.match(r"([-s]?)include\s+(.*)", text)):
            _include(files, makefile, included[2], optional=bool(included[1]))
        elif (rule := _RULE.match(text)) and not _ASSIGNMENT.fullmatch(rule[2]):
            recipe = [line._replace(text=rule[3])] if rule[3] else []
            targets = expand(rule[1], makefile.variables).replace("\\:", ":").split()
            makefile.rules.append(_MakeRule(line._replace(text=rule[2]), targets, recipe))


def _logical_lines(file: str, text: str) -> Iterator[MakeLine]:
    number = 1
    for match in re.finditer(r"(?m)^define\s(?:(?!^define\s)[\s\S])*?^endef.*\n?|(?:\\\n|.)*+\n?", text):
        yield MakeLine(file, number, match[0].removesuffix("\n"))
        number += match[0].count("\n")


def _assign(variables: dict[str, str], name: str, operator: str, value: str) -> None:
    old = variables.get(name)
    value = value.strip().replace(f"$({name})", old or "")[:MAX_TEXT]
    if operator == "+":
        variables[name] = f"{old or ''} {value}"[:MAX_TEXT]
    elif operator != "?" or old is None:
        variables[name] = UNKNOWN if operator == "!" else value


def _include(files: TaskFiles, makefile: Makefile, names: str, *, optional: bool) -> None:
    for name in expand(names.replace("$(wildcard ", "").removesuffix(")"), makefile.variables).split():
        pattern = beside(makefile.files[0], name).replace(UNKNOWN, "*")
        # A name that is all variable would fit every file.
        is_named = posixpath.basename(name) != UNKNOWN
        candidates = files.find(posixpath.basename(pattern)) if is_named else []
        found = [file for file in candidates if fnmatchcase(file, pattern)]
        holds_no_tasks = "env" in name or name.endswith(".d")
        if not found and not holds_no_tasks:
            makefile.may_have_more = True
            makefile.is_whole &= optional or not is_named
        for file in found:
            if file not in makefile.files:
                _read(files, file, makefile)
