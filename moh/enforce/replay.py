"""What a rule would have done, had it been there: in the archived conversations and in today's files."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from moh.base.progress import track
from moh.base.project import Project
from moh.clients.events import Event
from moh.clients.tool_use import FileEdit, ToolUse, shell_use
from moh.conversations.archive import archives
from moh.enforce.calls import first_breach
from moh.enforce.lines import forbidden_in, watches
from moh.enforce.rule import EnforcedRule
from moh.git.runner import ask_git
from moh.git.view import DiskView
from moh.syntax.globs import matching

_CONVERSATIONS = 50


class Replay(NamedTuple):
    conversations: int
    calls: list[str]
    """The commands and the edits that the rule would have stopped, newest conversation first."""
    lines: list[tuple[str, int]]
    """The files and lines that have its text today."""
    files: list[str]
    """The files that it protects today."""

    def to_json(self) -> dict[str, object]:
        counts = {key: len(getattr(self, key)) for key in ("calls", "lines", "files")}
        return {"conversations": self.conversations, **counts}


def replay(project: Project, rule: EnforcedRule) -> Replay:
    root = str(project.root)
    latest = archives(project)[::-1][:_CONVERSATIONS]
    calls = []
    for archive in track(latest, "Replaying conversations"):
        for event in archive.events():
            use = _use_of(event, root)
            if use and first_breach(root, [rule], use):
                calls.append(use.command or f"edit {project.relative(Path(event.text))}")
    view = DiskView(project.root)
    files = sorted({file for glob in rule.edit for file in matching(glob, view.paths)})
    return Replay(len(latest), calls, lines_with(project, rule), files)


def _use_of(event: Event, root: str) -> ToolUse | None:
    """A call as far as the archive has it, which keeps an edit's file and not its text."""
    if event.kind == "shell":
        return shell_use(event.kind, {"command": event.text}, root)
    if event.kind == "edit":
        return ToolUse(event.kind, root, edits=(FileEdit(os.path.normpath(os.path.join(root, event.text))),))
    return None


def lines_with(project: Project, rule: EnforcedRule) -> list[tuple[str, int]]:
    """The files and lines that have a rule's text today."""
    if not rule.contains:
        return []
    texts = [word for text in rule.contains for word in ("-e", text)]
    options = ("--fixed-strings", "-I", "-n", "-z", "--untracked", "--no-color", "--no-column")
    found = ask_git(project.root, "grep", *options, *texts) or b""
    lines = []
    for name, number, line in re.findall(rb"([^\0]+)\0(\d+)\0(.*)\n", found):
        file = os.fsdecode(name)
        if watches(rule, file) and forbidden_in(rule, line.decode(errors="replace")):
            lines.append((file, int(number)))
    return lines
