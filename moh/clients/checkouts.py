"""Which folders belong to a project, for telling whose a conversation is."""

import os
from contextlib import suppress
from pathlib import Path

from moh.base.errors import MohError
from moh.base.project import Project


class Checkouts:
    """All the worktrees of a project."""

    def __init__(self, project: Project) -> None:
        self.roots = {project.root}
        if git_dir := project.common_git_dir:
            if git_dir.name == ".git":
                self.roots.add(git_dir.parent)
            for link in git_dir.glob("worktrees/*/gitdir"):
                self.roots.add((link.parent / os.fsdecode(link.read_bytes()).strip()).resolve().parent)

    def hold(self, cwd: str) -> bool:
        """Whether a folder is the project's.

        A repository inside a checkout is another project. A folder that is gone counts for what held it.
        """
        with suppress(MohError, OSError, ValueError):
            if (folder := Path(cwd)).is_absolute():
                existing = next(path for path in (folder, *folder.parents) if path.is_dir()).resolve()
                nearest = Project(existing)
                if nearest.in_git:
                    return nearest.root in self.roots
                return any(existing.is_relative_to(root) for root in self.roots)
        return False
