"""The hooks that pre-commit and prek run before a commit or a push."""

import re
from collections.abc import Iterator

from moh.guardrails.engine.steps import Cursor, Step
from moh.guardrails.runners import pre_commit
from moh.syntax.document import Node

FILES = pre_commit.FILES

_NAMED_IN_3_2 = {"pre-commit", "pre-push", "pre-merge-commit", "pre-rebase"}


def steps(at: Cursor, file: str) -> Iterator[Step]:
    return pre_commit.run_hooks(at, file, {"commit", "push"}, only=[], skipped=[])


def commit_stage(config: Node) -> str | None:
    """The stage that a new hook must name to run at commits alone. None where it need name none.

    Before 3.2, pre-commit rejects a whole config that says `pre-commit`, and since 4.0 it warns of `commit`.
    """
    defaults = config["default_stages"].texts()
    hooks = [hook for repo in config["repos"].each() for hook in repo["hooks"].each()]
    named = {*defaults, *(stage for hook in hooks for stage in hook["stages"].texts())}
    least = [int(number) for number in re.findall(r"\d{1,4}", config["minimum_pre_commit_version"].text)]
    if named & _NAMED_IN_3_2 or least >= [3, 2]:
        return "pre-commit"
    has_other_hooks = named - {"commit", "manual"} or set(config["default_install_hook_types"].texts()) - {
        "pre-commit"
    }
    return "commit" if has_other_hooks or (defaults and "commit" not in defaults) else None
