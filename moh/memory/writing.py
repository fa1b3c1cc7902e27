"""Carrying out planned edits, with or without a commit."""

from collections.abc import Sequence

from moh.base.edits import Edit, apply_edits
from moh.base.text import shorten
from moh.memory.markdown.layout import private_folder
from moh.memory.store import Store

_LONGEST_SUBJECT = 72


def write(store: Store, edits: Sequence[Edit], commit_message: str | None = None) -> str | None:
    """Apply edits, and with a message commit the shared ones.

    Returns the commit's ID if there was something to commit.
    """
    home = private_folder(store.project).resolve()
    private = [edit for edit in edits if edit.path.is_relative_to(home)]
    if private:
        store.project.private_folder("memory")
    if commit_message is None or len(private) == len(edits):
        apply_edits(edits)
        return None

    from moh.git.commit import commit_edits
    from moh.git.repo import Git

    subject = shorten(commit_message, _LONGEST_SUBJECT)
    message = subject if subject == commit_message else f"{subject}\n\n{commit_message}"
    commit = commit_edits(Git(store.project.root), [edit for edit in edits if edit not in private], message)
    apply_edits(private)
    return commit
