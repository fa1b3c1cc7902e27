"""Managers that map a hook's name to a command: simple-git-hooks, husky 4, yorkie, CaptainHook and more."""

import posixpath
import re
from collections.abc import Iterator

from moh.guardrails.engine.repository import ancestors
from moh.guardrails.engine.steps import Cursor, Step
from moh.syntax.document import Node

TABLES = {
    "package.json": ("simple-git-hooks", "husky.hooks", "gitHooks", "config.ghooks"),
    ".simple-git-hooks.json": ("",),
    "simple-git-hooks.json": ("",),
    ".huskyrc": ("hooks",),
    ".huskyrc.json": ("hooks",),
    ".huskyrc.yml": ("hooks",),
    ".huskyrc.yaml": ("hooks",),
    "composer.json": ("extra.hooks",),
    "captainhook.json": ("",),
    ".rusty-hook.toml": ("hooks",),
}
FILES = tuple(TABLES)


def steps(at: Cursor, file: str) -> Iterator[Step]:
    at, document = at.beside(file), at.repo.document(file)
    husky = _husky_version(at)
    for table in TABLES[file.rpartition("/")[2]]:
        outdated = "husky" in file + table and (husky or 0) > 4
        yield from _hooks(at.started(not outdated, "husky 5 and later ignore it"), document.dig(table))
    if husky == 0:
        yield from (at.run("npm", "run", name) for name in ("precommit", "prepush"))
    if "pre-commit" in document["devDependencies"]:
        listed = document["pre-commit"] or document["precommit"] or document["scripts"]["test"]
        names = (listed["run"] or listed).texts() if listed.is_list or listed.is_map else ["test"]
        yield from (at.at(listed, "pre-commit").run("npm", "run", name) for name in names)


def _hooks(at: Cursor, table: Node) -> Iterator[Step]:
    for name in ("pre-commit", "pre-push"):
        hook = table[name]
        if hook["enabled"].text == "false":
            continue
        for entry in (hook["actions"] or hook).each():
            command = entry["action"] or entry
            yield at.at(command, name).shell(command.text)


def _husky_version(at: Cursor) -> int | None:
    for folder in ancestors(at.folder):
        manifest = at.repo.document(posixpath.join(folder, "package.json"))
        wanted = manifest["devDependencies"]["husky"] or manifest["dependencies"]["husky"]
        if major := re.search(r"\d{1,3}", wanted.text):
            return int(major[0])
    return None
