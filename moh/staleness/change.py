"""What a commit or a branch takes away and adds, which says what lines it could have made false."""

import os
import re
from functools import cached_property
from typing import NamedTuple

from moh.git.runner import GitRunner, ask_git, git_fields
from moh.staleness.manifests import RUNTIMES, is_manifest
from moh.staleness.mentions import TASK_KINDS
from moh.staleness.sources import is_source
from moh.tasks.runners import is_task_file

_SHORTEST_NAME = 3


class _Lost(NamedTuple):
    """The words that a change removes."""

    anywhere: set[str]
    """Of paths, task files and manifests, in lower case. A sentence may write them as it likes."""
    in_code: set[str]
    """The identifiers of other source files."""


class Change:
    """What is staged or, given a `base`, what the commits since then do."""

    def __init__(self, git: GitRunner, base: str | None = None) -> None:
        self.base = base
        self._root = git.root
        self._diff = ("diff-tree", "-r", base, "HEAD") if base else ("diff", "--cached")
        self._added: dict[str, set[int]] = {}

    @cached_property
    def statuses(self) -> dict[str, str]:
        """Git's letter for each file that changes: A, D, M or T."""
        fields = git_fields(self._root, *self._diff, "--no-renames", "--name-status", "-z")
        return dict(zip(fields[1::2], fields[::2], strict=True))

    def may_falsify(self, text: str) -> bool:
        """Whether a text has a word that it takes away, as any line does that it makes false."""
        anywhere, in_code = self._lost
        if anywhere and not anywhere.isdisjoint(_words_in(text)):
            return True
        shared = in_code.intersection(re.findall(r"\w+", text, re.ASCII)) if in_code else set()
        is_marked_as_code = "`" in text or "()" in text
        return any(is_marked_as_code or re.search(r"_|[a-z][A-Z]", word) for word in shared)

    def adds(self, file: str, lines: range) -> bool:
        """Whether it adds any of these lines to a file."""
        if self.statuses.get(file, "A") == "A":
            return file in self.statuses
        if file not in self._added:
            hunks = re.findall(r"(?m)^@@ \S+ \+(\d+)(?:,(\d+))? @@", self._patch("--", f":(literal){file}"))
            self._added[file] = {int(first) + n for first, count in hunks for n in range(int(count or 1))}
        return not self._added[file].isdisjoint(lines)

    def has(self, commit: str | None) -> bool:
        """Whether a commit is part of it. None stands for what is not committed yet."""
        return commit in self._commits if self.base else commit is None

    @cached_property
    def _lost(self) -> _Lost:
        deleted = [path for path, status in self.statuses.items() if status == "D"]
        lost = _Lost(_words_in("\n".join(deleted)), set())
        for section in re.split(r"(?m)^diff --git ", self._patch("--diff-filter=DM"))[1:]:
            header, _, hunks = section.partition("\n")
            name = re.split(r"[/ ]", header)[-1].strip('"')
            removed = "\n".join(re.findall(r"(?m)^-(?!-- ).*", hunks))
            if is_manifest(name):  # `.nvmrc` does not say what its number is the version of.
                lost.anywhere.update(_words_in(removed), RUNTIMES, ("golang", "nodejs"))
            elif any(is_task_file(runner, name) for runner in TASK_KINDS):
                lost.anywhere.update(_words_in(removed))
            if is_source(name):
                lost.in_code.update(re.findall(rf"[A-Za-z_]\w{{{_SHORTEST_NAME - 1},}}", removed, re.ASCII))
        return lost

    @cached_property
    def _commits(self) -> set[str]:
        return set((ask_git(self._root, "rev-list", f"{self.base}..HEAD", "--") or b"").decode().split())

    def _patch(self, *more: str) -> str:
        options = ("-p", "-U0", "--inter-hunk-context=0", "--no-renames", "--no-color", "--no-ext-diff")
        return os.fsdecode(ask_git(self._root, *self._diff, *options, "--no-textconv", *more) or b"")


def _words_in(text: str) -> set[str]:
    """A text's words in lower case, with `py_yaml` as two, as manifests spell names in several ways."""
    return set(re.findall(r"[a-z0-9]+|[^\W\x00-\x7f]", text.lower()))
