"""The hooks that git would run in this clone: its hooks folder, and `hook.NAME.command` in its config."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from moh.base.errors import MohError
from moh.base.files import read_text
from moh.git.runner import GitRunner
from moh.git.tree import Tree
from moh.guardrails.engine.scripts import run_text
from moh.guardrails.engine.steps import Cursor, Step

_EVENTS = ("pre-commit", "pre-push")
_MANAGED = re.compile(
    r"hook-impl|call_lefthook|husky\.sh|/h\"$|SKIP_SIMPLE_GIT_HOOKS|Overcommit", re.MULTILINE
)


class InstalledHook(NamedTuple):
    file: str
    text: str
    setting: str = ""
    """Its name in git's config, where the text is a command and not a file's."""
    error: str = ""
    """Why the file cannot be read."""

    def steps(self, at: Cursor) -> Iterator[Step]:
        if self.error:
            raise MohError(self.error)
        if self.setting:
            yield at.via(self.file, 1, self.setting).shell(self.text)
        elif not _MANAGED.search(
            self.text
        ):  # A manager's shim leads to its configuration, which is read anyway.
            yield from run_text(at, self.file, self.text)


def installed_hooks(tree: Tree) -> list[InstalledHook]:
    return [*_in_folder(tree), *_in_config(tree.git)]


def _in_folder(tree: Tree) -> Iterator[InstalledHook]:
    folder = Path(os.path.normpath(tree.git.git_path("hooks")))
    for name in (*_EVENTS, "pre-commit.legacy"):
        path = folder / name
        file = _shown(tree.git, path)
        if path.is_file() and os.access(path, os.X_OK) and file not in tree:
            try:
                yield InstalledHook(file, read_text(path).replace("\r\n", "\n"))
            except MohError as error:
                yield InstalledHook(file, "", error=str(error))


def _in_config(git: GitRunner) -> Iterator[InstalledHook]:
    """The hooks that git 2.54 and later take from the config.

    The last command of a name counts, and an empty event clears the earlier ones. `enabled` switches off
    one hook, or all those of an event. Git refuses a hook that has an event's name.
    """
    listed = git.attempt("config", "--show-origin", "-z", "--get-regexp", r"^hook\..+\.").output
    fields = os.fsdecode(listed).split("\0")
    hooks: dict[str, InstalledHook] = {}
    events: dict[str, set[str]] = defaultdict(set)
    enabled: dict[str, bool] = defaultdict(lambda: True)
    for origin, entry in zip(fields[::2], fields[1::2], strict=False):
        key, has_value, value = entry.partition("\n")
        name, _, part = key.removeprefix("hook.").rpartition(".")
        if part == "command":
            file = _shown(git, git.root / origin.removeprefix("file:"))
            hooks[name] = InstalledHook(file, value, f"hook.{name}")
        elif part == "event":
            events[name] = events[name] | {value} if value else set()
        elif part == "enabled":
            enabled[name] = not has_value or value.lower() not in ("false", "no", "off", "0", "")
    live = {event for event in _EVENTS if enabled[event]}
    return (
        hook for name, hook in hooks.items() if name not in _EVENTS and enabled[name] and events[name] & live
    )


def _shown(git: GitRunner, path: Path) -> str:
    return (path.relative_to(git.root) if path.is_relative_to(git.root) else path).as_posix()
