"""pre-commit.ci, whose only trace in a repository is a `ci:` block."""

from collections.abc import Iterator

from moh.guardrails.engine.steps import Cursor, Step
from moh.guardrails.hooks.files import PRE_COMMIT_CONFIG
from moh.guardrails.runners.pre_commit import run_hooks

FILES = (f"/{PRE_COMMIT_CONFIG}",)


def steps(at: Cursor, file: str) -> Iterator[Step]:
    config = at.repo.document(file)
    if "ci" in config:
        at = at.at(config["ci"], "pre-commit.ci")
        yield from run_hooks(at, file, {"commit"}, only=[], skipped=config["ci"]["skip"].texts())
