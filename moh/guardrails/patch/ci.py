"""A job added to a CI configuration that is already there."""

import re
from collections.abc import Callable

from moh.base.text import insert_lines
from moh.guardrails.ci import azure, gitlab, travis
from moh.guardrails.engine.repository import line_at
from moh.guardrails.patch.toolchains import Job
from moh.syntax.document import Node
from moh.syntax.yaml_edit import CannotInsert, extend, indented, items, prepend, scalar, unused


def _gitlab(text: str, config: Node, job: Job) -> str:
    if not gitlab.rules_allow(config["workflow"]["rules"].each()):
        text = _with_merge_request_pipelines(text, config)
    stages = [stage for stage in config["stages"].texts() if stage not in (".pre", ".post")]
    lines = [f"stage: {scalar(stages[0])}"] if stages and "test" not in stages else []
    lines += [f"image: {job.image}"]
    if "before_script" in config or "before_script" in config["default"]:
        lines += ["before_script: []"]
    lines += ["script:", *indented(items(job.script))]
    return extend(text, [], [f"{unused(job.name, config.names())}:", *indented(lines)])


def _with_merge_request_pipelines(text: str, config: Node) -> str:
    """Have GitLab run pipelines for merge requests.

    The jobs that are there may deploy, so those with no conditions are kept out of the new pipelines.
    """
    for name, old in config.items():
        if gitlab.is_job(name, old) and not {"rules", "only", "except", "extends"}.intersection(old.names()):
            text = extend(text, [name], ["except: [merge_requests]"])
    warning = "# This also starts any job whose own rules, or an included file's, allow merge requests."
    return prepend(
        text, ["workflow", "rules"], [warning, '- if: $CI_PIPELINE_SOURCE == "merge_request_event"']
    )


def _circleci(text: str, config: Node, job: Job) -> str:
    name = unused(job.name, [*config["jobs"].names(), *config["workflows"].names()])
    steps = ["- checkout", *(f"- run: {scalar(command)}" for command in job.script)]
    lines = ["docker:", f"  - image: {job.image}", "steps:", *indented(steps)]
    text = extend(text, ["jobs"], [f"{name}:", *indented(lines)])
    # Without workflows, CircleCI runs the job called build; with them, only what they list.
    kept = ["build"] if "workflows" not in config and "build" in config["jobs"] else []
    return extend(text, ["workflows", name, "jobs"], items([*kept, name]))


def _azure(text: str, config: Node, job: Job) -> str:
    if config["extends"] or not azure.runs_on_changes(config):
        raise CannotInsert
    name = job.name.replace("-", "_") + "_checks"
    steps = [f"- script: {scalar(command)}" for command in job.script]
    as_job = [f"- job: {name}", "  pool:", "    vmImage: ubuntu-latest", "  steps:", *indented(steps, 4)]
    if "stages" in config:
        return extend(
            text, ["stages"], [f"- stage: {name}", "  dependsOn: []", "  jobs:", *indented(as_job, 4)]
        )
    return extend(text, ["jobs"], as_job) if "jobs" in config else extend(text, ["steps"], steps)


def _travis(text: str, config: Node, job: Job) -> str:
    if not travis.runs_on_changes(config):
        raise CannotInsert
    if config["script"].is_list:
        return extend(text, ["script"], items(job.script))
    # With nothing else in the matrix, one included job would replace the default one.
    key = "matrix" if "matrix" in config else "jobs"
    expands = any(
        config[name].is_list and config[name].texts()[1:] for name in (config["language"].text, "env")
    )
    default = [] if expands or config[key]["include"] else ["- name: default"]
    return extend(
        text,
        [key, "include"],
        [*default, f"- name: {job.name}", "  script:", *indented(items(job.script), 4)],
    )


def _bitbucket(text: str, config: Node, job: Job) -> str:
    lines = [f"name: {job.name}", f"image: {job.image}", "script:", *indented(items(job.script))]
    return extend(text, ["pipelines", "default"], ["- step:", *indented(lines, 4)])


def _jenkins(text: str, config: Node, job: Job) -> str:
    if not (stages := re.search(r"(?m)^([ \t]*)stages\s*\{[ \t]*\r?$", text)):
        raise CannotInsert
    unit = stages[1] or "    "
    steps = ["{}sh '{}'".format(unit * 2, re.sub(r"(['\\])", r"\\\1", command)) for command in job.script]
    lines = [f"stage('{job.name} checks') {{", f"{unit}steps {{", *steps, f"{unit}}}", "}"]
    return insert_lines(text, line_at(text, stages.end()), [stages[1] + unit + line for line in lines])


ADD_JOB: dict[str, Callable[[str, Node, Job], str]] = {
    ".gitlab-ci.yml": _gitlab,
    ".circleci/config.yml": _circleci,
    ".circleci/config.yaml": _circleci,
    "azure-pipelines.yml": _azure,
    "azure-pipelines.yaml": _azure,
    "bitbucket-pipelines.yml": _bitbucket,
    ".travis.yml": _travis,
    "Jenkinsfile": _jenkins,
}
