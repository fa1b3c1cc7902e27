"""What a commit or a branch takes away and adds, which says what lines it could have made false."""

import os
import re
from collections import defaultdict
from functools import cached_property

from moh.git.runner import GitRunner, ask_git, git_fields
from moh.staleness.manifests import is_manifest

_RUNTIMES = {"go", "golang", "node", "nodejs", "python", "ruby", "rust"}


class Change:
    """What is staged or, given a `base`, what the commits since then do."""

    def __init__(self, git: GitRunner, base: str | None = None) -> None:
        self.base = base
        self._root = git.root
        self._diff = ("diff-tree", "-r", base, "HEAD") if base else ("diff", "--cached")

    @cached_property
    def statuses(self) -> dict[str, str]:
        """Git's letter for each file that changes: A, D, M or T."""
        fields = git_fields(self._root, *self._diff, "--no-renames", "--name-status", "-z")
        return dict(zip(fields[1::2], fields[::2], strict=True))

    @cached_property
    def lost_words(self) -> set[str]:
        """The words of the lines and the paths that it removes. Any line that it makes false has one."""
        patch = self._patch("--diff-filter=DM")
        lines = re.findall(r"(?m)^-(?!-- ).*", patch)
        deleted = [path for path, status in self.statuses.items() if status == "D"]
        words = words_in("\n".join([*lines, *deleted]))
        for path, status in self.statuses.items():
            if status != "A" and is_manifest(
                path
            ):  # `.nvmrc` does not say what its number is the version of.
                return words | _RUNTIMES
        return words

    def added_lines(self, files: list[str]) -> dict[str, set[int]]:
        """The numbers of the lines that it adds to each of these files."""
        added = defaultdict(set)
        for file in filter(self.statuses.get, files):
            hunks = re.findall(r"(?m)^@@ \S+ \+(\d+)(?:,(\d+))? @@", self._patch("--", f":(literal){file}"))
            for first, count in hunks:
                added[file].update(range(int(first), int(first) + int(count or 1)))
        return added

    def has(self, commit: str | None) -> bool:
        """Whether a commit is part of it. None stands for what is not committed yet."""
        return commit in self._commits if self.base else commit is None

    @cached_property
    def _commits(self) -> set[str]:
        return set((ask_git(self._root, "rev-list", f"{self.base}..HEAD", "--") or b"").decode().split())

    def _patch(self, *more: str) -> str:
        options = ("-p", "-U0", "--inter-hunk-context=0", "--no-renames", "--no-color", "--no-ext-diff")
        return os.fsdecode(ask_git(self._root, *self._diff, *options, "--no-textconv", *more) or b"")


def words_in(text: str) -> set[str]:
    """A text's words in lower case, with `py_yaml` as two, as manifests spell names in several ways."""
    return set(re.findall(r"[^\W_]+", text.lower()))
