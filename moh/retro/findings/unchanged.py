"""A check's last findings, which stand for as long as nothing in the clone changes."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress

from moh import __version__
from moh.base.digest import sha256
from moh.base.errors import MohError, held_warnings, warn
from moh.base.project import Project
from moh.base.state import read_state, write_state
from moh.git.tree import Tree
from moh.retro.findings.finding import Finding
from moh.staleness.clones import kind_of_clone
from moh.staleness.facts import depth_of

_VERSION = 1


def unless_unchanged(
    project: Project, tree: Tree, category: str, find: Callable[[], Iterable[Finding]]
) -> list[Finding]:
    """Give what `find` gives, or what it gave for the same commit, index and files."""
    if kind_of_clone(project) == "partial":  # What it lacks today may be there tomorrow.
        return list(find())
    path, state = project.home / "cache" / f"{category}.json", _state(project, tree)
    known = read_state(
        path,
        _VERSION,
        lambda f: (
            (list(map(Finding.from_json, f["findings"])), list(f["warnings"]))
            if f["state"] == state
            else None
        ),
    )
    if known:
        findings, said = known
    else:
        with held_warnings() as said:
            findings = [finding.redacted() for finding in find()]
        with suppress(MohError, OSError):
            project.private_folder("cache")
            stored = [finding.to_json() for finding in findings]
            write_state(path, _VERSION, {"state": state, "findings": stored, "warnings": said})
    for message in said:
        warn(message)
    return findings


def _state(project: Project, tree: Tree) -> str:
    """A digest of the commit, and of the name, size and times of each file that differs from it."""
    git = tree.git
    status = ("status", "--porcelain", "-z", "--no-renames", "--untracked-files=all")
    changes = git.run(*status, env={"GIT_OPTIONAL_LOCKS": "0"}).split("\0")
    parts: list[object] = [
        __version__,
        git.root,
        git.resolve("HEAD"),
        depth_of(project),
        project.config,
        changes,
    ]
    for path in (*(git.root / change[3:] for change in changes if change), git.git_path("info/exclude")):
        with suppress(OSError):
            stat = os.lstat(path)
            parts.append((stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns))
    return sha256(repr(parts).encode()).hexdigest()
