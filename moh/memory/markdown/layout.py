"""Where memory lives, and what each file there is for."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from moh.base.errors import MohError, explain, warn
from moh.base.files import inside
from moh.base.hints import NamedTuple
from moh.base.project import Project, moh_home
from moh.memory.fact import Origin

MEMORY = ".agents/memory"
MEMORY_FOLDERS = (MEMORY, ".agent/memory")
NOTES = ".agents/NOTES.md"
INDEX = "MEMORY.md"
MAX_INDEX_LINES = 200
MAX_FILES = 20_000
_SUFFIXES = (".md", ".markdown", ".mdc")
_WINDOWS_DEVICE = r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?"


class MemoryFile(NamedTuple):
    """A file of memory. Its name runs from the project's root, or is absolute if the file is private."""

    name: str
    origin: Origin
    topic: str
    private: bool = False
    is_global: bool = False


def is_markdown(name: str) -> bool:
    return name.lower().endswith(_SUFFIXES)


def memory_file_at(name: str) -> MemoryFile | None:
    """What a path in the repository is to memory, if anything."""
    if name == NOTES:
        return MemoryFile(name, "notes", "NOTES")
    for folder in MEMORY_FOLDERS:
        in_hidden_folder = "/." in name[len(folder) : name.rfind("/")]
        if name.startswith(f"{folder}/") and is_markdown(name) and not in_hidden_folder:
            return memory_file_in(folder, name[len(folder) + 1 :])
    return None


def memory_file_in(folder: str, relative: str, *, private: bool = False) -> MemoryFile:
    """What a file is to memory, by its path within a memory folder."""
    name, topic = f"{folder}/{relative}", relative.rpartition(".")[0] or relative
    top, _, rest = topic.partition("/")
    is_global = private and folder == global_folder().as_posix()
    if rest and top in ("new", "archive"):
        return MemoryFile(name, "new" if top == "new" else "archive", rest, private, is_global)
    is_index = relative.lower() == INDEX.lower()
    return MemoryFile(name, "index" if is_index else "topic", topic, private, is_global)


def private_folder(project: Project) -> Path:
    return project.home / "memory"


def global_folder() -> Path:
    return moh_home() / "memory"


def find_memory_files(project: Project) -> dict[str, MemoryFile]:
    """Every file of memory that this user has here, by name."""
    files = {}
    if _may_read(project.root, project.root / NOTES):
        files[NOTES] = MemoryFile(NOTES, "notes", "NOTES")
    for folder in MEMORY_FOLDERS:
        for relative in markdown_files(project.root / folder, project.root):
            file = memory_file_in(folder, relative)
            files[file.name] = file
    return files | private_files(private_folder(project)) | private_files(global_folder())


def private_files(folder: Path) -> dict[str, MemoryFile]:
    """The files of a memory folder outside the repository, by name."""
    names = markdown_files(folder, folder)
    files = (memory_file_in(folder.as_posix(), name, private=True) for name in names)
    return {file.name: file for file in files}


def markdown_files(folder: Path, root: Path) -> Iterator[str]:
    """The Markdown files under a folder, relative to it. Links that leave `root` are not followed."""
    pending = [""] if _may_read(root, folder) and folder.is_dir() else []
    seen: set[str] = set()
    count = 0
    while pending:
        prefix = pending.pop()
        real = os.path.realpath(folder / prefix)
        entries = [] if real in seen else _entries(folder / prefix)
        seen.add(real)
        count += len(entries)
        if count > MAX_FILES:
            raise MohError(f"{folder} is over the limit of {MAX_FILES:,} files; move some out of it")
        for entry in entries:
            if entry.is_symlink() and not _may_read(root, Path(entry.path)):
                continue
            if entry.is_dir() and not entry.name.startswith("."):
                pending.append(f"{prefix}{entry.name}/")
            elif is_markdown(entry.name) and entry.is_file():
                yield prefix + entry.name


def _entries(folder: Path) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as entries:
            found = sorted(entries, key=lambda entry: entry.name)
    except OSError as error:
        warn(f"skipped {explain(error)}")
        return []
    for entry in found:
        if not entry.name.isprintable():
            warn(f"skipped {entry.path!r}, whose name is not plain text")
    return [entry for entry in found if entry.name.isprintable()]


def _may_read(root: Path, path: Path) -> bool:
    if not os.path.exists(path):
        return False
    try:
        real = inside(root, path)
    except MohError as error:
        warn(str(error))
        return False
    # A link named notes.md must not turn .env into memory.
    return real.is_dir() or is_markdown(real.name)


def topic_name(wanted: str) -> str:
    """A topic as a file name that is safe on every system, without its suffix."""
    parts = [re.sub(r"[\s_]+", "-", part.strip()) for part in wanted.lower().removesuffix(".md").split("/")]
    usable = all(re.fullmatch(r"\w(?:[\w.-]{0,58}\w)?", part) for part in parts)
    if not usable or any(re.fullmatch(_WINDOWS_DEVICE, part) for part in parts):
        raise MohError(f"{wanted!r} cannot be a topic; use up to 60 letters, digits and hyphens")
    if parts == ["memory"] or (len(parts) > 1 and parts[0] in ("new", "archive")):
        raise MohError(f"{wanted!r} cannot be a topic, as moh uses that name itself; choose another")
    return "/".join(parts)
