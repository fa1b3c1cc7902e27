"""Nx: targets from project.json, from package scripts, and those that its plugins infer."""

import re
import shlex
from collections.abc import Iterator

from moh.guardrails.checks.packages import installed_command
from moh.guardrails.engine.arguments import split
from moh.guardrails.engine.repository import Repository
from moh.guardrails.engine.steps import Cursor, Step, Task
from moh.guardrails.runners.node import packages, run_script
from moh.syntax.document import Node
from moh.syntax.shell import Argv

PROGRAMS = ("nx",)
FILES = ("nx.json",)

# What an executor or a plugin runs, and the target that the plugin infers unless it is told another.
_PLUGINS = {
    "eslint": ("eslint", "lint"),
    "linter": ("eslint", "lint"),
    "jest": ("jest", "test"),
    "vite": ("vitest", "test"),
    "vitest": ("vitest", "test"),
    "cypress": ("cypress run", "e2e"),
    "playwright": ("playwright test", "e2e"),
    "js": ("tsc", "typecheck"),
}
_EXECUTORS = re.compile(r":(eslint|lint|jest|test|karma|unit-test|cypress|playwright|tsc)$")
_COMMANDS = {"lint": "eslint", "test": "vitest", "karma": "karma start", "unit-test": "ng test"}


def tasks(repo: Repository, file: str) -> Iterator[Task]:
    for target in () if "lerna.json" in repo else ("lint", "test", "typecheck", "type-check", "e2e"):
        command = shlex.join(["nx", "run-many", "-t", target])
        yield Task(target, installed_command(repo, file.rpartition("/")[0], "node", command))


def follow(at: Cursor, argv: Argv) -> Iterator[Step]:
    args = split(argv[1:], "--base --head -p --projects --exclude -c --configuration")
    named = re.split(r"[, ]", " ".join(args.values("-t", "--target", "--targets")))
    match args.operands:
        case ["format" | "format:write", *_]:
            yield at.run("prettier", "--write")
        case ["format:check", *_]:
            yield at.run("prettier", "--check")
        case ["run", target, *_]:
            yield from _target(at, target.partition(":")[2] or target)
        case ["run-many" | "affected", *targets]:
            for target in filter(None, [*named, *(name for word in targets for name in word.split(","))]):
                yield from _target(at, target)
        case [target, *_]:
            yield from _target(at, target.removeprefix("affected:"))


def _target(at: Cursor, name: str) -> Iterator[Step]:
    file = at.repo.nearest(at.folder, "nx.json")
    at, workspace = at.beside(file or f"{at.folder}/"), at.repo.document(file or "")
    for project in at.repo.find("project.json"):
        yield from _declared(at, at.repo.document(project)["targets"][name], workspace, name)
    for package in packages(at, []):
        yield from run_script(package, name)
    for plugin in workspace["plugins"].each():
        source = plugin["plugin"] or plugin
        command, usual = _PLUGINS.get(re.sub(r"^@\w+/|/.*", "", source.text), ("", ""))
        renamed = plugin["options"]["targetName"].text or plugin["options"][f"{usual}TargetName"].text
        if command and name == (renamed or usual):
            yield at.at(source, name).shell(command)


def _declared(at: Cursor, target: Node, workspace: Node, name: str) -> Iterator[Step]:
    if not target:
        return
    options, executor = target["options"], target["executor"] or workspace["targetDefaults"][name]["executor"]
    if known := _EXECUTORS.search(executor.text):
        yield at.at(executor, name).shell(_COMMANDS.get(known[1]) or _PLUGINS.get(known[1], ("tsc",))[0])
    for command in (target["command"] or options["command"] or options["commands"]).each():
        command = command["command"] or command
        yield at.at(command, name).cd(options["cwd"].text).shell(command.text)
    yield from (
        at.at(needed, name).run("nx", needed.text.lstrip("^")) for needed in target["dependsOn"].each()
    )
