"""The hooks that pre-commit and prek run before a commit or a push."""

from collections.abc import Iterator

from moh.guardrails.engine.steps import Cursor, Step
from moh.guardrails.runners import pre_commit

FILES = pre_commit.FILES


def steps(at: Cursor, file: str) -> Iterator[Step]:
    return pre_commit.run_hooks(at, file, {"commit", "push"}, only=[], skipped=[])
