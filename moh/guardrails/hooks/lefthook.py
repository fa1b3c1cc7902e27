"""The hooks that lefthook runs before a commit or a push."""

from collections.abc import Iterator

from moh.guardrails.engine.steps import Cursor, Step
from moh.guardrails.hooks.files import LEFTHOOK
from moh.guardrails.runners import lefthook

# A pattern is taken from the root only if it has a slash.
FILES = tuple(name if "/" in name else f"/{name}" for name in LEFTHOOK)


def steps(at: Cursor, file: str) -> Iterator[Step]:
    for hook in ("pre-commit", "pre-push"):
        yield from lefthook.run_hook(at, file, hook)
