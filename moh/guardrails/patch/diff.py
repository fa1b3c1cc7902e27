"""A change to one file, as a patch for `git apply`."""

import re
from difflib import unified_diff
from typing import NamedTuple

from moh.git.tree import Tree


class FilePatch(NamedTuple):
    file: str
    text: str
    executable: bool = False
    """Applies to a new file."""


def raw_text(tree: Tree, file: str) -> str:
    """A file's text with its BOM and line ends, which a patch has to repeat."""
    return (tree.read_bytes(file) or b"").decode(errors="surrogateescape")


def as_patch(tree: Tree, change: FilePatch) -> str:
    file = tree.resolve(change.file)
    header = [f"diff --git a/{file} b/{file}\n"]
    if file not in tree:
        header.append(f"new file mode {'100755' if change.executable else '100644'}\n")
    old, new = (re.findall(r".*\n|.+", text) for text in (raw_text(tree, file), change.text))
    lines = unified_diff(old, new, f"a/{file}" if file in tree else "/dev/null", f"b/{file}")
    ended = (line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines)
    return "".join([*header, *ended])
