"""The commit that a branch is reviewed against."""

import os
import re
import shlex
from pathlib import Path
from typing import NamedTuple

from moh.base.config import json_object
from moh.base.errors import MohError
from moh.base.files import read_text
from moh.base.project import Project
from moh.git.checkout import default_branch
from moh.git.repo import Git


class Base(NamedTuple):
    name: str
    commit: str
    """Where the branch left it."""


def find_base(project: Project, git: Git, wanted: str | None) -> Base:
    if git.resolve("HEAD") is None:
        raise MohError("there is no commit to review yet; make the first one")
    name = wanted or _from_ci() or _default_branch(project, git)
    tips = {n: commit for n in (name, f"origin/{name}") if (commit := git.resolve(n))}
    if wanted and wanted in tips:
        tips = {wanted: tips[wanted]}
    elif name == git.branch() and len(tips) > 1:
        del tips[name]  # On the default branch itself, what there is to review is what is not pushed.
    # Given both, git takes the later fork, so a local copy that is behind or ahead does no harm.
    fork = git.attempt("merge-base", "HEAD", *tips.values()).output.decode().strip() if tips else ""
    if not fork:
        raise _unreachable(git, name, exists=bool(tips))
    return Base(name if name in tips else f"origin/{name}", fork)


def _from_ci() -> str | None:
    if target := os.environ.get("GITHUB_BASE_REF"):
        return f"origin/{target}"
    if os.environ.get("GITHUB_EVENT_NAME") == "merge_group" and (
        event := os.environ.get("GITHUB_EVENT_PATH")
    ):
        return str(json_object(read_text(Path(event)), event).get("merge_group", {}).get("base_sha", ""))
    return os.environ.get("CI_MERGE_REQUEST_DIFF_BASE_SHA")


def _default_branch(project: Project, git: Git) -> str:
    """Find the repository's default branch.

    The only branch of a single-branch clone is the one under review, and seldom the default.
    """
    name = default_branch(project) or "main"
    is_partial = "*" not in (git.setting("remote.origin.fetch") or "*") or _is_shallow(git)
    is_a_guess = name != "master" and git.resolve("origin/HEAD") is None
    return "main" if is_partial and is_a_guess else name


def _unreachable(git: Git, name: str, *, exists: bool) -> MohError:
    remotes, shallow = git.run("remote").split(), _is_shallow(git)
    if exists and not shallow:
        return MohError(f"{name} and this branch have no commit in common; name another base")
    if not remotes:
        return MohError(f"no commit is named {name}; name the base, as in `moh review main`")
    remote = next(
        (r for r in remotes if name.startswith(f"{r}/")), "origin" if "origin" in remotes else remotes[0]
    )
    branch = name.removeprefix(f"{remote}/")
    is_branch = not re.search(r"^[0-9a-f]{7,}$|^HEAD|[~^@]", branch)
    refspec = [f"+refs/heads/{branch}:refs/remotes/{remote}/{branch}"] if is_branch else []
    fetch = shlex.join(["git", "fetch", *(["--unshallow"] if shallow else []), remote, *refspec])
    cause = f"this clone is too shallow to reach {name}" if shallow else f"{name} is not in this clone"
    return MohError(f"{cause}; run `{fetch}`, or name another base")


def _is_shallow(git: Git) -> bool:
    return git.run("rev-parse", "--is-shallow-repository") == "true"
