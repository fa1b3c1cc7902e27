"""Systems whose jobs are plain lists of commands: Bitbucket, Drone, Woodpecker, Buildkite and more."""

from collections.abc import Iterator

from moh.guardrails.engine.steps import Cursor, Step
from moh.syntax.document import Node

FILES = (
    "/bitbucket-pipelines.yml", "/.drone.yml", "/.woodpecker.y*ml", ".woodpecker/*.y*ml", ".buildkite/*.y*ml",
    "/appveyor.yml", "/.appveyor.yml", "/.cirrus.yml", ".semaphore/semaphore.yml", "/circle.yml",
    "/wercker.yml", "/buildspec.yml", "/cloudbuild.y*ml",
)  # fmt: skip

_STARTED_ELSEWHERE = ("buildspec", "cloudbuild")
_COMMAND_KEYS = ("commands", "command", "override", "code")
_STEP_KEYS = (
    *_COMMAND_KEYS, "step", "steps", "parallel", "args", "image", "settings", "plugins",
    "wait", "block", "input", "trigger",
)  # fmt: skip
"""A step with none of these, and no script, has a shape that moh does not know."""
_NOT_ON_CHANGES = ("custom", "tags", "definitions", "deploy", "deployment", "after-script")


def steps(at: Cursor, file: str) -> Iterator[Step]:
    at = at.started(not file.startswith(_STARTED_ELSEWHERE) or None, "its trigger is kept elsewhere")
    yield from _walk(at, at.repo.document(file))


def _listed(steps: Node) -> list[Node]:
    """Steps are a list, or in Woodpecker a map by name."""
    return [step for _, step in steps.items()] or steps.elements()


def _walk(at: Cursor, node: Node) -> Iterator[Step]:
    may_fail = "true" in (node["soft_fail"].text, node["allow_failures"].text)
    lenient = may_fail or node["failure"].text == "ignore"
    at = at.failure_ignored("the step is allowed to fail", lenient)
    if node["entrypoint"] and node["args"]:
        yield at.at(node["args"]).run(node["entrypoint"].text, *node["args"].texts())
    if node["import"] or any(
        "pipeline upload" in text for key in _COMMAND_KEYS for text in node[key].texts()
    ):
        yield at.at(node).unknown("steps that are kept or made elsewhere")
    for step in (*node["step"].each(), *_listed(node["steps"])):
        if step.is_map and not any(key in _STEP_KEYS or key.endswith("script") for key in step.names()):
            yield at.misshapen(step)
    for key, child in node.items():
        if key in _NOT_ON_CHANGES:
            continue
        if (key in _COMMAND_KEYS or key.endswith("script")) and not child.is_map:
            lines = [line for line in child.each() if not line["pipe"]]
            yield from at.session(line["cmd"] or line["sh"] or line["ps"] or line for line in lines)
            yield from (at.at(line).guess(pipe, pipe) for line in child.each() if (pipe := line["pipe"].text))
        else:
            for part in child.each():
                if part.is_map:
                    yield from _walk(at, part)
