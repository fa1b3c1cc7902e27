"""Committing edits and nothing else.

Each edit is made three times: to the file in HEAD, which is what gets committed, to the staged one and
to the one on disk. So other work, even a draft in the same file, stays staged or unstaged as it was.
The commit comes last, so that whenever moh dies, the index is not behind HEAD.
"""

import os
import shutil
import signal
import subprocess
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from moh.base.edits import Edit, apply_edits, edited
from moh.base.errors import MohError, warn
from moh.base.files import decode, read_bytes
from moh.base.git_process import LINK_MODE
from moh.base.lock import lent_locks, locked
from moh.base.project import Project
from moh.base.targets.check import obstacles
from moh.base.text import one_line, shorten
from moh.git import pending
from moh.git.pending import FileChange, PendingCommit
from moh.git.repo import Git
from moh.git.staging import index_entry, stage, stored_file
from moh.git.subjects import in_house_style
from moh.git.undo import without_change

_UNFINISHED = {"MERGE_HEAD": "merge", "CHERRY_PICK_HEAD": "cherry-pick", "REVERT_HEAD": "revert"}


def commit_edits(git: Git, edits: Sequence[Edit], message: str, *, branch: str | None = None) -> str:
    """Make the edits and one commit of them, on a new `branch` if one is named. Returns its short ID.

    The subject is put in the repository's style, and the user's hooks and signing apply. If the commit
    fails or is interrupted, moh's changes are taken back.
    """
    finished = finish_interrupted(Project(git.root))
    names = {edit.path: edit.path.relative_to(git.root).as_posix() for edit in edits}
    _require_committable(git, list(names.values()), branch)
    files = _planned(git, edits, names)
    if all(file.to_commit == file.in_head for file in files):
        if finished:
            return finished
        raise MohError(f"there is nothing to commit: HEAD already has this in {', '.join(names.values())}")
    written = {git.root / file.name for file in files if file.to_write != file.on_disk}
    new_folders = {folder for path in names for folder in path.parents if not folder.exists()}
    start, head = git.branch(), git.run("rev-parse", "HEAD")
    plan = PendingCommit(branch or start, in_house_style(git, message), files)
    folder = git.git_path(pending.FOLDER)
    with _signals_as_interrupts():
        try:
            pending.record(folder, plan)
            if branch:
                git.run("switch", "--quiet", "--create", branch)
            apply_edits((edit for edit in edits if edit.path in written), check=False)
            return _stage_and_commit(git, plan, folder)
        except BaseException:
            if git.run("rev-parse", "HEAD") == head:
                _take_back(git, files, new_folders)
                if branch and git.branch() == branch != start:
                    git.run("switch", "--quiet", *([start] if start else ["--detach", head]))
                    git.run("branch", "--delete", "--force", branch)
            raise
        finally:
            pending.drop(folder)


def finish_interrupted(project: Project) -> str | None:
    """Make the commit that a killed moh left unmade, if it is still wanted. Returns its short ID."""
    folder = project.git_dir and project.git_dir / pending.FOLDER
    if folder is None or not folder.exists():
        return None
    if (folder / "message").exists():
        with locked(folder / "message"):  # Its git may have outlived it, and may yet commit.
            pass
    git, plan = Git(project.root), pending.recorded(folder)
    if plan is None or not _is_still_wanted(git, plan):
        pending.drop(folder)
        return None
    _require_committable(git, [file.name for file in plan.files], None)
    with _signals_as_interrupts():
        try:
            unwritten = [file for file in plan.files if read_bytes(git.root / file.name) == file.on_disk]
            apply_edits((_edit_to(git, file.name, file.to_write) for file in unwritten), check=False)
            commit = _stage_and_commit(git, plan, folder)
        finally:
            pending.drop(folder)
    warn(f"an earlier moh was stopped before it could commit; its change is now commit {commit}")
    return commit


def _is_still_wanted(git: Git, plan: PendingCommit) -> bool:
    """Whether the change was begun, and nobody has committed it, discarded it or left its branch since."""
    if git.branch() != plan.branch or any(stored_file(git, "HEAD", f.name) != f.in_head for f in plan.files):
        return False
    begun = [file for file in plan.files if read_bytes(git.root / file.name) != file.on_disk]
    return bool(begun) and all(
        _lines(file.to_write) - _lines(file.on_disk) <= _lines(read_bytes(git.root / file.name))
        for file in begun
    )


def _planned(git: Git, edits: Sequence[Edit], names: Mapping[Path, str]) -> list[FileChange]:
    in_head = {path: stored_file(git, "HEAD", name) for path, name in names.items()}
    in_index = {path: stored_file(git, "", name) for path, name in names.items()}
    on_disk = {path: read_bytes(path) for path in names}
    to_commit, to_stage, to_write = (edited(edits, copy.get) for copy in (in_head, in_index, on_disk))
    for path, name in names.items():
        if on_disk[path] is None and index_entry(git, name)[:1] == "S":
            to_write[path] = None  # A sparse checkout leaves it out.
    copies = (in_head, to_commit, in_index, to_stage, on_disk, to_write)
    return [FileChange(name, *(copy[path] for copy in copies)) for path, name in names.items()]


