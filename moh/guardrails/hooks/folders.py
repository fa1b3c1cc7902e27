"""Hook scripts committed for `core.hooksPath` or for a set-up script to link, as in `.githooks`."""

from collections.abc import Iterator

from moh.guardrails.engine.scripts import run_text
from moh.guardrails.engine.steps import Cursor, Step
from moh.guardrails.hooks.files import HUSKY_FOLDER

FILES = (
    "pre-commit",
    "pre-push",
    "pre-commit.sh",
    "pre-push.sh",
    "*hooks/pre-commit/*",
    "*hooks/pre-commit.d/*",
)


def steps(at: Cursor, file: str) -> Iterator[Step]:
    if f"{HUSKY_FOLDER}/" not in file:
        at = at.started("hook" in file.lower() or None, "nothing shows that it is installed as a hook")
        yield from run_text(at, file, at.repo.text(file))
