"""The result of slow work, kept for as long as nothing in the clone changes."""

import os
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from moh import __version__
from moh.base.digest import sha256
from moh.base.errors import MohError, held_warnings, warn
from moh.base.project import Project
from moh.base.state import read_state, write_state
from moh.git.clone import depth_of, kind_of_clone
from moh.git.runner import GitRunner

_VERSION = 2
_T = TypeVar("_T")


def unless_unchanged(
    project: Project, name: str, work: Callable[[], Any], restore: Callable[[Any], _T], *, inputs: object = ()
) -> _T:
    """Give what `work` gives, or what it gave for the same commit, index and files, with its warnings.

    `work` gives JSON, which `restore` turns into values. `inputs` is what it reads that git may not see.
    """
    if not project.in_git or kind_of_clone(project) == "partial":  # What it lacks may be there tomorrow.
        return restore(work())
    path, state = project.home / "cache" / f"{name}.json", _state(project, inputs)

    def if_current(fields: dict[str, Any]) -> tuple[_T, list[str]] | None:
        return (restore(fields["result"]), list(fields["warnings"])) if fields["state"] == state else None

    if known := read_state(path, _VERSION, if_current):
        result, said = known
    else:
        with held_warnings() as said:
            stored = work()
        with suppress(MohError, OSError):
            project.private_folder("cache")
            write_state(path, _VERSION, {"state": state, "result": stored, "warnings": said})
        result = restore(stored)
    for message in said:
        warn(message)
    return result


def _state(project: Project, inputs: object) -> str:
    """A digest of the commit, and of the name, size and times of each file that may differ from it."""
    git = GitRunner(project.root)
    status = ("status", "--porcelain", "-z", "--no-renames", "--untracked-files=all")
    changes = git.run(*status, env={"GIT_OPTIONAL_LOCKS": "0"}).split("\0")
    # The status leaves out a file that git is told to skip, or to assume unchanged.
    unwatched = [row for row in git.fields("ls-files", "-z", "-v") if row[0] != "H"]
    files = [*(change[3:] for change in changes if change), *(row[2:] for row in unwatched)]
    parts = [__version__, git.root, git.resolve("HEAD"), depth_of(project), project.config, inputs]
    parts += [changes, unwatched]
    for file in (*files, str(git.git_path("info/exclude")), _own_ignores(git)):
        with suppress(OSError):
            stat = os.lstat(os.path.join(git.root, file))
            parts.append((file, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns))
    return sha256(repr(parts).encode(errors="replace")).hexdigest()


def _own_ignores(git: GitRunner) -> str:
    """The file of what the user ignores in every repository."""
    usual = f"{os.environ.get('XDG_CONFIG_HOME') or '~/.config'}/git/ignore"
    return os.path.realpath(git.root / os.path.expanduser(git.setting("core.excludesFile") or usual))
