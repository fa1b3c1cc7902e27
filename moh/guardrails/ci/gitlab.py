"""GitLab CI."""

import re
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from functools import partial

from moh.guardrails.ci.conditions import Value, evaluate
from moh.guardrails.ci.matrix import legs
from moh.guardrails.engine.steps import Cursor, Step
from moh.syntax.document import Node

FILES = ("/.gitlab-ci.yml", "/.gitlab-ci.yaml")

_SETTINGS = ("default", "include", "stages", "variables", "workflow", "cache", "image")
_NOT_ON_A_CHANGE = ("never", "manual", "on_failure")
_CHANGES: tuple[dict[str, Value], ...] = (
    {"$CI_PIPELINE_SOURCE": "push", "$CI_COMMIT_TAG": ""},
    {"$CI_PIPELINE_SOURCE": "merge_request_event", "$CI_COMMIT_TAG": ""},
)
_MERGE_REQUEST: dict[str, Value] = {**_CHANGES[1], "$CI_COMMIT_BRANCH": ""}
_OTHER_PIPELINES = {"tags", "schedules", "web", "api", "triggers", "pipelines", "chat"}
_SCANNERS = re.compile(r"(?i)security|sast|secret|scanning|quality|deploy|pages")

_Pipeline = dict[str, list[Node]]
"""Each top-level key's values, the strongest first: a file overrides what it includes."""


def steps(at: Cursor, file: str) -> Iterator[Step]:
    pipeline: _Pipeline = {}
    yield from _gather(at, file, pipeline, set())
    rules = _entries(pipeline, _first(pipeline.get("workflow", []), "rules"), set())
    at = at.started(rules_allow(rules), "its rules leave out pushes")
    at = at.with_env(_variables(pipeline.get("variables", [])))
    for name, (job, *_) in pipeline.items():
        if is_job(name, job):
            yield from _job(at.in_job(name), pipeline, name)


def is_job(name: str, node: Node) -> bool:
    return node.is_map and name not in _SETTINGS and not name.startswith(".")


def starts_for_merge_requests(job: Node, files: list[Node]) -> bool:
    """Whether a job's own conditions put it in merge request pipelines. `files` come strongest first."""
    pipeline: _Pipeline = {"": [job]}
    for name, node in (item for file in files for item in file.items()):
        pipeline.setdefault(name, []).append(node)
    setting = partial(_first, _lineage(pipeline, "", set()))
    if "merge_requests" in (setting("only")["refs"] or setting("only")).texts():
        return True
    # A condition on something else, such as a variable that someone may set, is taken not to hold.
    rules = _entries(pipeline, setting("rules"), set())
    telling = [rule for rule in rules if re.search(r"^$|MERGE_REQUEST|PIPELINE_SOURCE", rule["if"].text)]
    return _first_match_starts(telling, _MERGE_REQUEST)


def _gather(at: Cursor, file: str, pipeline: _Pipeline, seen: set[str]) -> Iterator[Step]:
    """Merge a file and what it includes into `pipeline`, and report what is out of reach."""
    seen.add(file)
    document = at.repo.document(file)
    for include in (entry for entry in document["include"].each() if rules_allow(entry["rules"].each())):
        local = (include["local"] or include).text.lstrip("/").removeprefix("./")
        found = [path for path in at.repo.find("*.yml", "*.yaml") if fnmatchcase(path, local)]
        for path in found:
            if path not in seen:
                yield from _gather(at, path, pipeline, seen)
        if not found and not _SCANNERS.search(include["template"].text):
            yield at.at(include).unknown("an include from elsewhere")
    for name, node in document.items():
        pipeline.setdefault(name, []).insert(0, node)


def _job(at: Cursor, pipeline: _Pipeline, name: str) -> Iterator[Step]:
    lineage = _lineage(pipeline, name, set())
    setting = partial(_first, lineage)
    rules = list(_entries(pipeline, setting("rules"), set()))
    only, excluded = ((setting(key)["refs"] or setting(key)).texts() for key in ("only", "except"))
    starts = rules_allow(rules) and setting("when").text not in _NOT_ON_A_CHANGE
    only_elsewhere = bool(only) and set(only) <= _OTHER_PIPELINES
    never_on_branches = "branches" in excluded and not only
    starts = starts and not only_elsewhere and not never_on_branches
    at = at.started(starts, "the job does not start on a push or a merge request")
    lenient = setting("allow_failure").text == "true" or (
        bool(rules) and all(rule["allow_failure"].text == "true" for rule in rules)
    )
    at = at.failure_ignored("`allow_failure` hides its failure", lenient)
    at = at.with_env(_variables([node["variables"] for node in lineage]))
    if trigger := setting("trigger"):
        yield from _child_pipeline(at.at(trigger), trigger)
    elif not setting("script"):
        yield at.misshapen(pipeline[name][0])
    before = _first([*lineage, *pipeline.get("default", [])], "before_script")
    before = before or _first(pipeline.get("before_script", []), "")
    lines = [*_entries(pipeline, before, set()), *_entries(pipeline, setting("script"), set())]
    yield from (at.misshapen(line) for line in lines if line.is_map)
    for leg in [leg for axes in setting("parallel")["matrix"].each() for leg in legs(axes)] or [{}]:
        yield from at.with_env(leg).session(lines, pipefail=True)


def _child_pipeline(at: Cursor, trigger: Node) -> Iterator[Step]:
    files = [(part["local"] or part).text.lstrip("/") for part in trigger["include"].each()]
    for file in files or [""]:
        is_new = file in at.repo and all(link.file != file for link in at.links)
        yield from steps(at, file) if is_new else [at.unknown("another pipeline")]


def _lineage(pipeline: _Pipeline, name: str, seen: set[str]) -> list[Node]:
    """Where a job's settings come from, the strongest first: its definitions, then what they extend."""
    seen.add(name)
    own = pipeline.get(name, [])
    parents = (parent for parent in reversed(_first(own, "extends").texts()) if parent not in seen)
    return [*own, *(node for parent in parents for node in _lineage(pipeline, parent, seen))]


def _first(nodes: list[Node], keys: str) -> Node:
    return next(filter(None, (node.dig(keys) for node in nodes)), Node(None, ""))


def _variables(maps: list[Node]) -> dict[str, str]:
    return {name: (node["value"] or node).text for each in reversed(maps) for name, node in each.items()}


def _entries(pipeline: _Pipeline, listed: Node, seen: set[tuple[str, ...]]) -> Iterator[Node]:
    """A list's entries, with each `!reference` replaced by what it points to."""
    if str(getattr(listed.value, "tag", "")) == "!reference":
        if (path := tuple(listed.texts())) and path not in seen:
            seen.add(path)
            yield from _entries(pipeline, _first(pipeline.get(path[0], []), ".".join(path[1:])), seen)
    elif listed.is_list:
        yield from (entry for part in listed.elements() for entry in _entries(pipeline, part, seen))
    elif listed:
        yield listed


def rules_allow(rules: Iterable[Node]) -> bool:
    """Whether some push or merge request meets a rule that starts the job."""
    listed = list(rules)
    return not listed or any(_first_match_starts(listed, change) for change in _CHANGES)


def _first_match_starts(rules: list[Node], change: dict[str, Value]) -> bool:
    for rule in rules:
        holds = evaluate(rule["if"].text or "true", change)
        if holds not in (False, "") and rule["when"].text not in _NOT_ON_A_CHANGE:
            return True
        if holds and not (rule["changes"] or rule["exists"]):
            return False
    return False
