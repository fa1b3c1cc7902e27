"""Fitting moh's job into a GitLab pipeline. A stage that is not there would stop every job."""

import json
from collections.abc import Iterator
from fnmatch import fnmatchcase

from moh.base.errors import MohError
from moh.base.files import read_text
from moh.base.project import Project
from moh.base.templates import template
from moh.git.repo import Git
from moh.guardrails.ci.gitlab import is_job, starts_for_merge_requests
from moh.syntax.document import Node, parse
from moh.syntax.marked_block import HASH_BLOCK
from moh.syntax.yaml_edit import add_to_yaml

FILE = ".gitlab-ci.yml"


def with_job(project: Project, text: str, source: str) -> str:
    """Add the job, or renew it where it is."""
    main = parse(HASH_BLOCK.remove(text), FILE)
    files = list(_with_includes(project, main, {FILE}))
    if (main and not main.is_map) or any(file and "moh" in file for file in files):
        raise MohError(f"{FILE} has a job named moh already, or is no pipeline; mend that and retry")
    chosen = parse(text, FILE)["moh"]["stage"].text  # Only `test`, the default, can have been a guess.
    stage = json.dumps(chosen) if chosen not in ("", "test", ".post") else _stage(files)
    job = template("ci/gitlab.yml", source=source, stage=stage)
    if _needs_rules([file for file in files if file]):
        job += template("ci/gitlab-rules.yml")
    return HASH_BLOCK.put(text, job) if HASH_BLOCK.found_in(text) else add_to_yaml(text, FILE, (), job)


def _with_includes(project: Project, file: Node, seen: set[str]) -> Iterator[Node | None]:
    """A file and all that it includes, the strongest first. None is one that only GitLab can know."""
    yield file
    for include in reversed(list(file["include"].each())):
        pattern = (include["local"] or include).text.lstrip("/").removeprefix("./")
        listing = ("ls-files", "-z", "--cached", "--others", "--exclude-standard", "*.yml", "*.yaml")
        names = [name for name in Git(project.root).fields(*listing) if fnmatchcase(name, pattern)]
        if not names or include["rules"]:
            yield None
        for name in reversed(names):
            if name not in seen:
                seen.add(name)
                yield from _with_includes(project, parse(read_text(project.path(name)), name), seen)


def _stage(files: list[Node | None]) -> str:
    for file in files:
        if file is None or "$[[" in str(file["stages"].value) or _has_reference(file["stages"]):
            return ".post"  # Every pipeline has it, and `needs: []` starts the job at once all the same.
        if stages := file["stages"].texts():
            usable = [stage for stage in stages if stage not in (".pre", ".post")] or [".post"]
            return "test" if "test" in usable else json.dumps(usable[0])
    return "test"


def _has_reference(listed: Node) -> bool:
    """Whether a list is a `!reference`, or holds one. Its items then name a place, and no stage."""
    is_one = str(getattr(listed.value, "tag", "")) == "!reference"
    return is_one or (listed.is_list and any(map(_has_reference, listed.elements())))


def _needs_rules(files: list[Node]) -> bool:
    """Whether there are merge request pipelines that a job without rules is left out of.

    Where there are none, moh must not start one: it would gate the merge in place of the real pipeline.
    """
    if any(file["workflow"]["rules"] for file in files):
        return False
    jobs = [job for file in files for name, job in file.items() if is_job(name, job)]
    return any(starts_for_merge_requests(job, files) for job in jobs)
