"""The commits that wrote the lines of a file."""

import re
from collections.abc import Collection

from moh.git.runner import GitRunner
from moh.git.tree import Tree


def blame(tree: Tree, file: str, numbers: Collection[int]) -> dict[int, str]:
    """The commit of each line that has one. It sees through new indentation, and the filing of a fact."""
    git, path = GitRunner(tree.git.root), tree.real(file)
    options = ("--incremental", "--no-textconv", "-w", "-M", "-C", f"-L{min(numbers)},{max(numbers)}")
    contents = tree.read_bytes(path) or b""
    answer = git.attempt("blame", *options, "--contents", "-", "--", path, stdin=contents).output
    commits: dict[int, str] = {}
    for commit, first, count in re.findall(rb"(?m)^([0-9a-f]{40,}) \d+ (\d+) (\d+)$", answer):
        if commit.strip(b"0"):
            commits |= dict.fromkeys(range(int(first), int(first) + int(count)), commit.decode())
    return commits
