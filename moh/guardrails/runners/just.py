"""just: from a recipe through those that it needs to each line of its body."""

import re
import shlex
from collections.abc import Iterator

from moh.guardrails.engine.arguments import split
from moh.guardrails.engine.repository import Repository, line_at
from moh.guardrails.engine.steps import UNKNOWN, Cursor, Script, Step, Task
from moh.guardrails.shell.flow import shell_options
from moh.syntax.shell import Argv
from moh.tasks.justfile import Justfile, JustRecipe, parse
from moh.tasks.runners import RUNNERS

PROGRAMS = ("just",)
FILES = RUNNERS["just"].files

_PARAMETER = re.compile(r"""([*+]?)\$?([\w-]+)(?:=("[^"]*"|'[^']*'|\S+))?""")


def tasks(repo: Repository, file: str) -> Iterator[Task]:
    for name, recipe in parse(repo.text(file)).recipes.items():
        parameters = _PARAMETER.findall(recipe.parameters)
        needs_arguments = any(many != "*" and not default for many, _, default in parameters)
        yield Task(name, shlex.join(["just", name]), needs_arguments)


def follow(at: Cursor, argv: Argv) -> Iterator[Step]:
    args = split(argv[1:], "-f --justfile -d --working-directory", operands=1)
    file = at.path(named) if (named := args.value("-f", "--justfile")) else at.repo.nearest(at.folder, *FILES)
    if not file or args.has("--list", "-l", "--fmt", "--version", "--choose"):
        return
    text = at.repo.text(file)
    justfile = parse(text)
    recipes, variables = justfile.recipes, dict(justfile.variables)
    name = next(iter(args.operands or recipes), "")
    if name not in recipes:
        name = justfile.aliases.get(name, name)
    if name not in recipes:
        yield from _elsewhere(at.beside(file), justfile, name, args.rest)
        return
    recipe, rest = recipes[name], list(args.rest)
    for many, parameter, default in _PARAMETER.findall(recipe.parameters):
        taken, rest = (rest, []) if many else (rest[:1], rest[1:])
        variables[parameter] = " ".join(taken) or default.strip("\"'")
    here = at.beside(file)
    for call in re.findall(r"\([^)]*\)|[\w:-]+", recipe.needs):
        yield here.via(file, line_at(text, recipe.offset), name).run("just", *re.findall(r"[\w:./-]+", call))
    yield from _body(here, file, name, recipe, variables)
    if rest:
        yield at.run("just", *rest)


def _elsewhere(at: Cursor, justfile: Justfile, name: str, rest: list[str]) -> Iterator[Step]:
    """A recipe in a module, or in an imported file."""
    module, _, inner = name.partition("::")
    if module in justfile.modules:
        places = justfile.modules[module]
        files, words = [place for place in places if at.path(place) in at.repo], [*inner.split(), *rest]
    else:
        files, words = justfile.imports, [name, *rest]
    yield from (at.run("just", "--justfile", file, *words) for file in files)
    if not files:
        yield at.guess(f"just {name}", name, *rest[:1])


def _body(at: Cursor, file: str, name: str, recipe: JustRecipe, variables: dict[str, str]) -> Iterator[Step]:
    body = re.sub(r"\{\{\s*(.*?)\s*\}\}", lambda match: variables.get(match[1], UNKNOWN), recipe.body)
    start = line_at(at.repo.text(file), recipe.offset)
    if shebang := re.match(r"\s*#!(.*)", body):
        yield Script(at.via(file, start + 1, name), body, *shell_options(shebang[1].split()))
        return
    shell = re.search(r"(?m)^set shell *:=(.*)", at.repo.text(file))
    options = shell_options(re.findall(r"[\w-]+", shell[1]) if shell else ())
    for line in re.finditer(r"(?m)^[ \t]+([@-]*)((?:\\\n|.)+)", body):
        here = at.via(file, start + line_at(body, line.start()), name)
        yield Script(
            here.failure_ignored("a `-` before it hides its failure", "-" in line[1]), line[2], *options
        )
