"""cargo: aliases, cargo-make, and checks that are programs in the repository, as with xtask."""

from collections.abc import Iterator
from itertools import islice

from moh.guardrails.engine.arguments import split
from moh.guardrails.engine.questions import question
from moh.guardrails.engine.repository import Repository
from moh.guardrails.engine.scripts import foreign
from moh.guardrails.engine.steps import UNKNOWN, Cursor, Step
from moh.guardrails.runners.task_tables import task_nodes
from moh.syntax.shell import Argv
from moh.tasks.runners import RUNNERS

PROGRAMS = ("cargo", "cross")

_PASSES_ON = ("test", "clippy", "nextest")
_MAX_SOURCES = 20
_MAKE_BUILT_IN = {"default": "test", "ci-flow": "test", "test": "test", "clippy": "clippy", "format": "fmt"}


def follow(at: Cursor, argv: Argv) -> Iterator[Step]:
    words = [word for word in argv[1:] if not word.startswith("+")]
    config = at.repo.document(at.repo.nearest(at.folder, ".cargo/config.toml") or "")
    match words:
        case [name, *rest] if alias := config["alias"][name]:
            yield at.at(alias, name).run("cargo", *" ".join(alias.texts()).split(), *rest)
        case [name, *rest] if name == UNKNOWN:
            yield at.run("cargo", *rest) if rest else at.unknown("cargo with a subcommand in a variable")
        case ["t" | "test", *rest]:
            yield at.run("cargo", "test", *rest)
        case ["hack" | "minimal-versions" | "careful" | "all-features" | "workspaces", *rest]:
            yield from (at.run("cargo", word) for word in rest if word in _PASSES_ON)
        case ["make", *rest]:
            yield from _make(at, next(iter(split(rest, "-p --profile -e").operands), "default"))
        case ["run", *rest]:
            name = split(rest, "-p --package --bin --example").value("-p", "--package", "--bin", "--example")
            for file in _rust_sources(at.repo, name) if name else ():
                yield from foreign(at, file, at.repo.head(file).partition("#[cfg(test)]")[0])


@question
def _rust_sources(repo: Repository, program: str) -> list[str]:
    """The file or the folder of that name, less its tests."""
    return list(
        islice((path for path in _rust_files(repo) if f"/{program}/" in f"/{path[:-3]}/"), _MAX_SOURCES)
    )


@question
def _rust_files(repo: Repository) -> list[str]:
    return [path for path in repo.tree.paths if path[-3:] == ".rs" and "/tests/" not in path]


def _make(at: Cursor, name: str) -> Iterator[Step]:
    file = at.repo.nearest(at.folder, *RUNNERS["cargo-make"].files)
    task = task_nodes("cargo-make", at.repo.document(file or "")).get(name)
    if not task:
        built_in = _MAKE_BUILT_IN.get(name)
        yield at.run("cargo", built_in) if built_in else at.guess(name, name)
        return
    here = at.at(task, name)
    others = (*task["dependencies"].texts(), *task["alias"].texts(), *task["run_task"].texts())
    yield from (here.run("cargo", "make", other) for other in others)
    yield here.run(*task["command"].texts(), *task["args"].texts())
    yield here.shell("\n".join(task["script"].texts()), errexit=True)
