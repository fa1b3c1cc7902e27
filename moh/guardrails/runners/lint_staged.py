"""lint-staged, its port to Dart, and nano-staged."""

from collections.abc import Iterator

from moh.guardrails.engine.arguments import split
from moh.guardrails.engine.repository import Repository
from moh.guardrails.engine.scripts import quoted_commands
from moh.guardrails.engine.steps import Cursor, Step, Task
from moh.syntax.document import Node
from moh.syntax.shell import Argv

PROGRAMS = ("lint-staged", "lint_staged", "nano-staged")
_MANIFESTS = ("package.json", "pubspec.yaml")
FILES = (".lintstagedrc*", "lint-staged.config.*", ".nano-staged.*", *_MANIFESTS)


def tasks(repo: Repository, file: str) -> Iterator[Task]:
    if not file.endswith(_MANIFESTS) or _in_manifest(repo.document(file)):
        yield Task("staged", "lint-staged")


def follow(at: Cursor, argv: Argv) -> Iterator[Step]:
    args = split(argv[1:], "-c --config --cwd")
    at, named = at.cd(args.value("--cwd")), args.value("-c", "--config")
    for file in [at.path(named)] if named else at.repo.find(*FILES):
        here = at.beside(file)
        if file.endswith((".js", ".mjs", ".cjs", ".ts", ".mts")):
            yield from quoted_commands(here, file, at.repo.text(file), as_words=False)
            continue
        config = at.repo.document(file)
        config = _in_manifest(config) if file.endswith(_MANIFESTS) else config
        for _, commands in (config["linters"] or config).items():
            yield from (here.at(command).shell(command.text) for command in commands.each())


def _in_manifest(manifest: Node) -> Node:
    return next(filter(None, (manifest[program] for program in PROGRAMS)), Node(None, manifest.file))
