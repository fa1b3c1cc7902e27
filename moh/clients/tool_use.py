"""What a tool call does, in terms that hold for every client.

Clients and MCP servers name their tools freely but their arguments much alike, so the arguments decide.
"""

import os
from collections.abc import Mapping

from moh.base.hints import Any, NamedTuple

ToolInput = Mapping[str, Any]

_FILE_KEYS = ("file_path", "filePath", "notebook_path", "absolute_path", "path")
_FILE_LIST_KEYS = ("paths", "include")
_FOLDER_KEYS = ("workdir", "dir_path", "directory", "working_directory")
_NEW_KEYS = ("new_string", "newString", "newText", "new_source", "new_str", "insert_text")
_OLD_KEYS = ("old_string", "oldString", "oldText", "old_str")
_WHOLE_KEYS = ("content", "contents", "file_text")
_PATCH_KEYS = ("patchText", "patch", "input", "command")
_PATCH_START = "*** Begin Patch"
_PATCH_HEADERS = ("*** Add File", "*** Update File", "*** Delete File", "*** Move to")


class FileEdit(NamedTuple):
    """One change to a file. Deleting or moving a file is an edit that adds nothing."""

    path: str
    new: str = ""
    old: str = ""
    """The text that `new` takes the place of."""
    is_whole: bool = False
    """Whether `new` is the whole file, in place of whatever is on disk."""

    @property
    def added(self) -> str:
        """The lines of `new` that are not in `old`."""
        kept = set(self.old.splitlines())
        return "\n".join(line for line in self.new.splitlines() if line not in kept)


class ToolUse(NamedTuple):
    """A tool call. Its paths are absolute, and do not include those that `command` names."""

    name: str
    folder: str
    """Where the command runs."""
    command: str = ""
    reads: tuple[str, ...] = ()
    edits: tuple[FileEdit, ...] = ()
    error: str = ""
    """What a call that failed printed. Where the client does not say whether it failed, what it printed."""


def shell_use(name: str, arguments: ToolInput, folder: str) -> ToolUse:
    """Read a call of a shell tool. An agent may also apply a patch there, from a here-document."""
    folder = _absolute(folder, text_at(arguments, *_FOLDER_KEYS))
    command = text_at(arguments, "command")
    edits = _patch_edits(command, folder) if "apply_patch" in command else ()
    return ToolUse(name, folder, command, edits=edits)


def file_use(name: str, arguments: ToolInput, folder: str) -> ToolUse:
    """Read a call of any other tool, for the files that it reads or edits."""
    if edits := _patch_edits(text_at(arguments, *_PATCH_KEYS), folder):
        return ToolUse(name, folder, edits=edits)
    file = text_at(arguments, *_FILE_KEYS)
    if file and (edits := _edits(_absolute(folder, file), arguments)):
        return ToolUse(name, folder, edits=edits)
    files = [file or text_at(arguments, *_FOLDER_KEYS)]
    for key in _FILE_LIST_KEYS:
        files += _items_at(arguments, key, str)
    return ToolUse(name, folder, reads=tuple(_absolute(folder, file) for file in files if file))


def text_at(fields: object, *keys: str) -> str:
    """The first of these fields that is text, from a part of a payload that may have any shape."""
    if isinstance(fields, Mapping):
        for key in keys:
            if isinstance(value := fields.get(key), str):
                return value
    return ""


def _items_at(arguments: ToolInput, key: str, kind: type) -> list[Any]:
    items = arguments.get(key)
    return [item for item in items if isinstance(item, kind)] if isinstance(items, list) else []


def _edits(path: str, arguments: ToolInput) -> tuple[FileEdit, ...]:
    if any(key in arguments for key in _WHOLE_KEYS):
        return (FileEdit(path, text_at(arguments, *_WHOLE_KEYS), is_whole=True),)
    return tuple(
        FileEdit(path, text_at(change, *_NEW_KEYS), text_at(change, *_OLD_KEYS))
        for change in _items_at(arguments, "edits", dict) or [arguments]
        if any(key in change for key in _NEW_KEYS)
    )


def _patch_edits(text: str, folder: str) -> tuple[FileEdit, ...]:
    """Read a patch in the `apply_patch` format, in which a header line comes before each file's changes."""
    files: list[tuple[str, list[str]]] = []
    for line in text.partition(_PATCH_START)[2].splitlines():
        header, _, path = line.partition(": ")
        if header in _PATCH_HEADERS:
            files.append((_absolute(folder, path.strip()), []))
        elif files:
            files[-1][1].append(line)
    return tuple(FileEdit(path, _marked(lines, "+"), _marked(lines, "-")) for path, lines in files)


def _marked(lines: list[str], mark: str) -> str:
    return "\n".join(line[1:] for line in lines if line.startswith(mark))


def _absolute(folder: str, path: str) -> str:
    return os.path.abspath(os.path.join(folder, path))
