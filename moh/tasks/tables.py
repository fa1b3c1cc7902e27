"""Tasks that are a table from name to command, in a JSON or TOML file."""

import json
import posixpath
from collections.abc import Iterator
from typing import Any

from moh.tasks.definitions import Definitions, TaskFiles, beside

Keys = tuple[str, ...]

PLACES: dict[str, dict[str, tuple[str, ...]]] = {
    "npm": {"package.json": ("scripts",)},
    "composer": {"composer.json": ("scripts",)},
    "entry points": {"pyproject.toml": ("project.scripts", "tool.poetry.scripts")},
    "poe": {"pyproject.toml": ("tool.poe.tasks",), "poe_tasks.toml": ("tasks",)},
    "taskipy": {"pyproject.toml": ("tool.taskipy.tasks",)},
    "pdm": {"pyproject.toml": ("tool.pdm.scripts",)},
    "rye": {"pyproject.toml": ("tool.rye.scripts",)},
    "pixi": {
        "pixi.toml": ("tasks", "feature.*.tasks"),
        "pyproject.toml": ("tool.pixi.tasks", "tool.pixi.feature.*.tasks"),
    },
    "pipenv": {"Pipfile": ("scripts",)},
    "mise": {"mise.toml": ("tasks",), ".mise.toml": ("tasks",)},
    "deno": {"deno.json": ("tasks",), "deno.jsonc": ("tasks",)},
    "cargo-make": {"Makefile.toml": ("tasks",)},
}
"""For each program, the files and the dotted keys under which it keeps its tasks. `*` is any key."""
_MISE_FOLDERS = ("mise-tasks", ".mise-tasks", "mise/tasks", ".mise/tasks", ".config/mise/tasks")


def task_tables(program: str, file: str, document: Any) -> Iterator[tuple[Keys, dict[str, Any]]]:
    """Each of a program's tables of tasks in a parsed file, with the keys that lead to it."""
    for place in PLACES[program].get(file.rpartition("/")[2], ()):
        yield from _tables_at(document, place.split("."))


def _tables_at(value: Any, keys: list[str], trail: Keys = ()) -> Iterator[tuple[Keys, dict[str, Any]]]:
    if not isinstance(value, dict):
        return
    if not keys:
        yield trail, value
        return
    for key in value if keys[0] == "*" else keys[:1]:
        yield from _tables_at(value.get(key), keys[1:], (*trail, key))


def npm(files: TaskFiles, file: str) -> Definitions:
    document = _load(files, file)
    # `yarn eslint` starts a dependency's program where there is no such script.
    programs: list[str] = []
    for key in ("dependencies", "devDependencies", "optionalDependencies", "peerDependencies", "bin"):
        for _, table in _tables_at(document, [key]):
            programs += table
    return Definitions(_bodies(document, file, "npm"), maybe=tuple(programs))


def python(files: TaskFiles, file: str) -> Definitions:
    document = _load(files, file)
    includes_more = any("include" in poe for _, poe in _tables_at(document, ["tool", "poe"]))
    return Definitions(_bodies(document, file, "entry points", "pdm", "poe", "rye"), not includes_more)


def cargo_make(files: TaskFiles, file: str) -> Definitions:
    # cargo-make has hundreds of tasks built in.
    return _plain("cargo-make", files, file)._replace(is_complete=False)


def composer(files: TaskFiles, file: str) -> Definitions:
    return _plain("composer", files, file)


def deno(files: TaskFiles, file: str) -> Definitions:
    return _plain("deno", files, file)


def mise(files: TaskFiles, file: str) -> Definitions:
    document = _load(files, file)
    bodies = _bodies(document, file, "mise")
    for _, task in _tables_at(document, ["tasks", "*"]):
        aliases = task.get("alias", [])
        bodies |= {str(alias): "" for alias in (aliases if isinstance(aliases, list) else [aliases])}
    bodies |= dict.fromkeys(_mise_scripts(files, file), "")
    includes_more = any("includes" in table for _, table in _tables_at(document, ["task_config"]))
    return Definitions(bodies, not includes_more)


def _mise_scripts(files: TaskFiles, file: str) -> Iterator[str]:
    """The tasks that are files: `mise-tasks/lint/go.sh` is `lint:go`, and `lint/_default` is `lint`."""
    folders = [f"{beside(file, folder)}/" for folder in _MISE_FOLDERS]
    for path in files.find("*"):
        for folder in filter(path.startswith, folders):
            name = path.removeprefix(folder).replace("/", ":")
            yield from (name, posixpath.splitext(name)[0].removesuffix(":_default"))


def pipenv(files: TaskFiles, file: str) -> Definitions:
    return _plain("pipenv", files, file)


def pixi(files: TaskFiles, file: str) -> Definitions:
    return _plain("pixi", files, file)


def taskipy(files: TaskFiles, file: str) -> Definitions:
    return _plain("taskipy", files, file)


def _plain(program: str, files: TaskFiles, file: str) -> Definitions:
    return Definitions(_bodies(_load(files, file), file, program))


def _bodies(document: Any, file: str, *programs: str) -> dict[str, str]:
    bodies = {}
    for program in programs:
        for _, table in task_tables(program, file, document):
            bodies.update({name: str(body) for name, body in table.items()})
    return bodies


def _load(files: TaskFiles, file: str) -> Any:
    text = files.text(file)
    if file.endswith((".json", ".jsonc")):
        return json.loads(text or "{}")
    import tomllib  # Only a hook that meets a TOML file pays for it.

    return tomllib.loads(text)
