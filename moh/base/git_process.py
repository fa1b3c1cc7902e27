"""Starting git. The check before a write asks it here; all other questions are in `moh.git`."""

import os
from collections.abc import Mapping
from pathlib import Path

from moh.base.hints import TYPE_CHECKING

if TYPE_CHECKING:
    from subprocess import Popen

LINK_MODE = "120000"


def start_git(root: Path, args: tuple[str, ...], env: Mapping[str, str] | None = None) -> "Popen[bytes]":
    """Start git at `root` with pipes. It takes no optional lock, and never goes to the network."""
    from subprocess import PIPE, Popen  # Most hook calls never run git.

    command = ["git", "--no-optional-locks", "-c", "protocol.allow=never", *args]
    environment = {**os.environ, "GIT_NO_LAZY_FETCH": "1", **(env or {})}
    return Popen(command, cwd=root, env=environment, stdin=PIPE, stdout=PIPE, stderr=PIPE)


def answers_of(root: Path, *args: str, stdin: bytes = b"") -> list[str]:
    """All that a command which was given `-z` printed, even if it then failed. Empty without git."""
    try:
        with start_git(root, args) as process:
            return os.fsdecode(process.communicate(stdin)[0]).split("\0")[:-1]
    except OSError:
        return []
