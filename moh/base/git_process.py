"""Starting git. The check before a write asks it here; all other questions are in `moh.git`."""

import os
from collections.abc import Mapping
from pathlib import Path

from moh.base.hints import TYPE_CHECKING

if TYPE_CHECKING:
    from subprocess import Popen

LINK_MODE = "120000"
_OFFLINE = ("--no-optional-locks", "-c", "protocol.allow=never")
_NO_FETCH = {"GIT_NO_LAZY_FETCH": "1"}
_PIPE_BYTES = 4096  # What every system's pipe holds before anyone reads it.


def start_git(root: Path, args: tuple[str, ...], env: Mapping[str, str] | None = None) -> "Popen[bytes]":
    """Start git at `root` with pipes. It takes no optional lock, and never goes to the network."""
    from subprocess import PIPE, Popen  # Most hook calls never run git.

    environment = {**os.environ, **_NO_FETCH, **(env or {})}
    return Popen(["git", *_OFFLINE, *args], cwd=root, env=environment, stdin=PIPE, stdout=PIPE, stderr=PIPE)


def output_of(root: Path, args: tuple[str, ...], stdin: bytes = b"") -> tuple[bool, bytes]:
    """Whether a command succeeded, and what it printed. Without git, none does."""
    try:
        if hasattr(os, "posix_spawnp") and len(stdin) <= _PIPE_BYTES:
            return _spawned(root, args, stdin)
        with start_git(root, args) as process:
            output = process.communicate(stdin)[0]
        return process.returncode == 0, output
    except OSError:
        return False, b""


def answers_of(root: Path, *args: str, stdin: bytes = b"") -> list[str]:
    """All that a command which was given `-z` printed, even if it then failed. Empty without git."""
    return os.fsdecode(output_of(root, args, stdin)[1]).split("\0")[:-1]


def _spawned(root: Path, args: tuple[str, ...], stdin: bytes) -> tuple[bool, bytes]:
    """Run git without `subprocess`, which takes longer to load than git does to answer."""
    (git_reads, we_write), (we_read, git_writes) = os.pipe(), os.pipe()
    streams = [
        (os.POSIX_SPAWN_DUP2, git_reads, 0),
        (os.POSIX_SPAWN_DUP2, git_writes, 1),
        (os.POSIX_SPAWN_OPEN, 2, os.devnull, os.O_WRONLY, 0),
    ]
    with open(we_read, "rb") as printed:
        with open(git_reads, "rb"), open(git_writes, "wb"):
            with open(we_write, "wb") as question:
                question.write(stdin)
            command = ["git", "-C", str(root), *_OFFLINE, *args]
            process = os.posix_spawnp("git", command, os.environ | _NO_FETCH, file_actions=streams)
        output = printed.read()
    try:
        return os.waitpid(process, 0)[1] == 0, output
    except ChildProcessError:  # A caller that ignores SIGCHLD gets no status, and `subprocess` says 0 too.
        return True, output
