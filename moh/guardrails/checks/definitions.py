"""Where a repository defines its checks: tasks, tool configuration, test files and scripts."""

import posixpath
import re
import shlex
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from moh.base.errors import MohError
from moh.guardrails.checks.names import kinds_named, names_every_check
from moh.guardrails.checks.packages import installed_command
from moh.guardrails.checks.suites import test_suites
from moh.guardrails.checks.tools import TOOLS, Tool
from moh.guardrails.engine import scripts
from moh.guardrails.engine.repository import Repository, line_at
from moh.guardrails.engine.steps import UNKNOWN, Cursor, Step, TaskRunner, ToolCall
from moh.guardrails.engine.walker import Walker, unreadable
from moh.guardrails.systems import TASK_RUNNERS

_MAX_SCRIPTS = 60
_SCRIPT_FOLDERS = ("script/*", "scripts/*", "bin/*", "ci/*", "tools/*")
_SCRIPT_FILES = ("*.sh", *_SCRIPT_FOLDERS, "/test", "/lint", "/check", "/ci")


@dataclass(frozen=True)
class Definition:
    """Something that a person can run, and the checks that it makes."""

    name: str
    """Empty unless it is a task or a script."""
    command: str
    folder: str
    tool_calls: list[ToolCall]
    needs_arguments: bool = False
    is_setting: bool = False
    """It is a tool's configuration, and no task."""


def definitions(repo: Repository, walker: Walker, own_tools: Mapping[str, str]) -> Iterator[Definition]:
    start = Cursor(repo)
    for runner in TASK_RUNNERS:
        for file in repo.find_own(*runner.FILES):
            yield from _tasks(start.beside(file), walker, runner, file)
    for tool in TOOLS.values():
        yield from _configured(start, walker, tool)
    for link, folder, command in test_suites(repo):
        yield Definition("", command, folder, [ToolCall(start.via(*link), "", ("test",))])
    for file in _script_files(repo):
        command = shlex.quote(f"./{file}") if repo.is_executable(file) else f"bash {shlex.quote(file)}"
        found = walker.walk(start.via(file), _as_shell(start, file))
        yield Definition(posixpath.basename(file), command, "", [call for call in found if call.defines])
    for command, kind in own_tools.items():
        text = repo.text("moh.json")
        at = start.via("moh.json", line_at(text, max(text.find(command), 0)))
        yield Definition("", command, "", [ToolCall(at, command, (kind,))])


def _tasks(at: Cursor, walker: Walker, runner: TaskRunner, file: str) -> Iterator[Definition]:
    try:
        tasks = list(runner.tasks(at.repo, file))
    except MohError as error:
        yield Definition("", "", at.folder, [unreadable(at.via(file), error)])
        return
    for task in tasks:
        found = walker.walk(at.via(file), [at.shell(task.command)])
        calls = [_starting_at(call, file) for call in found]
        yield Definition(task.name, task.command, at.folder, calls, task.needs_arguments)


def _configured(start: Cursor, walker: Walker, tool: Tool) -> Iterator[Definition]:
    for pattern in tool.config:
        name, _, section = pattern.partition("#")
        for file in start.repo.find_own(name):
            if line := _section_line(start.repo, file, section):
                at = start.beside(file).via(file, line)
                command = installed_command(start.repo, at.folder, tool.ecosystem, tool.run)
                yield Definition(
                    "", command, at.folder, walker.walk(at, [at.shell(tool.run)]), is_setting=True
                )
                break


def _section_line(repo: Repository, file: str, section: str) -> int | None:
    if not section:
        return 1
    try:
        node = repo.document(file).dig(section)
    except MohError:
        return None  # The runner that reads this file has warned of it.
    return node.line if node else None


def _script_files(repo: Repository) -> list[str]:
    files = [
        f for f in repo.find_own(*_SCRIPT_FILES) if re.fullmatch(r"[^.]+(?:\.sh)?", posixpath.basename(f))
    ]
    return sorted(files, key=lambda file: not (kinds_named(file) or names_every_check(file)))[:_MAX_SCRIPTS]


def _as_shell(at: Cursor, file: str) -> Iterator[Step]:
    words = set(re.findall(r"\w+", at.repo.head(file)))
    may_check = not words.isdisjoint(TOOLS) or kinds_named(*words)
    if may_check and scripts.is_shell_script(at, f"./{file}"):
        yield from scripts.run_file(at, (f"./{file}", UNKNOWN))


def _starting_at(tool_call: ToolCall, file: str) -> ToolCall:
    """Start a tool call's chain at `file` if it has no links yet.

    Every chain starts somewhere, even that of a task which its runner builds in.
    """
    return tool_call if tool_call.at.links else replace(tool_call, at=tool_call.at.via(file))
