"""just."""

import re
import shlex
from collections.abc import Iterator
from typing import NamedTuple

from moh.guardrails.engine.arguments import split
from moh.guardrails.engine.repository import Repository, line_at
from moh.guardrails.engine.steps import UNKNOWN, Argv, Cursor, Script, Step, Task
from moh.guardrails.shell.flow import shell_options

PROGRAMS = ("just",)
FILES = ("justfile", "Justfile", ".justfile")

_RECIPE = re.compile(
    r"""^@?([\w-]+)((?:[^:\n'"]|'[^'\n]*'|"[^"\n]*")*+):(?!=)([^\n#]*).*\n?((?:[ \t].*\n?|\n)*+)""",
    re.MULTILINE,
)
_VARIABLE = re.compile(r"""^(?:export |alias )?([\w-]+) *:= *["']?([^"'\n]*)""", re.MULTILINE)
_IMPORT = re.compile(r"""^import\?? +["']([^"'\n]+)""", re.MULTILINE)
_PARAMETER = re.compile(r"""([*+]?)\$?([\w-]+)(?:=("[^"]*"|'[^']*'|\S+))?""")


class _JustRecipe(NamedTuple):
    line: int
    parameters: str
    needs: str
    body: str


def tasks(repo: Repository, file: str) -> Iterator[Task]:
    return (Task(name, shlex.join(["just", name])) for name in _recipes(repo.text(file)))


def follow(at: Cursor, argv: Argv) -> Iterator[Step]:
    args = split(argv[1:], "-f --justfile -d --working-directory", operands=1)
    file = at.path(named) if (named := args.value("-f", "--justfile")) else at.repo.nearest(at.folder, *FILES)
    if not file or args.has("--list", "-l", "--fmt", "--version", "--choose"):
        return
    text = at.repo.text(file)
    recipes, variables = _recipes(text), dict(_VARIABLE.findall(text))
    name = next(iter(args.operands or recipes), "")
    name = name if name in recipes else variables.get(name, name)
    if name not in recipes:
        yield from _elsewhere(at.beside(file), text, name, args.rest)
        return
    recipe, rest = recipes[name], list(args.rest)
    for many, parameter, default in _PARAMETER.findall(recipe.parameters):
        taken, rest = (rest, []) if many else (rest[:1], rest[1:])
        variables[parameter] = " ".join(taken) or default.strip("\"'")
    here = at.beside(file)
    for call in re.findall(r"\([^)]*\)|[\w:-]+", recipe.needs):
        yield here.via(file, recipe.line, name).run("just", *re.findall(r"[\w:./-]+", call))
    yield from _body(here, file, name, recipe, variables)
    if rest:
        yield at.run("just", *rest)


def _elsewhere(at: Cursor, text: str, name: str, rest: list[str]) -> Iterator[Step]:
    """A recipe in a module, or in an imported file."""
    module, _, inner = name.partition("::")
    if re.search(rf"(?m)^mod\?? +{re.escape(module)}\b", text):
        places = (f"{module}.just", f"{module}/mod.just", f"{module}/justfile")
        files, words = [place for place in places if at.path(place) in at.repo], [*inner.split(), *rest]
    else:
        files, words = _IMPORT.findall(text), [name, *rest]
    yield from (at.run("just", "--justfile", file, *words) for file in files)
    if not files:
        yield at.guess(f"just {name}", name, *rest[:1])


def _body(at: Cursor, file: str, name: str, recipe: _JustRecipe, variables: dict[str, str]) -> Iterator[Step]:
    body = re.sub(r"\{\{\s*(.*?)\s*\}\}", lambda match: variables.get(match[1], UNKNOWN), recipe.body)
    if shebang := re.match(r"\s*#!(.*)", body):
        yield Script(at.via(file, recipe.line + 1, name), body, *shell_options(shebang[1].split()))
        return
    shell = re.search(r"(?m)^set shell *:=(.*)", at.repo.text(file))
    options = shell_options(re.findall(r"[\w-]+", shell[1]) if shell else ())
    for line in re.finditer(r"(?m)^[ \t]+([@-]*)((?:\\\n|.)+)", body):
        here = at.via(file, recipe.line + line_at(body, line.start()), name)
        yield Script(
            here.failure_ignored("a `-` before it hides its failure", "-" in line[1]), line[2], *options
        )


def _recipes(text: str) -> dict[str, _JustRecipe]:
    return {
        match[1]: _JustRecipe(line_at(text, match.start()), match[2], match[3], match[4])
        for match in _RECIPE.finditer(text)
    }
