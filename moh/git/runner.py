"""Running git with the standard library alone, as hooks and quick calls must.

`GitRunner` has the questions that moh asks of git. Everything else uses its subclass `repo.Git`, which runs
them through GitPython.
"""

import os
from collections.abc import Collection, Mapping
from io import BytesIO
from pathlib import Path

from moh.base.errors import MohError
from moh.base.git_process import output_of, start_git
from moh.base.hints import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from typing import IO


class GitResult(NamedTuple):
    status: int
    output: bytes
    complaint: str


class GitRunner:
    """Runs git at `root`, the top of a checkout. It never goes to the network, even in a partial clone."""

    has_work_tree = True

    def __init__(self, root: Path) -> None:
        self.root = root

    def attempt(self, *args: str, stdin: bytes = b"", env: Mapping[str, str] | None = None) -> GitResult:
        """Run a command whose failure is an answer."""
        try:
            with start_git(self.root, args, env) as process:
                output, complaint = process.communicate(stdin)
        except OSError as error:
            return GitResult(127, b"", f"cannot run git: {error.strerror}")
        return GitResult(process.returncode, output, complaint.decode(errors="replace").strip())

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
        """A blob's bytes, or None if it is absent or over `limit`."""
        with start_git(self.root, ("cat-file", "--batch")) as process:
            assert process.stdin
            assert process.stdout
            process.stdin.write(f"{object_id}\n".encode())
            process.stdin.close()
            return next_blob(process.stdout, limit)

    def blobs(self, object_ids: Collection[str]) -> dict[str, bytes]:
        """The bytes of those of the blobs that this clone has, from one run of git."""
        if not object_ids:
            return {}
        answers = BytesIO(self.attempt("cat-file", "--batch", stdin="\n".join(object_ids).encode()).output)
        return {object_id: data for object_id in object_ids if (data := next_blob(answers)) is not None}


def next_blob(answers: "IO[bytes]", limit: int | None = None) -> bytes | None:
    """Read one answer of `git cat-file --batch`. A blob over `limit` is left unread, and gives None."""
    size = answers.readline().rpartition(b" ")[2].strip()
    if not size.isdigit() or (limit is not None and int(size) > limit):
        return None
    return answers.read(int(size) + 1)[:-1]


def ask_git(root: Path, *args: str, stdin: bytes = b"") -> bytes | None:
    """A command's output, or None on any failure."""
    has_succeeded, output = output_of(root, args, stdin)
    return output if has_succeeded else None


def git_fields(root: Path, *args: str, stdin: bytes = b"") -> list[str]:
    """The output of a command that was given `-z`; empty on any failure."""
    return os.fsdecode(ask_git(root, *args, stdin=stdin) or b"").split("\0")[:-1]
