"""Reading a file from the index or a commit, and staging contents without touching the disk."""

import os
import subprocess
from collections.abc import Mapping

from moh.base.errors import MohError
from moh.base.text import one_line
from moh.git.repo import Git


def index_entry(git: Git, name: str, env: Mapping[str, str] | None = None) -> str:
    """A file's row in the index: `S` where a sparse checkout leaves it out, a space, its mode and more."""
    return git.run("ls-files", "-t", "--stage", "--", f":(literal){name}", env=env)


def stored_file(git: Git, rev: str, name: str) -> bytes | None:
    """A file in a commit or, with no `rev`, in the index."""
    found = git.attempt(
        "cat-file", "--filters" if _is_filtered(git, name) else "blob", f"{rev or ':0'}:{name}"
    )
    return None if found.status else found.output


def _is_filtered(git: Git, name: str) -> bool:
    """Whether a filter such as git-crypt stands between the file and its blob."""
    return git.fields("check-attr", "-z", "filter", "--", name)[-1] not in ("unspecified", "unset")


def stage(git: Git, contents: Mapping[str, bytes | None], env: Mapping[str, str] | None = None) -> None:
    for name, data in contents.items():
        if data is None:
            _update_index(git, "--force-remove", "--", name, env=env)
            continue
        entry = index_entry(git, name, env)
        how = f"--path={name}" if _is_filtered(git, name) else "--no-filters"
        blob = git.run("hash-object", "-w", "--stdin", how, stdin=data)
        if blob not in entry:
            sparse = ["--skip-worktree", "--", name] if entry.startswith("S") else []
            _update_index(git, "--add", "--cacheinfo", entry[2:8] or "100644", blob, name, *sparse, env=env)


def _update_index(git: Git, *args: str, env: Mapping[str, str] | None) -> None:
    """Change the index from a session of its own, where a kill of moh's group leaves no index.lock."""
    with subprocess.Popen(
        ["git", "update-index", *args], cwd=git.root, env={**os.environ, **(env or {})},
        stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, start_new_session=True,
    ) as process:  # fmt: skip
        complaint = process.communicate()[1].decode(errors="replace")
    if process.returncode:
        raise MohError(f"git update-index: {one_line(complaint)}")
