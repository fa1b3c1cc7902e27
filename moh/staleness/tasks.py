"""Whether a script or task that a text names is gone. "Cannot tell" is not "gone"."""

import re
from collections.abc import Callable

from moh.git.view import View
from moh.staleness.mentions import Reference, is_placeholder
from moh.staleness.removals import Removal, Removals
from moh.tasks.reader import TaskReader

_STARTS_ONLY_TASKS = r"\b(?:npm run|pnpm run|yarn run|make|just)"
_SUPPOSED = r"(?i)\b(?:if|once|planned|will)\b"


class TaskJudge:
    def __init__(self, files: View, removals: Callable[[], Removals]) -> None:
        self._tasks = TaskReader(files)
        self._removals = removals

    def is_plainly_there(self, reference: Reference) -> bool:
        return self._tasks.plainly_has(*reference)

    def once_had(self, reference: Reference) -> bool:
        return self.removal(reference) is not None

    def may_be_there(self, reference: Reference, folder: str) -> bool:
        removal = self.removal(reference)
        return self._tasks.has(*reference, folder=removal.folder if removal else folder) != "no"

    def removal(self, reference: Reference) -> Removal | None:
        return self._removals().get(reference.kind, {}).get(reference.name)

    def is_surely_missing(self, reference: Reference, text: str, folder: str) -> bool:
        runner, name = reference
        return (
            _is_surely_a_task(text, name)
            and self._tasks.uses(runner)
            and self._tasks.has(runner, name) == "no"
        )


def _is_surely_a_task(text: str, name: str) -> bool:
    """Whether the name can only be a task's. `pnpm tsc` starts a program, which no file need define."""
    if is_placeholder(name) or re.search(_SUPPOSED, text):
        return False
    launcher = r"\w" if ":" in name else _STARTS_ONLY_TASKS  # No program has a colon in its name.
    return bool(re.search(rf"{launcher} {re.escape(name)}(?![\w:.-])", text))
