"""The stale lines of a Markdown file, such as an instruction file."""

import posixpath
from collections.abc import Iterator

from moh.staleness.gone import StaleFinder, StaleReference
from moh.syntax.markdown import scan

_SHELLS = ("", "sh", "bash", "shell", "zsh", "console", "powershell")


def stale_lines(finder: StaleFinder, file: str, text: str) -> Iterator[tuple[int, StaleReference]]:
    """Each thing that the file names and that is gone, with the first line that names it."""
    folder = posixpath.dirname(file)
    reported = set()
    for number, said in _statements(text):
        for gone in (*finder.named_in(said, folder=folder), *finder.missing_in(said, folder=folder)):
            if gone.name not in reported:
                reported.add(gone.name)
                yield number, gone


def _statements(text: str) -> Iterator[tuple[int, str]]:
    """Prose, and each line of a shell block as a code span."""
    language = ""
    for line in scan(text):
        if line.kind == "fence":
            language = line.text.strip("`~ \t").lower()
        elif line.kind == "text":
            yield line.number, line.text
        elif line.kind == "code" and language in _SHELLS and (command := line.text.partition("#")[0].strip()):
            yield line.number, f"`{command}`"
