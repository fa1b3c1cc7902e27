"""The task runners whose files can be read. To add one, write its reader and name it here."""

from fnmatch import fnmatchcase
from importlib import import_module

from moh.base.errors import MohError
from moh.base.hints import NamedTuple
from moh.tasks.definitions import Definitions, TaskFiles


class TaskSource(NamedTuple):
    noun: str
    reader: str
    """The module and function that read a file. Hooks load only the readers that they need."""
    files: tuple[str, ...]
    """The files that the program looks for, in its order."""
    parts: tuple[str, ...] = ()
    """Globs for files that are usually included, or named on the command line."""
    fallback: str | None = None
    """Another runner whose tasks the same command starts."""


_TASKFILES = tuple(
    f"{stem}.{suffix}" for stem in ("Taskfile", "taskfile", "Taskfile.dist") for suffix in ("yml", "yaml")
)
RUNNERS = {
    "npm": TaskSource("script", "tables.npm", ("package.json",)),
    "deno": TaskSource("task", "tables.deno", ("deno.json", "deno.jsonc"), fallback="npm"),
    "composer": TaskSource("script", "tables.composer", ("composer.json",)),
    "make": TaskSource("make target", "makefile.read", ("GNUmakefile", "makefile", "Makefile"), ("*.mk",)),
    "just": TaskSource("just recipe", "justfile.read", ("justfile", "Justfile", ".justfile"), ("*.just",)),
    "task": TaskSource(
        "task", "taskfile.read", _TASKFILES, ("[Tt]askfile*.yml", "[Tt]askfile*.yaml"), fallback="taskipy"
    ),
    "taskipy": TaskSource("task", "tables.taskipy", ("pyproject.toml",)),
    "mise": TaskSource("task", "tables.mise", ("mise.toml", ".mise.toml")),
    "python": TaskSource("script", "tables.python", ("pyproject.toml", "poe_tasks.toml")),
    "pixi": TaskSource("task", "tables.pixi", ("pixi.toml", "pyproject.toml")),
    "pipenv": TaskSource("script", "tables.pipenv", ("Pipfile",)),
    "cargo-make": TaskSource("task", "tables.cargo_make", ("Makefile.toml",)),
    "hatch": TaskSource("script", "hatch.read", ("hatch.toml", "pyproject.toml")),
    "tox": TaskSource("tox environment", "tox.read", ("tox.ini", "tox.toml", "pyproject.toml", "setup.cfg")),
    "nox": TaskSource("nox session", "sessions.read", ("noxfile.py",)),
    "invoke": TaskSource("task", "sessions.read", ("tasks.py",)),
    "rake": TaskSource("rake task", "rakefile.read", ("Rakefile", "rakefile"), ("*.rake",)),
    "mix": TaskSource("mix alias", "aliases.read_mix", ("mix.exs",)),
    "grunt": TaskSource("task", "aliases.read_grunt", ("Gruntfile.js", "gruntfile.js", "Gruntfile.coffee")),
}


def is_task_file(runner: str, name: str) -> bool:
    source = RUNNERS[runner]
    return name in source.files or any(fnmatchcase(name, glob) for glob in source.parts)


def read_definitions(runner: str, files: TaskFiles, path: str) -> Definitions | None:
    """A file's tasks. None where it cannot be understood, which is no proof that a task has gone."""
    module, _, function = RUNNERS[runner].reader.partition(".")
    read = getattr(import_module(f"moh.tasks.{module}"), function)
    try:
        definitions: Definitions = read(files, path)
    except (MohError, ValueError, RecursionError):
        return None
    return definitions
