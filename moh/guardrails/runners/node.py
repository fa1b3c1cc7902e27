"""npm, pnpm, yarn and bun, with their workspaces."""

import re
import shlex
from collections.abc import Iterator
from dataclasses import replace
from fnmatch import fnmatchcase

from moh.base.config import CHECK_KINDS
from moh.guardrails.checks.packages import node_manager
from moh.guardrails.engine.arguments import Arguments, split
from moh.guardrails.engine.repository import Repository, ancestors
from moh.guardrails.engine.steps import UNKNOWN, Cursor, Step, Task
from moh.guardrails.runners.interpreters import run_source
from moh.guardrails.runners.task_tables import task_nodes
from moh.syntax.document import Node
from moh.syntax.shell import Argv
from moh.tasks.runners import RUNNERS

PROGRAMS = ("npm", "pnpm", "yarn", "bun", "nr")
FILES = RUNNERS["npm"].files

_FOLDER = ("--prefix", "-C", "--dir", "--cwd")
_FILTER = ("--workspace", "--filter", "-F")
_WITH_VALUE = " ".join([*_FOLDER, *_FILTER, "--package --loglevel --reporter --from --include --exclude -j"])
_EVERY_PACKAGE = ("--workspaces", "-ws", "--ws", "-r", "--recursive")
_INSTALL = ("install", "postinstall", "prepare")
_BUILT_IN = {
    "install": _INSTALL, "i": _INSTALL, "ci": _INSTALL, "clean-install": _INSTALL,
    "t": ("test",), "it": (*_INSTALL, "test"), "cit": (*_INSTALL, "test"),
    "pack": ("prepack", "prepare"), "publish": ("prepublishOnly", "prepack", "prepare"),
    "add": (), "remove": (), "audit": (), "config": (), "cache": (), "link": (), "global": (), "set": (),
}  # fmt: skip


def tasks(repo: Repository, file: str) -> Iterator[Task]:
    manager = node_manager(repo, file.rpartition("/")[0])
    for name in task_nodes("npm", repo.document(file)):
        short = name == "test" and manager != "bun"
        yield Task(name, shlex.join([manager, name] if short else [manager, "run", name]))


def follow(at: Cursor, argv: Argv) -> Iterator[Step]:
    manager = argv[0]
    args = _arguments(manager, argv[1:])
    at = at.cd(args.value(*_FOLDER))
    filters = args.values(*_FILTER, "-w" if manager == "npm" else "")
    words = [*args.operands, *args.rest]
    if words[:1] == ["workspace"]:
        for package in _members(at, words[1:2]):
            yield package.run(manager, *words[2:])
    elif words[:1] == ["workspaces"]:
        yield at.run(manager, "-r", *(word for word in words[1:] if word != "foreach"))
    elif filters or args.has(*_EVERY_PACKAGE):
        for package in (members := _members(at, filters)):
            yield from _subcommand(package, manager, words, args)
        if not members:
            yield at.guess(" ".join(argv[:4]), *words[:2])
    else:
        yield from _subcommand(at, manager, words or (["install"] if manager == "yarn" else []), args)


def _members(at: Cursor, filters: list[str]) -> list[Cursor]:
    """The packages that filters choose. From inside one package, they choose among the whole workspace."""
    roots = (above for above in ancestors(at.folder) if above == at.folder or _is_workspace(at.repo, above))
    found = (list(packages(replace(at, folder=root), filters)) for root in roots)
    return next(filter(None, found), [])


def _is_workspace(repo: Repository, folder: str) -> bool:
    manifest = repo.head(repo.first(folder, "package.json") or "")
    return '"workspaces"' in manifest or bool(repo.first(folder, "pnpm-workspace.yaml"))


def _arguments(manager: str, words: Argv) -> Arguments:
    """Split a command line. npm reads options anywhere before `--`; the others stop at the script."""
    if manager == "npm" and words[:1] not in (("exec",), ("x",)):
        return split(words, f"{_WITH_VALUE} -w")
    args = split(words, _WITH_VALUE, operands=1)
    if args.operands[:1] in (["run"], ["exec"], ["dlx"], ["x"]):
        more = split(args.rest, _WITH_VALUE, operands=1)
        return Arguments(args.options + more.options, args.operands + more.operands, more.rest)
    return args


