"""Print docs/commands.md from the command line's own help. `make docs` writes it, and a test checks it."""

from collections.abc import Iterator
from typing import Any

import typer
from typer.main import get_command

from moh.cli.app import BY_TASK, app

INTRODUCTION = """\
# Commands

This page is made from `--help` by `make docs`.

| Exit code | Means |
|---|---|
| 0 | Done |
| 1 | The answer is no: no match, a refused fact, a failed check |
| 2 | A bad call, unreadable input or a failed write. One line gives the cause |
| 3 | A fault in moh itself. One line names a log in `~/.moh/crashes/` that holds the traceback |

No command needs `moh init` first, and each works from any subfolder or worktree. Without a terminal nothing
prompts: a command that needs consent names `--yes` and exits 2. An ID may be given by any unique start of it.
[JSON](reference/json.md) says what `--json` prints.
"""


def context_of(command: Any, name: str, parent: Any = None) -> Any:
    return typer.Context(command, parent, name, terminal_width=100, **command.context_settings)


def help_of(context: Any) -> str:
    return f"```text\n{context.get_help()}\n```\n"


def sections(parent: Any, names: list[str]) -> Iterator[str]:
    for name in names:
        context = context_of(parent.command.get_command(parent, name), name, parent)
        yield f"### {context.command_path}\n\n{help_of(context)}"
        yield from sections(context, list(getattr(context.command, "commands", ())))


def reference() -> str:
    root = context_of(get_command(app), "moh")
    parts = [INTRODUCTION, help_of(root)]
    for task, names in BY_TASK.items():
        parts += [f"## {task}\n", *sections(root, list(names))]
    return "\n".join(parts)


if __name__ == "__main__":
    print(reference(), end="")
