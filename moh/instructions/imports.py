"""The files that an instruction file takes in with `@path`."""

import posixpath
import re
from collections.abc import Iterator

from moh.syntax.markdown import scan

_IMPORT = r"(?<![^\s(*_])@((?:\\ |[^\s`*()\[\]<>\"',;#])+)"


def imports_in(name: str, text: str) -> Iterator[tuple[int, str]]:
    """Each import's line, and its path from the root. Code has none, and none leads out of the repository."""
    if "@" not in text:
        return
    for line in scan(text):
        if line.kind not in ("text", "heading") or "@" not in line.text:
            continue
        for written in re.findall(_IMPORT, re.sub(r"`[^`]*`", "", line.text)):
            target = written.replace("\\ ", " ").rstrip(".:!?")
            path = posixpath.normpath(posixpath.join(posixpath.dirname(name), target))
            if not target.startswith(("~", "/")) and path.split("/")[0] not in ("..", "."):
                yield line.number, path
