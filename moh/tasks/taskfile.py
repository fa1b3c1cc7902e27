"""Reading a Taskfile: its tasks, their aliases, and the Taskfiles that it includes.

A Taskfile is given as plain maps, whether a YAML library parsed it or it was only outlined.
"""

import posixpath
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from moh.tasks.definitions import Definitions, TaskFiles, beside
from moh.tasks.outline import outline
from moh.tasks.runners import RUNNERS

_MAX_FILES = 200


class Include(NamedTuple):
    key: str
    prefixes: list[str]
    """What goes before the names of its tasks: `qa:` and any aliases, or nothing if it is flattened."""
    file: str | None
    """None where it is remote, made from a variable, or missing."""


def task_keys(taskfile: Any) -> dict[str, str]:
    """Each name that starts one of the file's own tasks, with that task's key."""
    tasks = _map(_map(taskfile).get("tasks"))
    by_alias = {alias: str(key) for key, task in tasks.items() for alias in _aliases(task)}
    return by_alias | {str(key): str(key) for key in tasks}


def includes(files: TaskFiles, file: str, taskfile: Any) -> Iterator[Include]:
    for key, entry in _map(_map(taskfile).get("includes")).items():
        settings = entry if isinstance(entry, dict) else {"taskfile": entry}
        path = beside(file, str(settings.get("taskfile", "")))
        candidates = [path, *(posixpath.normpath(f"{path}/{name}") for name in RUNNERS["task"].files)]
        found = next((candidate for candidate in candidates if candidate in files), None)
        if settings.get("flatten") in (True, "true"):
            yield Include(str(key), [""], found)
        else:
            yield Include(str(key), [f"{name}:" for name in (key, *_aliases(settings))], found)


def read(files: TaskFiles, file: str) -> Definitions:
    bodies: dict[str, str] = {}
    unread: list[str] = []
    wanted = [("", file)]
    for prefix, path in wanted:  # Grows as includes are found.
        taskfile = outline(files.text(path), depth=3)
        if any(_is_text(taskfile.get(section)) for section in ("tasks", "includes")):
            raise ValueError(f"{path} is not written as block maps")
        for name, key in task_keys(taskfile).items():
            bodies[prefix + name] = str(taskfile["tasks"][key]) if name == key else ""
        if prefix and f"{prefix}default" in bodies:
            bodies.setdefault(prefix.removesuffix(":"), "")
        for include in includes(files, path, taskfile):
            for inner in include.prefixes:
                if include.file and len(wanted) < _MAX_FILES:
                    wanted.append((prefix + inner, include.file))
                else:
                    unread += [f"{prefix}{inner}*", f"{prefix}{inner}".removesuffix(":")]
    wildcards = [name for name in bodies if "*" in name]
    return Definitions(bodies, True, (*unread, *wildcards), tuple(path for _, path in wanted[1:]))


def _aliases(entry: Any) -> list[str]:
    if isinstance(entry, str):  # An outline leaves a map in flow style, or with `<<`, as text.
        return re.findall(r"\w[\w:.-]*", " ".join(re.findall(r"\baliases: *\[([^\]]*)", entry)))
    aliases = _map(entry).get("aliases") or []
    if isinstance(aliases, list):
        return [str(alias) for alias in aliases]
    return re.findall(r"\w[\w:.-]*", str(aliases))


def _is_text(value: Any) -> bool:
    return isinstance(value, str) and value not in ("", "{}")


def _map(value: Any) -> dict[Any, Any]:
    return value if isinstance(value, dict) else {}
