"""A new GitHub Actions workflow."""

import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress

from moh.base.errors import MohError
from moh.guardrails.ci.github import WORKFLOWS
from moh.guardrails.engine.repository import Repository
from moh.guardrails.patch.diff import FilePatch
from moh.guardrails.patch.toolchains import COREPACK, Job, Toolchain
from moh.syntax.yaml_edit import indented, items, scalar, unused

_INSTALLED_BY = {
    "pip install uv": "astral-sh/setup-uv",
    "pip install rust-just": "extractions/setup-just",
    COREPACK: "pnpm/action-setup",
    "npm install --global --force bun": "oven-sh/setup-bun",
}
"""Actions that take the place of a command, in a repository that uses them."""


def add_workflow(repo: Repository, jobs: list[Job]) -> FilePatch:
    existing = repo.find(*WORKFLOWS)
    folder = posixpath.dirname(existing[0]) if existing else ".github/workflows"
    taken = {posixpath.splitext(posixpath.basename(file))[0] for file in existing}
    name = unused("-".join(job.name for job in jobs), taken)
    lines = [
        f"name: {name}",
        "",
        *_triggers(repo),
        "",
        "permissions:",
        "  contents: read",
        "",
        "jobs:",
    ]
    for job in jobs:
        lines += [
            f"  {job.name}:",
            "    runs-on: ubuntu-latest",
            "    steps:",
            *indented(list(_steps(repo, job)), 6),
        ]
    return FilePatch(f"{folder}/{name}.yml", "\n".join([*lines, ""]))


def _triggers(repo: Repository) -> list[str]:
    """Where the other workflows run on pushes to some branches only, so that a change is not run twice."""
    for file in repo.find(*WORKFLOWS):
        with suppress(MohError):
            triggers = repo.document(file)["on"]
            if "pull_request" in triggers and (branches := triggers.dig("push.branches").texts()):
                return ["on:", "  push:", "    branches:", *indented(items(branches), 6), "  pull_request:"]
    return ["on: [push, pull_request]"]


def _steps(repo: Repository, job: Job) -> Iterator[str]:
    yield from (_uses(repo, "actions/checkout@v5"), "  with:", "    persist-credentials: false")
    if job.toolchain and job.toolchain.action:
        yield _uses(repo, job.toolchain.action)
        if inputs := _inputs(repo, job.toolchain):
            yield from ("  with:", *(f"    {name}: {scalar(value)}" for name, value in inputs.items()))
    for run in job.runs:
        if (action := _INSTALLED_BY.get(run.command)) and _version_in_use(repo, action):
            yield _uses(repo, action)
            continue
        yield f"- run: {scalar(run.command)}"
        if run.folder:
            yield f"  working-directory: {scalar(run.folder)}"


def _inputs(repo: Repository, toolchain: Toolchain) -> dict[str, str]:
    """The toolchain's version: from a file that pins it, else as another workflow gives it."""
    for file, name in toolchain.version_files.items():
        if file in repo:
            return {name: file}
    return {name: _input_in_use(repo, name) or default for name, default in toolchain.inputs.items()}


def _input_in_use(repo: Repository, name: str) -> str | None:
    if not name.endswith("-version"):
        return None
    given = re.compile(rf"""(?m)^ +{name}: *["']?(\d[\d.x]*)["']? *$""")
    return next(
        (match[1] for file in repo.find(*WORKFLOWS) if (match := given.search(repo.head(file)))), None
    )


def _uses(repo: Repository, action: str) -> str:
    """The step that uses an action, at the version that the repository has for it, if any."""
    return f"- uses: {_version_in_use(repo, action.partition('@')[0]) or action}"


def _version_in_use(repo: Repository, action: str) -> str | None:
    pin = re.compile(rf"{re.escape(action)}@(?:[0-9a-f]{{40}}|v[\d.]+)(?: +# *[\w.-]+)?")
    return next((match[0] for file in repo.find(*WORKFLOWS) if (match := pin.search(repo.head(file)))), None)
