"""husky 5 and later."""

from collections.abc import Iterator

from moh.guardrails.engine.scripts import shell_script
from moh.guardrails.engine.steps import Cursor, Step
from moh.guardrails.hooks.files import HUSKY_FOLDER

FILES = (f"*{HUSKY_FOLDER}/pre-commit", f"*{HUSKY_FOLDER}/pre-push")


def steps(at: Cursor, file: str) -> Iterator[Step]:
    # husky runs `sh -e FILE`, so neither the executable bit nor the first line matters.
    yield shell_script(at, file, at.repo.text(file), ["-e"])
