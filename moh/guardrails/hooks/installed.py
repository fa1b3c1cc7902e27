"""The hooks that git would run in this clone, wherever `core.hooksPath` puts them."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from moh.base.files import read_text
from moh.guardrails.engine.scripts import run_text
from moh.guardrails.engine.steps import Cursor, Step

_MANAGED = re.compile(
    r"hook-impl|call_lefthook|husky\.sh|/h\"$|SKIP_SIMPLE_GIT_HOOKS|Overcommit", re.MULTILINE
)


def hooks(at: Cursor) -> Iterator[tuple[Cursor, Iterator[Step]]]:
    git = at.repo.tree.git
    folder = Path(os.path.normpath(git.git_path("hooks")))
    for name in ("pre-commit", "pre-commit.legacy", "pre-push"):
        path = folder / name
        file = (path.relative_to(git.root) if path.is_relative_to(git.root) else path).as_posix()
        if path.is_file() and os.access(path, os.X_OK) and file not in at.repo:
            yield at.via(file), _steps(at, file, path)


def _steps(at: Cursor, file: str, path: Path) -> Iterator[Step]:
    text = read_text(path).replace("\r\n", "\n")
    # A manager's own shim only leads to its committed configuration, which is read anyway.
    if not _MANAGED.search(text):
        yield from run_text(at, file, text)
