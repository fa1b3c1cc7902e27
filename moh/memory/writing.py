"""Carrying out planned edits, with or without a commit."""

from collections.abc import Sequence

from moh.base.edits import Edit, apply_edits
from moh.base.errors import MohError
from moh.memory.store import Store


def write(store: Store, edits: Sequence[Edit], commit_message: str | None = None) -> str | None:
    """Apply edits, and with a message commit the shared ones.

    Returns the commit's ID if there was something to commit.
    """
    home = store.private_folder.resolve()
    private = [edit for edit in edits if edit.path.is_relative_to(home)]
    if private and not store.is_global:
        store.project.private_folder("memory")
    if commit_message is None:
        apply_edits(edits)
        return None

    from moh.git.commit import commit_edits, finish_interrupted
    from moh.git.repo import Git

    if shared := [edit for edit in edits if edit not in private]:
        if not store.project.in_git:  # git would climb to a repository of dotfiles.
            raise MohError(f"{store.project.root} is not in a git repository; run `git init` there first")
        commit: str | None = commit_edits(Git(store.project.root), shared, commit_message)
    else:
        commit = finish_interrupted(store.project)  # A retry finds its change made already.
    apply_edits(private)
    return commit