def _require_committable(git: Git, names: list[str], branch: str | None) -> None:
    if git.resolve("HEAD") is None:
        raise MohError("the repository has no commit yet; make the first one, then try again")
    if git.branch() is None and not branch:
        raise MohError("HEAD is detached, so a commit here would be lost; switch to a branch first")
    for marker, operation in _UNFINISHED.items():
        if git.resolve(marker):  # Not a file in a reftable repository.
            raise MohError(f"a {operation} is under way; finish or abort it first")
    if git.fields("ls-files", "-z", "--unmerged"):
        raise MohError("there are unresolved conflicts; resolve them first")
    if (lock := git.git_path("index.lock")).exists():
        raise MohError(f"another git command is running; if none is, delete {lock}")
    if git.attempt("var", "GIT_COMMITTER_IDENT").status or git.attempt("var", "GIT_AUTHOR_IDENT").status:
        raise MohError("git does not know who you are; set user.name and user.email with `git config`")
    for obstacle in obstacles(Project(git.root), names):
        if obstacle.forbids or obstacle.stops_commit:
            raise MohError(obstacle.message)
        warn(obstacle.message)
    for name in names:
        if index_entry(git, name)[2:8] == LINK_MODE:
            raise MohError(f"{name} is a link in git but not on disk; restore it, or commit the change")


def _stage_and_commit(git: Git, plan: PendingCommit, folder: Path) -> str:
    head = git.run("rev-parse", "HEAD")
    stage(git, {f.name: f.to_stage for f in plan.files if stored_file(git, "", f.name) == f.in_index})
    try:
        _commit(git, {file.name: file.to_commit for file in plan.files}, plan.message, folder)
    finally:
        if git.run("rev-parse", "HEAD") != head:  # Also when a post-commit hook is interrupted.
            drafts = {f.name: _lines(f.on_disk) - _lines(f.to_commit, f.in_head) for f in plan.files}
            _undo_if_swept(git, head, drafts)
            # Where nothing else was staged, take what was committed: a hook may have formatted it.
            stage(
                git, {f.name: stored_file(git, "HEAD", f.name) for f in plan.files if f.in_index == f.in_head}
            )
    return git.run("rev-parse", "--short", "HEAD")


def _commit(git: Git, contents: Mapping[str, bytes | None], message: str, folder: Path) -> None:
    index, message_file, output = folder / "index", folder / "message", folder / "output"
    env = {"GIT_INDEX_FILE": str(index)}
    (folder / "index.lock").unlink(missing_ok=True)
    # Starting from the real index keeps what it knows of unchanged and sparse files.
    if git.git_path("index").exists():
        shutil.copy2(git.git_path("index"), index)
    git.run("read-tree", "--reset", "HEAD", env=env)
    stage(git, contents, env)
    message_file.write_bytes(message.encode())
    command = ["git", "commit", "--quiet", "--cleanup=whitespace", f"--file={message_file}"]
    environment = {**os.environ, **env, **lent_locks()}
    # git holds the lock as its standard input, which hooks do not inherit: just as long as it lives.
    with locked(message_file) as lock, output.open("wb") as log:
        process = subprocess.Popen(command, cwd=git.root, env=environment, stdin=lock, stdout=log, stderr=log)
        try:
            process.wait()
        finally:
            process.terminate()  # Left to run on without its index, it would commit an empty tree.
            process.wait()
    if process.returncode:
        said = one_line(output.read_text(errors="replace")) or "a hook said no"
        raise MohError(f"git did not commit, so nothing changed: {shorten(said, 600)}")


def _undo_if_swept(git: Git, parent: str, drafts: Mapping[str, set[bytes]]) -> None:
    """Undo the commit, and raise, if a hook put other work into it.

    A hook that runs `git add` can put other files into the commit, or the draft lines of ours.
    """
    if git.resolve("HEAD^") != parent:
        return  # A hook made a commit of its own, which is not ours to undo.
    for name in git.fields("diff-tree", "-r", "-z", "--name-only", parent, "HEAD"):
        if name not in drafts or drafts[name] & _lines(stored_file(git, "HEAD", name)):
            git.run("update-ref", "-m", "moh: undo", "HEAD", parent)
            raise MohError(
                f"a hook added other work in {name} to the commit, so it was undone; commit that first"
            )


def _lines(*contents: bytes | None) -> set[bytes]:
    return {line.strip() for data in contents for line in (data or b"").splitlines()} - {b""}


def _take_back(git: Git, files: Sequence[FileChange], new_folders: set[Path]) -> None:
    """Undo moh's part of a failed commit. What anyone else saved or staged meanwhile stays."""
    apply_edits([_reverse(git, file) for file in files if file.to_write != file.on_disk], check=False)
    stage(git, {f.name: f.in_index for f in files if stored_file(git, "", f.name) == f.to_stage})
    for folder in sorted(new_folders, reverse=True):
        with suppress(OSError):
            folder.rmdir()


def _reverse(git: Git, file: FileChange) -> Edit:
    before, after = (decode(data or b"").text for data in (file.on_disk, file.to_write))

    def change(now: str) -> str | None:
        if now in (before, after):
            return None if file.on_disk is None else before
        return without_change(now, before, after)

    return Edit(git.root / file.name, change)


def _edit_to(git: Git, name: str, data: bytes | None) -> Edit:
    return Edit(git.root / name, lambda _: None if data is None else decode(data).text)


@contextmanager
def _signals_as_interrupts() -> Iterator[None]:
    """Let a time-out or a closed terminal unwind as Ctrl-C does, unless the program handles them itself."""
    names = ("SIGTERM", "SIGHUP") if threading.current_thread() is threading.main_thread() else ()
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    unhandled = [number for number in numbers if signal.getsignal(number) == signal.SIG_DFL]
    for number in unhandled:
        signal.signal(number, signal.default_int_handler)
    try:
        yield
    finally:
        for number in unhandled:
            signal.signal(number, signal.SIG_DFL)
