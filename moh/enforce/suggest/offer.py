"""A rule that is offered, and the command that would add it."""

import shlex
from functools import lru_cache
from typing import NamedTuple

from moh.enforce.bans import Ban
from moh.enforce.rule import EnforcedRule
from moh.instructions.files import is_borrowed_folder

_TEST_FOLDERS = {"test", "tests", "__tests__", "spec"}


class Offer(NamedTuple):
    rule: EnforcedRule
    source: str
    """ban, lock-file or generated."""
    file: str
    line: int = 1
    bans: tuple[Ban, ...] = ()

    def to_json(self) -> dict[str, object]:
        origin = {"source": self.source, "file": self.file, "line": self.line}
        return {**self.rule.to_json(), **origin, "command": command_that_adds(self.rule)}


def is_own(path: str) -> bool:
    """Whether a file speaks for the project. One among tests may belong to a sample that they work on."""
    return _is_own_folder(path.rpartition("/")[0])


@lru_cache(maxsize=256)  # Paths come folder by folder.
def _is_own_folder(folder: str) -> bool:
    return not is_borrowed_folder(folder) and _TEST_FOLDERS.isdisjoint(folder.split("/"))


def command_that_adds(rule: EnforcedRule) -> str:
    """The `moh enforce` line for a rule, quoted for a POSIX shell."""
    values = {"--run": rule.run, "--edit": rule.edit, "--text": rule.contains, "--path": rule.paths}
    options = [word for option, given in values.items() for value in given for word in (option, value)]
    words = [*options, "--", rule.text] if rule.text.startswith("-") else [rule.text, *options]
    return shlex.join(["moh", "enforce", *words])
