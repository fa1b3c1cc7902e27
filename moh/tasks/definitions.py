"""What the reader of each kind of task file is given, and what it gives back."""

import posixpath
from fnmatch import fnmatchcase

from moh.base.hints import NamedTuple, Protocol

UNKNOWN = "…"
"""Stands in a command or a name for whatever only a run could tell."""
MAX_TEXT = 20_000
"""Where the expansion of variables is cut off."""


class TaskFiles(Protocol):
    """A tree, as task files and their includes are read from it."""

    def __contains__(self, path: str) -> bool: ...

    def text(self, path: str) -> str:
        """A file's text with plain line ends. Empty where there is no such file."""

    def find(self, *patterns: str) -> list[str]:
        """The files whose names fit a pattern, shallowest first."""


class Definitions(NamedTuple):
    """The tasks of one file and of the files that it includes."""

    bodies: dict[str, str]
    """Each name with what it runs, by which a renamed task is recognised."""
    is_complete: bool = True
    """False where more tasks may come from somewhere that cannot be read."""
    maybe: tuple[str, ...] = ()
    """Globs for other names that may run, such as those of a pattern rule."""
    included: tuple[str, ...] = ()

    def may_have(self, name: str) -> bool:
        # A package.json may have hundreds of plain names here, which are not worth compiling.
        return name in self.maybe or any(fnmatchcase(name, glob) for glob in self.maybe if "*" in glob)


def beside(file: str, name: str) -> str:
    """The path from the root of a name that is written in a file."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(file), name.replace("\\", "/")))
