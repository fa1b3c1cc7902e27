"""Telling a side package, such as a docs site or a bundled web page, from the project's main code."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from moh.guardrails.checks.languages import is_foreign, is_lesser, language_of, main_language
from moh.guardrails.engine.repository import Repository, ancestors
from moh.guardrails.engine.steps import CLEAN_TREE, ToolCall

_AUXILIARY = re.compile(r"docs?|documentation|(?:web)?site|www|tools?|scripts?|bench\w*|demos?|playground")


class _Package(NamedTuple):
    folder: str
    language: str
    """One folder may hold two packages, as a Go project does with a package.json for its assets."""


class MainPackages:
    """The packages whose tests are run, or else those that are checked in another way."""

    def __init__(self, repo: Repository, calls: Sequence[ToolCall]) -> None:
        """`calls` are those of CI, or those of the hooks. One that is only named like a check may serve."""
        checks = [call for call in calls if call.defines is not False and CLEAN_TREE not in call.kinds]
        running = [call for call in checks if call.at.starts and call.at.fails is not False]
        enforced = [call for call in running if call.defines and call.at.fails] or running
        main = [call for call in enforced if "test" in call.kinds] or enforced
        self.repo = repo
        self._packages = {_Package(call.at.folder, language_of(call)) for call in main}

    def __bool__(self) -> bool:
        return bool(self._packages)

    def is_aside(self, kind: str, call: ToolCall, task_folder: str) -> bool:
        """Whether a call checks a side package. `task_folder` is where the task that makes it is defined."""
        package = _Package(call.at.folder, language_of(call))
        is_auxiliary = any(map(_AUXILIARY.fullmatch, package.folder.split("/")))
        if kind == "test":  # Nothing runs any tests, so these are the main ones unless something says not.
            return is_auxiliary or is_foreign(call, main_language(self.repo))
        if not is_auxiliary and any(other.language == package.language for other in self._packages):
            package = package._replace(folder=task_folder)  # A workspace's task covers its members.
        return not self._is_main(package)

    def _is_main(self, package: _Package) -> bool:
        if package in self._packages:
            return True
        if beside := [other for other in self._packages if other.folder == package.folder]:
            return not any(self._assists(package.language, other.language) for other in beside)
        if not package.folder and package.language != "node":
            return True
        return any(package.folder in ancestors(other.folder) for other in self._packages)

    def _assists(self, language: str, main: str) -> bool:
        """Whether a language has a lesser part than another in the same folder."""
        if language == "node":
            return True
        return bool(language) and is_lesser(self.repo, language, main)
