"""The project's files that a prompt names."""

import os
import re
from collections.abc import Iterator
from itertools import islice

from moh.base.project import Project

_QUOTED = r"`([^`\n]+)`|\"([^\"\n]+)\"|(?<!\w)'([^'\n]+)'"
_BETWEEN_NAMES = str.maketrans(dict.fromkeys('`"“”‘’<>,;|，。：；、（）「」？！', " "))
_MOST_NAMES = 100
_MOST_NAMESAKES = 3


def named_files(project: Project, prompt: str, started_in: str) -> list[str]:
    """The absolute paths of the files and folders that are named plainly, after an `@` or in full."""
    folders = dict.fromkeys([os.path.join(project.root, started_in), str(project.root)])
    found, unplaced = [], []
    for name in islice(dict.fromkeys(_names(prompt)), _MOST_NAMES):
        paths = [os.path.normpath(os.path.join(folder, os.path.expanduser(name))) for folder in folders]
        there = [path for path in paths if os.path.exists(path)]
        if not there and _has_extension(name):
            # A file that is still to be written counts, if its folder is there.
            there = [path for path in paths if "/" in name and os.path.isdir(os.path.dirname(path))]
            unplaced += [] if there else [name]
        found += there[:1]
    return found + (_ending_in(project, unplaced) if unplaced else [])


def _names(prompt: str) -> Iterator[str]:
    """The words that look like a path, without the punctuation and line numbers around them."""
    words = prompt.replace("](", " ").translate(_BETWEEN_NAMES).split()
    if not prompt.isascii():  # Chinese puts no space around a name.
        words += re.findall(r"[!-~]+", " ".join(words))
    if any(mark in prompt for mark in "`\"'"):  # A name in quotes may hold spaces.
        words += map("".join, re.findall(_QUOTED, prompt))
    for word in words:
        bare = word.lstrip("(['*").rstrip(".:!?)]'*").removesuffix("'s").replace("\\", "/")
        drive, name = os.path.splitdrive(bare.removeprefix("@").removeprefix("file://"))
        name = name.partition(":")[0].partition("#")[0]
        is_marked = bare.startswith("@") or "/" in name or "." in name or "file" in name[1:]
        if is_marked and name.strip("./") and "\0" not in name:
            yield drive + name


def _has_extension(name: str) -> bool:
    extension = os.path.splitext(name)[1][1:]
    return extension.isalnum() and extension.islower() and name not in ("e.g", "i.e")


def _ending_in(project: Project, names: list[str]) -> list[str]:
    """The files that go by a short name, as billing/invoice.py does by invoice.py, unless many do."""
    from moh.git.view import DiskView

    files = DiskView(project.root).paths if project.in_git else []
    endings = tuple(f"/{name}" for name in names)
    candidates = [file for file in files if file.endswith(endings)]
    found = []
    for ending in endings:
        namesakes = [file for file in candidates if file.endswith(ending)]
        found += namesakes if len(namesakes) <= _MOST_NAMESAKES else []
    return [os.path.normpath(project.root / file) for file in found]
