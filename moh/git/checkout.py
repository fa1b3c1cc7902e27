"""What git knows of a project's checkout: its user, its default branch, and what is left off the disk."""

from functools import lru_cache
from pathlib import Path

from moh.base.project import Project
from moh.git.runner import ask_git

_LOCAL, _REMOTE = "refs/heads/", "refs/remotes/origin/"


@lru_cache(maxsize=1)  # Asked again for each personal fact.
def user_name(project: Project) -> str | None:
    return _ask(project, "config", "user.name").strip() or None


def is_left_out(project: Project, folder: str) -> bool:
    """Whether a sparse checkout keeps tracked files of this folder off the disk."""
    if project.git_dir is None or not (project.git_dir / "info" / "sparse-checkout").exists():
        return False
    rows = _ask(project, "ls-files", "-t", "--", folder).split("\n")
    return any(row.startswith("S ") for row in rows)


def on_default_branch(project: Project) -> bool:
    """Whether the default branch is checked out. True outside git, and before the first commit."""
    if not project.in_git:
        return True
    if (answer := _by_ref_files(project)) is not None:
        return answer
    current = _ask(project, "symbolic-ref", "--quiet", "HEAD").strip().removeprefix(_LOCAL)
    return bool(current) and default_branch(project) in (current, None)


def default_branch(project: Project) -> str | None:
    """The branch that `origin/HEAD` names, else main or master, else the only one.

    None before the first commit. Where several could be the default it is `main`, which none of them is.
    """
    refs = (_LOCAL, f"{_REMOTE}HEAD", f"{_REMOTE}main", f"{_REMOTE}master")
    names = []
    for row in _ask(project, "for-each-ref", "--format=%(refname) %(symref)", *refs).splitlines():
        ref, _, target = row.partition(" ")
        if ref == f"{_REMOTE}HEAD" and target:
            return target.removeprefix(_REMOTE)
        names.append(ref.removeprefix(_LOCAL).removeprefix(_REMOTE))
    for usual in ("main", "master"):
        if usual in names:
            return usual
    if len(names) > 1:
        return "main"
    return names[0] if names else None


def _by_ref_files(project: Project) -> bool | None:
    """Answer `on_default_branch` without running git, in the usual cases. None where git must be asked."""
    if project.git_dir is None or project.common_git_dir is None:
        return None
    current = _symbolic(project.git_dir / "HEAD", _LOCAL)
    if current is None or current == ".invalid":  # What a reftable repository keeps there.
        return None
    if default := _symbolic(project.common_git_dir / _REMOTE / "HEAD", _REMOTE):
        return current == default
    return True if current == "main" else None


def _symbolic(file: Path, prefix: str) -> str | None:
    """The rest of the name that a symbolic ref points at, if it starts with `prefix`."""
    try:
        before, _, name = file.read_text(encoding="utf-8", errors="replace").partition(prefix)
    except OSError:
        return None
    return name.strip() if before == "ref: " else None


def _ask(project: Project, *args: str) -> str:
    return (ask_git(project.root, *args) or b"").decode(errors="replace")
