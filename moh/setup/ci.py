"""The CI job that runs `check`, `review` and `retro --check`."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Literal

from moh.base.edits import Edit
from moh.base.errors import MohError
from moh.base.files import read_text
from moh.base.project import Project
from moh.base.templates import template
from moh.base.text import newline_of, split_lines
from moh.git.checkout import default_branch
from moh.setup import gitlab
from moh.setup.plan import Plan, PlannedEdit, combined
from moh.setup.source import installed_source, is_pinned
from moh.syntax.marked_block import HASH_BLOCK

Forge = Literal["github", "gitlab"]

_FILES: dict[Forge, str] = {"github": ".github/workflows/moh.yml", "gitlab": gitlab.FILE}
_PURPOSE = "checks and reviews memory in CI"
_SOURCE_LINE = re.compile(r"(?m)^( *MOH_SOURCE: )([^\r\n]*)")
_CHECKING = "moh review --check"
_QUEUE_CHANGES = {
    "  pull_request:": "  pull_request:\n  merge_group:",
    "== 'pull_request' }}": (
        "!= 'push' }}\n        env:\n          QUEUE_BASE: ${{ github.event.merge_group.base_sha }}"
    ),
    '"origin/$GITHUB_BASE_REF"': '"${QUEUE_BASE:-origin/$GITHUB_BASE_REF}"',
}
"""What the workflow of 0.1 needs to run in a merge queue. Made line by line, so that newer pins stay."""


def plan_ci(project: Project, forge: Forge, source: str | None) -> Plan:
    """Plan the CI job. One that the team has edited stays as they shaped it; only `source` is put into it."""
    name, write = _FILES[forge], _github if forge == "github" else gitlab.with_job

    def change(text: str) -> str:
        if not _SOURCE_LINE.search(text):
            return write(project, text, json.dumps(source or installed_source(project.root)))
        if source:
            text = _SOURCE_LINE.sub(lambda line: line[1] + json.dumps(source), text)
        mended = _mended(project, name, text)
        if mended is None:
            return text
        # The moh that an older job installs may not know the flag.
        has_check = source or _CHECKING in text
        return mended if has_check else mended.replace(_CHECKING, "moh review")

    notes, after = [], change(read_text(project.path(name)))
    if source and not is_pinned(source):
        notes.append("--source names no exact version or commit, so CI will take the newest.")
    if forge == "github" and "merge_group" not in after:
        notes.append(
            f"{name} has been edited, so it stays; for a merge queue, add `merge_group` to its `on`."
        )
    return Plan((PlannedEdit(Edit(project.path(name), change), _PURPOSE),), tuple(notes))


def plan_ci_upgrade(project: Project, but: Forge | None = None) -> Plan:
    """Mend the jobs that are there."""
    present = ci_files(project)
    return combined(plan_ci(project, f, None) for f, name in _FILES.items() if name in present and f != but)


def plan_ci_removal(project: Project) -> Plan:
    removers: dict[str, Callable[[str], str | None]] = {
        _FILES["github"]: lambda text: None if _mended(project, _FILES["github"], text) else text,
        _FILES["gitlab"]: lambda text: HASH_BLOCK.remove(text) or None,
    }
    changes, notes = [], []
    for name in ci_files(project):
        text = read_text(project.path(name))
        if removers[name](text) == text:
            notes.append(f"{name} has been edited, so it stays; take moh out of it yourself.")
        else:
            changes.append(PlannedEdit(Edit(project.path(name), removers[name]), _PURPOSE))
    return Plan(tuple(changes), tuple(notes))


def ci_files(project: Project) -> list[str]:
    """The files that hold a job from `moh init --ci`."""
    found = []
    for name in _FILES.values():
        with suppress(MohError):  # moh wrote no file that it may not read.
            found += [name] if _SOURCE_LINE.search(read_text(project.path(name))) else []
    return found


def _github(project: Project, text: str, source: str) -> str:
    if text.strip():
        raise MohError(f"{_FILES['github']} is not moh's own; rename it, or add moh's action to it")
    return template("ci/github.yml", source=source, branch=json.dumps(default_branch(project) or "main"))


def _mended(project: Project, name: str, text: str) -> str | None:
    """The file with its job as moh writes it today. None where someone has edited the job."""
    if name == gitlab.FILE:
        lines = split_lines(text)
        job = "".join(lines[HASH_BLOCK.span(lines) or slice(0)][1:-1])
        plain, source = template("ci/gitlab.yml", source="", stage=""), _SOURCE_LINE.search(job)
        is_as_written = _shape(job) in (_shape(plain), _shape(plain + template("ci/gitlab-rules.yml")))
        return gitlab.with_job(project, text, source[2]) if is_as_written and source else None
    if "merge_group" not in text:
        for old, new in _QUEUE_CHANGES.items():
            text = text.replace(old, new.replace("\n", newline_of(text)))
    text = text.replace("moh review --format", f"{_CHECKING} --format")
    return text if _shape(text) == _shape(template("ci/github.yml", source="", branch="")) else None


def _shape(job: str) -> list[str]:
    """A job's lines, less what differs from one project or version to the next."""
    lines = job.replace(_CHECKING, "moh review").splitlines()
    return [line for line in lines if not re.match(r" *(MOH_SOURCE|branches|- uses|stage):", line)]
