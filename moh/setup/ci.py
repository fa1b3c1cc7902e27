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
from moh.git.checkout import default_branch
from moh.setup.plan import Plan, PlannedEdit
from moh.setup.source import installed_source, is_pinned, vetted
from moh.syntax.marked_block import HASH_BLOCK
from moh.syntax.yaml import load_yaml
from moh.syntax.yaml_edit import add_to_yaml

Forge = Literal["github", "gitlab"]

_FILES = {"github": ".github/workflows/moh.yml", "gitlab": ".gitlab-ci.yml"}
_PURPOSE = "checks and reviews memory in CI"
_SOURCE_LINE = re.compile(r"(?m)^( *MOH_SOURCE: )[^\r\n]*")


def plan_ci(project: Project, forge: Forge, source: str | None) -> Plan:
    """Plan the CI job. One that is there stays as the team shaped it; only `source` is put into it."""
    write = _github if forge == "github" else _gitlab
    source = source if source is None else vetted(source)

    def change(text: str) -> str:
        if not _SOURCE_LINE.search(text):
            return write(project, text, json.dumps(source or installed_source(project.root)))
        return _SOURCE_LINE.sub(lambda line: line[1] + json.dumps(source), text) if source else text

    loose = source and not is_pinned(source)
    notes = ("--source names no exact version or commit, so CI will take the newest.",) if loose else ()
    return Plan((PlannedEdit(Edit(project.path(_FILES[forge]), change), _PURPOSE),), notes)


def plan_ci_removal(project: Project) -> Plan:
    removers: dict[str, Callable[[str], str | None]] = {
        _FILES["github"]: lambda text: None if _is_as_written(text) else text,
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


def _gitlab(project: Project, text: str, source: str) -> str:
    name = _FILES["gitlab"]
    pipeline = load_yaml(text, name) or {}
    if not isinstance(pipeline, dict) or "moh" in pipeline:
        raise MohError(f"{name} has a job named moh already, or is no pipeline; mend that and retry")
    stages = pipeline.get("stages")
    usable = [s for s in stages if isinstance(s, str) and s != ".pre"] if isinstance(stages, list) else []
    stage = "test" if "test" in usable or not usable else json.dumps(usable[0])
    return add_to_yaml(text, name, (), template("ci/gitlab.yml", source=source, stage=stage))


def _is_as_written(workflow: str) -> bool:
    def shape(text: str) -> list[str]:
        lines = text.replace("moh review --check", "moh review").splitlines()  # 0.1 wrote no --check.
        return [line for line in lines if not re.match(r" *(MOH_SOURCE|branches|- uses):", line)]

    return shape(workflow) == shape(template("ci/github.yml", source="", branch=""))
