"""Reading a justfile: its recipes, aliases, imports and modules."""

import re
from typing import NamedTuple

from moh.tasks.definitions import Definitions, TaskFiles, beside

_RECIPE = re.compile(
    r"""
    ^@?(?P<name>[\w-]++)
    (?P<parameters>(?:[^:\n'"]|'[^'\n]*'|"[^"\n]*")*+)
    :(?!=)(?P<needs>[^\n\#]*).*\n?
    (?P<body>(?:[ \t].*\n?|\n)*+)
    """,
    re.MULTILINE | re.VERBOSE,
)
_VARIABLE = re.compile(r"""^(?:export +)?([\w-]+) *:= *["']?([^"'\n]*)""", re.MULTILINE)
_ALIAS = re.compile(r"^alias +([\w-]+) *:= *([\w:-]+)", re.MULTILINE)
_IMPORT = re.compile(r"""^import\?? +["']([^"'\n]+)""", re.MULTILINE)
_MODULE = re.compile(r"""^mod\?? +([\w-]+)(?: +["']([^"'\n]+))?""", re.MULTILINE)


class JustRecipe(NamedTuple):
    offset: int
    parameters: str
    needs: str
    body: str


class Justfile(NamedTuple):
    recipes: dict[str, JustRecipe]
    aliases: dict[str, str]
    variables: dict[str, str]
    imports: list[str]
    modules: dict[str, tuple[str, ...]]
    """Each module, with the files that may hold it."""


def parse(text: str) -> Justfile:
    recipes = {
        match["name"]: JustRecipe(match.start(), *match.group("parameters", "needs", "body"))
        for match in _RECIPE.finditer(text)
    }
    modules: dict[str, tuple[str, ...]] = {}
    for name, path in _MODULE.findall(text):
        usual = (f"{name}.just", f"{name}/mod.just", f"{name}/justfile")
        modules[name] = (path, f"{path}/mod.just", f"{path}/justfile") if path else usual
    aliases, variables = dict(_ALIAS.findall(text)), dict(_VARIABLE.findall(text))
    return Justfile(recipes, aliases, variables, _IMPORT.findall(text), modules)


def read(files: TaskFiles, file: str) -> Definitions:
    bodies: dict[str, str] = {}
    modules: list[str] = []
    is_complete = True
    paths = [file]
    for path in paths:  # Grows as imports are found.
        justfile = parse(files.text(path))
        bodies |= {name: recipe.body.strip() for name, recipe in justfile.recipes.items()}
        bodies |= dict.fromkeys([*justfile.aliases, *justfile.modules], "")
        modules += justfile.modules
        for imported in (beside(path, name) for name in justfile.imports):
            if imported not in files:
                is_complete = False
            elif imported not in paths:
                paths.append(imported)
    return Definitions(bodies, is_complete, tuple(f"{name}::*" for name in modules), tuple(paths[1:]))
