"""Whether a script or task that a text names is gone. "Cannot tell" is not "gone"."""

import re
from collections.abc import Callable

from moh.base.hints import TYPE_CHECKING
from moh.git.view import View
from moh.staleness.mentions import Reference
from moh.staleness.removals import Removal, Removals
from moh.staleness.wording import Reliance, is_of_another_project, is_placeholder
from moh.tasks.reader import TaskReader

if TYPE_CHECKING:
    from moh.staleness.statements import Statement

_STARTS_ONLY_TASKS = r"\b(?:npm run|pnpm run|yarn run|make|just)"
_SUPPOSED = r"(?i)\b(?:if|once|planned|will)\b"


class TaskJudge:
    def __init__(self, files: View, removals: Callable[[], Removals]) -> None:
        self._tasks = TaskReader(files)
        self._removals = removals

    def is_plainly_there(self, reference: Reference, file: str) -> bool:
        return self._tasks.plainly_has(*reference)

    def once_had(self, reference: Reference, file: str) -> bool:
        return self.removal(reference, file) is not None

    def may_be_there(self, reference: Reference, file: str) -> bool:
        removal = self.removal(reference, file)
        folder = removal.folder if removal else file.rpartition("/")[0]
        return self._tasks.has(*reference, folder=folder) != "no"

    def removal(self, reference: Reference, file: str) -> Removal | None:
        return self._removals().get(reference.kind, {}).get(reference.name)

    def is_missing(self, reference: Reference, statement: "Statement") -> Reliance | None:
        runner, name = reference
        if runner == "rake":  # Gems add tasks of their own.
            return None
        if not _is_surely_a_task(statement.text, name) or is_of_another_project(statement.context):
            return None
        return "plain" if self._tasks.uses(runner) and self._tasks.has(runner, name) == "no" else None


def _is_surely_a_task(text: str, name: str) -> bool:
    """Whether the name can only be a task's. `pnpm tsc` starts a program, which no file need define."""
    if is_placeholder(name) or re.search(_SUPPOSED, text):
        return False
    launcher = r"\w" if ":" in name else _STARTS_ONLY_TASKS  # No program has a colon in its name.
    if re.search(r"^`[A-Z]\w+: |\b(?:I|[Ww]e|[Tt]hey|[Yy]ou) just ", text):  # A dialogue in a code block.
        return False
    return bool(re.search(rf"{launcher} {re.escape(name)}(?![\w:.-])", text))
