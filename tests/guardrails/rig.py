"""Tracing files that are held in memory, so that a table of cases needs no repository for each."""

import json
from collections.abc import Mapping

from moh.git.tree import Tree, _Entry
from moh.guardrails.engine.tracer import trace
from moh.guardrails.report import Report

WORKFLOW = ".github/workflows/ci.yml"
Files = Mapping[str, str]


class _Blobs:
    def __init__(self, files: Files) -> None:
        self._files = files

    def blob(self, path: str, limit: int) -> bytes:
        return self._files[path].encode()


def traced(files: Files, **tools: str) -> Report:
    return trace(Tree(_Blobs(files), {path: _Entry("100644", path) for path in files}), tools=tools)


def verdicts(files: Files, place: str) -> str:
    """The kinds that hold at a place, such as `lint test?`: one that cannot be told has a question mark."""
    answers = {kind: getattr(check, place) for kind, check in traced(files).checks.items()}
    return " ".join(kind + "?" * (answer is None) for kind, answer in answers.items() if answer is not False)


def workflow(*steps: str | dict, on: object = "push", **job: object) -> dict[str, str]:
    listed = [{"run": step} if isinstance(step, str) else step for step in steps]
    return {WORKFLOW: json.dumps({"on": on, "jobs": {"ci": {**job, "steps": listed}}})}


def package(folder: str = "", /, **scripts: str) -> dict[str, str]:
    """`test_unit` is the script `test:unit`."""
    manifest = {"name": f"@app/{folder.rpartition('/')[2]}", "scripts": {}}
    manifest["scripts"] = {name.replace("_", ":"): command for name, command in scripts.items()}
    return {f"{folder}/package.json".lstrip("/"): json.dumps(manifest, indent=2)}
