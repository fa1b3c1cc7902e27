"""Running git through GitPython.

Only its command layer is used: the object layer fails on SHA-256 repositories, and its index skips
signing and `core.hooksPath`.
"""

import os
import subprocess
import tempfile
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from moh.base.errors import MohError

try:
    from git.cmd import Git as GitPython
except ImportError as error:
    raise MohError("git is not installed, or not on PATH") from error


class GitResult(NamedTuple):
    status: int
    output: bytes
    complaint: str


class Git:
    """The repository that holds `folder`, which may be bare. Commands run at its top."""

    def __init__(self, folder: Path) -> None:
        self._git = GitPython(folder)
        found = self.attempt("rev-parse", "--is-inside-work-tree")
        if found.status and "not a git repository" in found.complaint:
            raise MohError(f"{folder} is not in a git repository; run `git init` there, or pass -C DIR")
        if found.status:
            raise MohError(f"git: {found.complaint}")
        self.has_work_tree = found.output.startswith(b"true")
        self.root = Path(self.run("rev-parse", "--show-toplevel") if self.has_work_tree else folder).resolve()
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

    def run(self, *args: str, stdin: bytes = b"", env: Mapping[str, str] | None = None) -> str:
        """A command's output, less its last newline. A failure is an error."""
        outcome = self.attempt(*args, stdin=stdin, env=env)
        if outcome.status:
            raise MohError(f"git {args[0]}: {outcome.complaint.removeprefix('fatal: ')}")
        return os.fsdecode(outcome.output).removesuffix("\n")

    def fields(self, *args: str) -> list[str]:
        """The output of a command that was given `-z`."""
        return [field for field in self.run(*args).split("\0") if field]

    def resolve(self, rev: str) -> str | None:
        """The commit that a name stands for, if there is one. Pass any name from a user through here."""
        found = self.attempt("rev-parse", "--quiet", "--verify", "--end-of-options", f"{rev}^{{commit}}")
        return None if found.status else found.output.decode().strip()

    def branch(self) -> str | None:
        """None on a detached HEAD."""
        return os.fsdecode(self.attempt("symbolic-ref", "--quiet", "--short", "HEAD").output).strip() or None

    def setting(self, name: str) -> str | None:
        return os.fsdecode(self.attempt("config", "--get", name).output).strip() or None

    def git_path(self, name: str) -> Path:
        """Where git keeps `name`, minding worktrees and `core.hooksPath`."""
        return self.root / self.run("rev-parse", "--git-path", name)

    def blob(self, object_id: str, limit: int) -> bytes | None:
        """A blob's bytes, or None if it is absent or over `limit`. One process serves every call."""
        reader = self._blob_reader
        reader.stdin.write(f"{object_id}\n".encode())
        reader.stdin.flush()
        size = reader.stdout.readline().rpartition(b" ")[2].strip()
        if size.isdigit() and int(size) <= limit:
            return bytes(reader.stdout.read(int(size) + 1)[:-1])
        del self._blob_reader  # Starting another is quicker than draining this one.
        return None

    @cached_property
    def _blob_reader(self) -> Any:
        return self._execute(("cat-file", "--batch"), istream=subprocess.PIPE, as_process=True)

    def _execute(self, args: tuple[str, ...], env: Mapping[str, str] | None = None, **options: Any) -> Any:
        return self._git.execute(["git", *args], env={"GIT_OPTIONAL_LOCKS": "0", **(env or {})}, **options)