def _subcommand(at: Cursor, manager: str, words: list[str], args: Arguments) -> Iterator[Step]:
    match words:
        case ["exec" | "dlx" | "x", *command]:
            yield at.run(*command)
        case ["run" | "run-script", name, *rest]:
            yield from _script_or_program(at, manager if manager != "pnpm" else "npm", name, rest)
        case ["build", *_] if manager == "bun":
            return  # bun's own bundler, whatever the scripts say.
        case [name, *rest] if name in _BUILT_IN:
            skipped = args.has("--ignore-scripts") or "--ignore-scripts" in rest
            for script in () if skipped else _BUILT_IN[name]:
                yield from run_script(at, script)
        case [name, *rest] if manager != "npm" or name in ("test", "start"):
            yield from _script_or_program(at, manager, name, rest)


def _script_or_program(at: Cursor, manager: str, name: str, rest: list[str]) -> Iterator[Step]:
    scripts = script_names(at)
    if name in scripts:
        yield from run_script(at, name, rest)
    elif UNKNOWN in name or re.fullmatch(r"/.+/", name):
        yield from _matching_scripts(at, name, scripts)
    elif not at.repo.is_folder(at.folder):
        root = at.beside("").failure_unknown("it is not known in which folder")
        for package in (root, *packages(root, [])):
            yield from run_script(package, name, rest)
    elif manager == "bun" and at.path(name) in at.repo:
        yield from run_source(at, (name, *rest))
    elif manager != "npm" and name.partition(":")[0] not in CHECK_KINDS:
        yield at.run(name, *rest)


def _matching_scripts(at: Cursor, pattern: str, names: list[str]) -> Iterator[Step]:
    if UNKNOWN in pattern:
        at, globs = at.failure_unknown("the script's name is in a variable"), [pattern.replace(UNKNOWN, "*")]
    else:
        globs = _globs_of(pattern[1:-1])
    for name in names:
        if any(fnmatchcase(name, glob) for glob in globs):
            yield from run_script(at, name)


def _globs_of(expression: str) -> list[str]:
    """pnpm's `/^(lint|test):.*/` as globs, since a repository's own expression could run for ever."""
    group = re.search(r"\((?:\?:)?([^()]*)\)", expression)
    if group:
        plain = [expression.replace(group[0], choice, 1) for choice in group[1].split("|")]
    else:
        plain = expression.split("|")
    return [re.sub(r"\*\^|\$\*|\\", "", re.sub(r"\.[*+]|\(.*\)\??", "*", f"*{text}*")) for text in plain]


def run_script(at: Cursor, name: str, args: list[str] | None = None) -> Iterator[Step]:
    """A script, between its `pre` and `post` scripts."""
    manifest = _manifest(at)
    at, extra = at.beside(manifest.file), shlex.join(arg for arg in args or () if arg != "--")
    for script in (f"pre{name}", name, f"post{name}") if name in manifest["scripts"] else ():
        node = manifest["scripts"][script]
        if node.text == "wireit":
            wired = manifest["wireit"][script]
            yield from (at.at(node, script).run("npm", "run", n) for n in wired["dependencies"].texts())
            node = wired["command"]
        if node.text:
            yield at.at(node, script).shell(f"{node.text} {extra}" if script == name else node.text)


def script_names(at: Cursor) -> list[str]:
    return list(task_nodes("npm", _manifest(at)))


def _manifest(at: Cursor) -> Node:
    file = at.repo.nearest(at.folder, "package.json") if at.repo.is_folder(at.folder) else None
    return at.repo.document(file) if file else Node(None, "")


def packages(at: Cursor, filters: list[str]) -> Iterator[Cursor]:
    """The workspace's packages that fit any filter, by name or by folder."""
    wanted = [_as_glob(text) for text in filters if not text.startswith("!")] or ["*"]
    unwanted = [_as_glob(text[1:]) for text in filters if text.startswith("!") and UNKNOWN not in text]
    for file in at.repo.find("package.json"):
        folder, name = file.rpartition("/")[0], at.repo.document(file)["name"].text
        if folder == at.folder or at.folder not in ancestors(folder):
            continue
        names = (name, name.rpartition("/")[2], folder.removeprefix(f"{at.folder}/"))
        if _any_fits(names, wanted) and not _any_fits(names, unwanted):
            yield at.beside(file)


def _as_glob(selector: str) -> str:
    """A package filter as a glob, without what it says of dependencies and of changes since a commit."""
    return re.sub(r"\.\.\.\^?|\^|[{}]|\[.*\]|^\./|/$", "", selector).replace(UNKNOWN, "*") or "*"


def _any_fits(names: tuple[str, ...], globs: list[str]) -> bool:
    return any(fnmatchcase(name, glob) for name in names for glob in globs)
