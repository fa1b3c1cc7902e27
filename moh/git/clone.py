"""Whether a clone has all of its history."""

from contextlib import suppress

from moh.base.project import Project
from moh.git.runner import ask_git


def kind_of_clone(project: Project) -> str:
    """`shallow`, `partial`, or nothing for a whole one."""
    if depth_of(project):
        return "shallow"
    promisors = ask_git(project.root, "config", "--get-regexp", r"^remote\..*\.promisor$|\.partialclone$")
    return "partial" if promisors else ""


def depth_of(project: Project) -> str:
    """Something that changes as a shallow clone is deepened. Empty for any other clone."""
    with suppress(OSError):
        if project.common_git_dir:
            return str((project.common_git_dir / "shallow").stat().st_mtime_ns)
    return ""
