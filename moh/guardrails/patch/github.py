"""A new GitHub Actions workflow."""

import posixpath
import re
from collections.abc import Iterator

from moh.guardrails.ci.github import WORKFLOWS
from moh.guardrails.engine.repository import Repository
from moh.guardrails.patch.diff import FilePatch
from moh.guardrails.patch.toolchains import Job, Toolchain
from moh.syntax.yaml_edit import indented, scalar, unused


def add_workflow(repo: Repository, jobs: list[Job]) -> FilePatch:
    existing = repo.find(*WORKFLOWS)
    folder = posixpath.dirname(existing[0]) if existing else ".github/workflows"
    taken = {posixpath.splitext(posixpath.basename(file))[0] for file in existing}
    name = unused("-".join(job.name for job in jobs), taken)
    lines = [
        f"name: {name}",
        "",
        "on: [push, pull_request]",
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


def _steps(repo: Repository, job: Job) -> Iterator[str]:
    yield from (_uses(repo, "actions/checkout@v5"), "  with:", "    persist-credentials: false")
    if job.toolchain and job.toolchain.action:
        yield _uses(repo, job.toolchain.action)
        if inputs := _inputs(repo, job.toolchain):
            yield from ("  with:", *(f"    {name}: {scalar(value)}" for name, value in inputs.items()))
    for run in job.runs:
        yield f"- run: {scalar(run.command)}"
        if run.folder:
            yield f"  working-directory: {scalar(run.folder)}"


def _inputs(repo: Repository, toolchain: Toolchain) -> dict[str, str]:
    pinned = ({name: file} for file, name in toolchain.version_files.items() if file in repo)
    return next(pinned, dict(toolchain.inputs))


def _uses(repo: Repository, action: str) -> str:
    """The step that uses an action, at the commit that the repository already pins it to, if any."""
    pin = re.compile(rf"{re.escape(action.partition('@')[0])}@[0-9a-f]{{40}}(?: +# *[\w.-]+)?")
    pins = (match[0] for file in repo.find(*WORKFLOWS) if (match := pin.search(repo.text(file))))
    return f"- uses: {next(pins, action)}"
