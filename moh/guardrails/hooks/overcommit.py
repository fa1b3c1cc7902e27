"""Overcommit, whose built-in hooks are named after the tools that they run."""

import shlex
from collections.abc import Iterator

from moh.guardrails.engine.steps import Cursor, Step

FILES = ("/.overcommit.yml",)


def steps(at: Cursor, file: str) -> Iterator[Step]:
    config = at.repo.document(file)
    for name, hook in (*config["PreCommit"].items(), *config["PrePush"].items()):
        if hook["enabled"].text == "true":
            here = at.at(hook, name).failure_ignored(
                "it only warns", hook["on_fail"].text in ("warn", "pass")
            )
            command = hook["command"]
            yield here.shell(shlex.join(command.texts()) if command.is_list else command.text or name.lower())
