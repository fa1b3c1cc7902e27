"""lefthook."""

from collections.abc import Iterator

from moh.guardrails.engine.steps import Cursor, Step
from moh.guardrails.runners import lefthook

FILES = tuple(f"/{name}" for name in lefthook.CONFIGS)


def steps(at: Cursor, file: str) -> Iterator[Step]:
    for hook in ("pre-commit", "pre-push"):
        yield from lefthook.run_hook(at, file, hook)
