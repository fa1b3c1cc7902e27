"""Running git through GitPython, the way in for everything but hooks and quick calls.

Only its command layer is used: the object layer fails on SHA-256 repositories, and its index skips
signing and `core.hooksPath`.
"""

import subprocess
import tempfile
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from moh.base.errors import MohError
from moh.git.runner import GitResult, GitRunner, next_blob


class Git(GitRunner):
    """The repository that holds `folder`, which may be bare. Commands run at its top."""

    def __init__(self, folder: Path) -> None:
        try:  # Not at the top, as it fails without git, which a project outside git does not need.
            from git.cmd import Git as GitPython
        except ImportError as error:
            raise MohError("git is not installed, or not on PATH") from error
        self._git = GitPython(folder)
        found = self.attempt("rev-parse", "--is-inside-work-tree")
        if found.status and "not a git repository" in found.complaint:
            raise MohError(f"{folder} is not in a git repository; run `git init` there, or pass -C DIR")
        if found.status:
            raise MohError(f"git: {found.complaint}")
        self.has_work_tree = found.output.startswith(b"true")
        top = self.run("rev-parse", "--show-toplevel") if self.has_work_tree else folder
        super().__init__(Path(top).resolve())
        self._git = GitPython(self.root)

    def attempt(self, *args: str, stdin: bytes = b"", env: Mapping[str, str] | None = None) -> GitResult:
        """Run a command whose failure is an answer."""
        with tempfile.TemporaryFile() as feed:
            feed.write(stdin)
            feed.seek(0)
            status, output, complaint = self._execute(
                args, istream=feed, with_extended_output=True, with_exceptions=False, stdout_as_string=False,
                strip_newline_in_stdout=False, env=env,
            )  # fmt: skip
        return GitResult(status, output, complaint)

    def blob(self, object_id: str, limit: int) -> bytes | None:
        """A blob's bytes, or None if it is absent or over `limit`. One process serves every call."""
        reader = self._blob_reader
        reader.stdin.write(f"{object_id}\n".encode())
        reader.stdin.flush()
        data = next_blob(reader.stdout, limit)
        if data is None:
            del self._blob_reader  # Starting another is quicker than draining this one.
        return data

    @cached_property
    def _blob_reader(self) -> Any:
        return self._execute(("cat-file", "--batch"), istream=subprocess.PIPE, as_process=True)

    def _execute(self, args: tuple[str, ...], env: Mapping[str, str] | None = None, **options: Any) -> Any:
        return self._git.execute(["git", *args], env={"GIT_OPTIONAL_LOCKS": "0", **(env or {})}, **options)
