"""Bringing the trigger table up to date with the catalog. Only the files that changed are gone through."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from moh.agents.delivery.activity import Activity
from moh.agents.delivery.table import TriggerTable
from moh.base.errors import MohError
from moh.base.files import write_atomically
from moh.base.project import Project, moh_home
from moh.instructions.files import FOLDER_NAMES, RULE_FOLDERS
from moh.instructions.listing import deciding_files
from moh.memory.catalog import Catalog
from moh.memory.fact import INSTRUCTION, Fact
from moh.memory.markdown.layout import MEMORY_FOLDERS, global_folder, private_folder

# The rest of a fact's row is a path or a few words, so only a pasted blob is this long.
_LONGEST_ROW = 2000


def refresh(table: TriggerTable, project: Project, catalog: Catalog, activity: Activity, as_of: int) -> None:
    """Make a table say what the catalog does. `as_of` is a time from before the catalog was read."""
    table.places = [*FOLDER_NAMES, *RULE_FOLDERS]
    unseen = table.unseen_places(activity)
    changed_settings, changed = table.changed(table.settings), set(table.changed(table.memory))
    memory = [name for name, file in catalog.memory_files.items() if file.origin not in ("archive", "notes")]
    names = [*sorted(memory, key=lambda name: (os.path.isabs(name), name)), *catalog.instruction_files]
    if list(table.sizes) == names and table.settings and not (unseen or changed_settings or changed):
        return
    old = dict(_parts(table))
    if unseen or changed_settings or not table.settings or not catalog.instruction_files.keys() <= old.keys():
        changed.update(catalog.instruction_files)  # One file can change the scope of another.
        watched = _settings(project, catalog, [*table.settings, *unseen])
        table.settings = {name: table.stamp(name, as_of) for name in watched}
    new = {name: _rows(catalog, name) for name in names if name in changed or name not in old}
    keys = {row.partition(b"\t")[0].decode() for part in new.values() for row in part.split(b"\n") if row}
    table.keys += "".join(f"{key}\t" for key in keys.difference(table.keys.split("\t")[1:-1]))
    parts = {name: new[name] if name in new else old[name] for name in names}
    table.sizes = {name: len(part) for name, part in parts.items()}
    table.rows = b"".join(parts.values())
    table.memory = {name: table.stamp(name, as_of) for name in _memory(project, catalog)}
    if names or project.home.is_dir():  # A project that has no use for moh gains no folder.
        with suppress(MohError, OSError):
            project.private_folder("cache")
            write_atomically(Path(table.file), table.to_bytes(), 0o600)


def _parts(table: TriggerTable) -> Iterator[tuple[str, bytes]]:
    at = 0
    for name, size in table.sizes.items():
        yield name, table.rows[at : at + size]
        at += size


def _rows(catalog: Catalog, name: str) -> bytes:
    file = catalog.instruction_files.get(name)
    if file and file.on_request and not file.paths:
        return b""
    rows = [row for fact in catalog.lines_in(name) for row in _rows_of(fact) if len(row) <= _LONGEST_ROW]
    return "".join(["\n", *rows]).encode(errors="replace")


def _rows_of(fact: Fact) -> Iterator[str]:
    if (
        not fact.paths
        and not any(mark in fact.text[:-1] for mark in "`\"“「'‘./\\")
        and "file" not in fact.text
    ):
        return
    from moh.agents.delivery.triggers import triggers_of

    for trigger in triggers_of(fact):
        # Each package of a monorepo has its own word on `pytest`.
        is_local = fact.origin == INSTRUCTION and trigger.kind == "command"
        for scope in fact.paths if is_local and fact.paths else [""]:
            yield "\t".join(" ".join(field.split()) for field in (*trigger, scope, fact.id)) + "\n"


def _memory(project: Project, catalog: Catalog) -> set[str]:
    folders = [*MEMORY_FOLDERS, private_folder(project).as_posix(), global_folder().as_posix()]
    linked = {
        name.rpartition("/")[0] for name, file in catalog.memory_files.items() if file.origin != "notes"
    }
    return {*catalog.memory_files, *linked, *_with_folders_in(project, folders)}


def _settings(project: Project, catalog: Catalog, known: Iterable[str]) -> set[str]:
    there = [name for name in known if os.path.exists(project.root / name)]
    configs = ("moh.json", str(moh_home() / "config.json"))
    return {*configs, *catalog.instruction_files, *deciding_files(project), *_with_folders_in(project, there)}


def _with_folders_in(project: Project, names: Iterable[str]) -> Iterator[str]:
    """Files or folders, and the folders within them. A link is not entered."""
    for name in names:
        yield name
        top = os.path.join(project.root, name)
        if os.path.realpath(top) == os.path.normpath(top) or os.path.isabs(name):
            yield from (name + folder[len(top) :].replace(os.sep, "/") for folder, _, _ in os.walk(top))
