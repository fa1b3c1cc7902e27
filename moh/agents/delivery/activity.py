"""What a tool call did to a project: the files it touched, the commands it ran and the error it met."""

import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from moh.base.hints import TYPE_CHECKING, NamedTuple
from moh.base.locate import can_exist, path_from_root, real_path_from_root
from moh.clients.tool_use import ToolUse

if TYPE_CHECKING:
    from moh.syntax.command_line import CommandRun

_NAMES_ONLY = ("cd", "pushd", "echo", "printf", "ls", "tree", "find", "fd", "test", "[", "which", "moh")
_CHANGERS = ("rm", "mv", "cp", "touch", "tee")
_SEARCHERS = ("rg", "grep", "egrep", "ag", "ack")
_SHOWS_TEXT = (*_SEARCHERS, "cat", "head", "tail", "sed", "nl", "cd", "echo")
_MOST_FILES = 100
_ERROR_END_CHARACTERS = 32_000
_PUNCTUATION = str.maketrans(dict.fromkeys("!\"#$%&'()*+,-./:;<=>?@[\\]^`{|}~“”‘’", " "))


class Activity(NamedTuple):
    """Paths run from the project's root. That of a folder whose files were searched ends in a slash."""

    paths: Sequence[str] = ()
    commands: Sequence["CommandRun"] = ()
    """Their folders run from the root too."""
    error: str = ""
    """As `plain_words` gives it."""
    shown: Sequence[str] = ()
    """The files that the agent now has before it."""


def activity_of(root: str, use: ToolUse) -> Activity:
    commands: list[CommandRun] = []
    if use.command:
        from moh.syntax.command_line import commands_run

        commands = commands_run(use.command, use.folder)
    touched = [*use.reads, *(edit.path for edit in use.edits)]
    shown = list(use.reads)
    for command in commands:
        files = list(islice(_paths_in(command), _MOST_FILES))
        touched += files
        shown += files if command.program == "cat" else ()
    # A file that mentions an error is no failure, though a client with no exit codes cannot tell.
    only_shows = commands and all(command.program in _SHOWS_TEXT for command in commands)
    return Activity(
        project_paths(root, touched[:_MOST_FILES]),
        [command._replace(folder=real_path_from_root(root, command.folder) or "") for command in commands],
        "" if only_shows else _error_words(use.error),
        project_paths(root, shown[:_MOST_FILES]),
    )


def project_paths(root: str, paths: Iterable[str]) -> list[str]:
    """Absolute paths as an `Activity` has them, less any outside the project. A link has both names."""
    found = []
    for path in filter(can_exist, paths):
        end = "/" if os.path.isdir(path) else ""
        found += [
            name + end for name in (path_from_root(root, path), real_path_from_root(root, path)) if name
        ]
    return list(dict.fromkeys(found))


def plain_words(text: str) -> str:
    """Words in lower case with one space between, as tools and people punctuate a message differently."""
    return " ".join(text.lower().translate(_PUNCTUATION).split())


def _paths_in(command: "CommandRun") -> Iterator[str]:
    """The files that a command reads or writes. Other words look like paths too, so most must exist."""

    def absolute(word: str) -> str:
        return os.path.normpath(os.path.join(command.folder, word))

    yield from map(absolute, (*command.inputs, *command.outputs))
    if command.program in _NAMES_ONLY:
        return
    searches = command.program in _SEARCHERS and "--files" not in command.words
    for number, word in enumerate(command.operands):
        if command.program in _CHANGERS or (searches and number and os.path.isdir(absolute(word))):
            yield absolute(word)
        elif word.endswith("/{}"):  # Whatever `find` gives it from that folder.
            yield absolute(word.removesuffix("{}"))
        elif "*" in word and " " not in word and can_exist(absolute(word)):
            from glob import iglob

            yield from filter(os.path.isfile, map(absolute, iglob(word, root_dir=command.folder)))
        else:
            # As in `git show HEAD:a.py` and `pytest a.py::test`.
            spellings = dict.fromkeys([word, *word.split(":")[:2]])
            yield from filter(os.path.isfile, map(absolute, spellings))


def _error_words(error: str) -> str:
    if len(error) > 2 * _ERROR_END_CHARACTERS:
        error = f"{error[:_ERROR_END_CHARACTERS]}\n{error[-_ERROR_END_CHARACTERS:]}"
    if "\x1b" in error:
        from moh.base.text import printable

        error = printable(error)
    # Task runners echo their commands so.
    return plain_words("\n".join(line for line in error.splitlines() if not line.startswith(("> ", "$ "))))
