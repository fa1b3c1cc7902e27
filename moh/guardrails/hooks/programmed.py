"""simple-git-hooks and husky 4, where their configuration is JavaScript."""

import re
from collections.abc import Iterator

from moh.guardrails.engine.repository import line_at
from moh.guardrails.engine.scripts import string_runs
from moh.guardrails.engine.steps import Cursor, Step

FILES = (".simple-git-hooks.*js", "simple-git-hooks.*js", ".huskyrc.*js", "husky.config.*js")
_HOOK = re.compile(r"""["'](pre-commit|pre-push)["']\s*:\s*(?:\w+\()?(\[[^\]]*\]|(["'`]).*?\3)""")


def steps(at: Cursor, file: str) -> Iterator[Step]:
    text = at.repo.text(file)
    for hook in _HOOK.finditer(text):
        here = at.beside(file).via(file, line_at(text, hook.start()), hook[1])
        yield from (here.shell(command) for _, commands in string_runs(hook[2]) for command in commands)
