"""Committing edits and nothing else.

Each edit is made three times: to the file in HEAD, which is what gets committed, to the staged one and
to the one on disk. So other work, even a draft in the same file, stays staged or unstaged as it was.
"""

import os
import shutil
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from moh.base.edits import Edit, apply_edits, edited
from moh.base.errors import MohError
from moh.base.files import read_bytes, replace_files
from moh.base.text import one_line, shorten
from moh.git.repo import Git

_LINK = "120000"
_UNFINISHED = {"MERGE_HEAD": "merge", "CHERRY_PICK_HEAD": "cherry-pick", "REVERT_HEAD": "revert"}


def commit_edits(git: Git, edits: Sequence[Edit], message: str, *, branch: str | None = None) -> str:
    """Make the edits and one commit of them, on a new `branch` if one is named. Returns its short ID.

    The user's hooks and signing apply. If the commit fails, everything is as it was.
    """
    names = {edit.path: edit.path.relative_to(git.root).as_posix() for edit in edits}
    _require_committable(git, list(names.values()), branch)
    on_disk = {path: read_bytes(path) for path in names}
    new_folders = {folder for path in names for folder in path.parents if not folder.exists()}
    in_head = {path: _stored(git, "HEAD", name) for path, name in names.items()}
    in_index = {path: _stored(git, "", name) for path, name in names.items()}
    to_commit, to_stage = edited(edits, in_head.get), edited(edits, in_index.get)
    if to_commit == in_head:
        raise MohError(f"there is nothing to commit: HEAD already has this in {', '.join(names.values())}")
    left_out = {
        path for path, name in names.items() if on_disk[path] is None and _entry(git, name)[:1] == "S"
    }
    start, head = git.branch(), git.run("rev-parse", "HEAD")
    if branch:
        git.run("switch", "--quiet", "--create", branch)
    try:
        apply_edits(edit for edit in edits if edit.path not in left_out)
        _commit(git, {names[path]: data for path, data in to_commit.items()}, message)
        drafts = {names[p]: _lines(on_disk[p]) - _lines(to_commit[p], in_head[p]) for p in names}
        _undo_if_swept(git, head, drafts)
    except BaseException:
        if git.run("rev-parse", "HEAD") == head:
            _restore(on_disk, new_folders)
            if branch:
                git.run("switch", "--quiet", *([start] if start else ["--detach", head]))
                git.run("branch", "--delete", "--force", branch)
        raise
    for path, name in names.items():
        # Where nothing else was staged, take what was committed: a hook may have formatted it.
        nothing_else_staged = in_index[path] == in_head[path]
        _stage(git, {name: _stored(git, "HEAD", name) if nothing_else_staged else to_stage[path]})
    return git.run("rev-parse", "--short", "HEAD")


def _require_committable(git: Git, names: list[str], branch: str | None) -> None:
    if git.resolve("HEAD") is None:
        raise MohError("the repository has no commit yet; make the first one, then try again")
    if git.branch() is None and not branch:
        raise MohError("HEAD is detached, so a commit here would be lost; switch to a branch first")
    for marker, operation in _UNFINISHED.items():
        if git.git_path(marker).exists():
            raise MohError(f"a {operation} is under way; finish or abort it first")
    if git.fields("ls-files", "-z", "--unmerged"):
        raise MohError("there are unresolved conflicts; resolve them first")
    if (lock := git.git_path("index.lock")).exists():
        raise MohError(f"another git command is running; if none is, delete {lock}")
    if git.attempt("var", "GIT_COMMITTER_IDENT").status or git.attempt("var", "GIT_AUTHOR_IDENT").status:
        raise MohError("git does not know who you are; set user.name and user.email with `git config`")
    ignored = git.attempt("check-ignore", "-z", "--stdin", stdin=os.fsencode("\0".join(names))).output
    if ignored:
        name = os.fsdecode(ignored).partition("\0")[0]
        raise MohError(f"git ignores {name}; take it out of .gitignore to commit it")
    for name in names:
        if _entry(git, name)[2:8] == _LINK:
            raise MohError(
                f"{name} is a link in git but not on disk; set core.symlinks, or commit the change"
            )


def _commit(git: Git, contents: Mapping[str, bytes | None], message: str) -> None:
    with tempfile.TemporaryDirectory(prefix="moh-") as scratch:
        env = {"GIT_INDEX_FILE": os.path.join(scratch, "index")}
        # Starting from the real index keeps what it knows of unchanged and sparse files.
        if git.git_path("index").exists():
            shutil.copy2(git.git_path("index"), env["GIT_INDEX_FILE"])
        git.run("read-tree", "--reset", "HEAD", env=env)
        _stage(git, contents, env)
        done = git.attempt(
            "commit", "--quiet", "--cleanup=whitespace", "--file=-", stdin=message.encode(), env=env
        )
    if done.status:
        said = one_line(done.complaint or done.output.decode(errors="replace")) or "a hook said no"
        raise MohError(f"git did not commit, so nothing changed: {shorten(said, 600)}")


def _undo_if_swept(git: Git, parent: str, drafts: Mapping[str, set[bytes]]) -> None:
    """Undo the commit, and raise, if a hook put other work into it.

    A hook that runs `git add` can put other files into the commit, or the draft lines of ours.
    """
    if git.resolve("HEAD^") != parent:
        return  # A hook made a commit of its own, which is not ours to undo.
    for name in git.fields("diff-tree", "-r", "-z", "--name-only", parent, "HEAD"):
        if name not in drafts or drafts[name] & _lines(_stored(git, "HEAD", name)):
            git.run("update-ref", "-m", "moh: undo", "HEAD", parent)
            raise MohError(
                f"a hook added other work in {name} to the commit, so it was undone; commit that first"
            )


def _lines(*contents: bytes | None) -> set[bytes]:
    return {line.strip() for data in contents for line in (data or b"").splitlines()} - {b""}


def _entry(git: Git, name: str, env: Mapping[str, str] | None = None) -> str:
    """A file's row in the index: `S` where a sparse checkout leaves it out, a space, its mode and more."""
    return git.run("ls-files", "-t", "--stage", "--", f":(literal){name}", env=env)


def _stored(git: Git, rev: str, name: str) -> bytes | None:
    """A file in a commit or, with no `rev`, in the index."""
    found = git.attempt(
        "cat-file", "--filters" if _is_filtered(git, name) else "blob", f"{rev or ':0'}:{name}"
    )
    return None if found.status else found.output


def _is_filtered(git: Git, name: str) -> bool:
    """Whether a filter such as git-crypt stands between the file and its blob."""
    return git.fields("check-attr", "-z", "filter", "--", name)[-1] not in ("unspecified", "unset")


def _stage(git: Git, contents: Mapping[str, bytes | None], env: Mapping[str, str] | None = None) -> None:
    for name, data in contents.items():
        if data is None:
            git.run("update-index", "--force-remove", "--", name, env=env)
            continue
        entry = _entry(git, name, env)
        how = f"--path={name}" if _is_filtered(git, name) else "--no-filters"
        blob = git.run("hash-object", "-w", "--stdin", how, stdin=data)
        git.run("update-index", "--add", "--cacheinfo", entry[2:8] or "100644", blob, name, env=env)
        if entry.startswith("S"):
            git.run("update-index", "--skip-worktree", "--", name, env=env)


def _restore(contents: Mapping[Path, bytes | None], new_folders: set[Path]) -> None:
    replace_files({path: data for path, data in contents.items() if data != read_bytes(path)})
    for folder in sorted(new_folders, reverse=True):
        with suppress(OSError):
            folder.rmdir()
