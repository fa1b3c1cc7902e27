"""Azure Pipelines."""

import re
from collections.abc import Iterator

from moh.guardrails.ci.conditions import Value, may_hold
from moh.guardrails.engine.steps import UNKNOWN, Cursor, Step
from moh.syntax.document import Node

_USUAL = ("azure-pipelines.yml", "azure-pipelines.yaml", ".azure-pipelines.yml", ".vsts-ci.yml")
FILES = (*_USUAL, "azure-*.y*ml", "/pipeline*.y*ml", "*pipelines/*.y*ml")

# What each task runs. `{name|text}` is an input with a default.
_TASKS = {
    "npm": "npm {customCommand|ci}",
    "yarn": "yarn {arguments|install}",
    "maven": "mvn {goals|package} {options|}",
    "gradle": "gradle {tasks|build} {options|}",
    "dotnetcorecli": "dotnet {command|build}",
    "go": "go {command|get}",
    "vstest": "vstest.console",
    "cmdline": "{script|}",
    "bash": "{script|}{filePath|}",
    "powershell": "{script|}",
}
_STEPS = (
    "script", "bash", "pwsh", "powershell", "task", "template",
    "checkout", "download", "downloadBuild", "getPackage", "publish", "reviewApp",
)  # fmt: skip
_NESTING = ("stages", "jobs", "steps", "extends")
_CHANGES: tuple[dict[str, Value], ...] = (
    {"Build.Reason": "IndividualCI", "Build.SourceBranch": f"refs/heads/{UNKNOWN}"},
    {"Build.Reason": "PullRequest", "Build.SourceBranch": f"refs/pull/{UNKNOWN}"},
)
_MAX_TEMPLATE_DEPTH = 6


def steps(at: Cursor, file: str) -> Iterator[Step]:
    pipeline = at.repo.document(file)
    if file.rpartition("/")[2] not in _USUAL and not (pipeline["trigger"] or pipeline["pr"]):
        return  # A template, or no pipeline at all.
    yield from _walk(at.started(runs_on_changes(pipeline), "no push or pull request starts it"), pipeline)


def runs_on_changes(pipeline: Node) -> bool:
    trigger = pipeline["trigger"]
    only_tags = "tags" in trigger and "branches" not in trigger
    return pipeline["pr"].text != "none" or not (trigger.text == "none" or only_tags)


def _walk(at: Cursor, node: Node) -> Iterator[Step]:
    """What a stage, a job, a step or a `${{ if }}` block runs. They all nest the same way."""
    lenient = node["continueOnError"].text == "true"
    at = at.failure_ignored("`continueOnError` hides its failure", lenient)
    at = at.with_env(_values(node["variables"]))
    allowed = any(may_hold(node["condition"].text, change) for change in _CHANGES)
    at = at.started(allowed and node["enabled"].text != "false", "it is switched off for pushes")
    here = at.cd(_render(at, (node["workingDirectory"] or node.dig("inputs.workingDir")).text))
    if script := node["script"] or node["bash"] or node["pwsh"] or node["powershell"]:
        # Azure sets no `-e`, so only a script's last command counts.
        yield here.at(script).shell(_render(at, script.text))
    elif task := _TASKS.get(node["task"].text.partition("@")[0].lower()):
        text = re.sub(r"\{(\w+)\|(\w*)\}", lambda field: node["inputs"][field[1]].text or field[2], task)
        yield here.at(node["task"]).shell(_render(at, text))
    elif template := node["template"]:
        path = at.beside(node.file).path(template.text) if template.text[:1] != "/" else template.text[1:]
        if path in at.repo and len(at.links) < _MAX_TEMPLATE_DEPTH:
            called = at.repo.document(path)
            values = _values(called["parameters"]) | node["parameters"].pairs()
            yield from _walk(at.at(template).with_env(values), called)
        else:
            yield at.at(template).unknown(template.text)
    elif name := node["task"].text:
        yield at.at(node["task"]).guess(name, name.partition("@")[0])
    nested = [part for key, part in node.items() if key in _NESTING or key.startswith("${{")]
    for leg in [leg.pairs() for _, leg in node.dig("strategy.matrix").items()] or [{}]:
        yield from (at.misshapen(step) for step in node["steps"].each() if not _is_known(step))
        for child in (child for part in nested for child in part.each()):
            yield from _walk(at.with_env(leg), child)


def _is_known(step: Node) -> bool:
    return any(key in _STEPS or key.startswith("${{") for key in step.names())


def _values(declared: Node) -> dict[str, str]:
    """Variables or parameters by name, whether they come as a map or as a list of named entries."""
    named = (entry for entry in declared.each() if entry["name"])
    return declared.pairs() or {e["name"].text: (e["value"] or e["default"]).text or UNKNOWN for e in named}


def _render(at: Cursor, text: str) -> str:
    macro = r"\$\(([\w.]+)\)|\$\{\{\s*(?:parameters\.)?([^{}]*?)\s*\}\}"
    return re.sub(macro, lambda match: at.env.get(match[1] or match[2], UNKNOWN), text)
