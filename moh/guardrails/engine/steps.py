"""The vocabulary of a trace.

A CI system, a hook manager or a runner reads its files and says what happens next, as steps. It follows
nothing itself: the walker does, and so cycles, limits and unreadable files are handled in one place.
"""

import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Protocol, Self

from moh.base.config import CHECK_KINDS
from moh.guardrails.checks.names import kinds_named, names_every_check
from moh.guardrails.engine.repository import Repository
from moh.guardrails.report import ChainLink
from moh.syntax.document import Node
from moh.syntax.shell import Argv
from moh.tasks.definitions import MAX_TEXT as MAX_TEXT
from moh.tasks.definitions import UNKNOWN as UNKNOWN

ROOT = "/checkout"
"""Stands for the checkout's absolute path."""
CLEAN_TREE = "clean-tree"
"""The kind of a check that no file has changed, which turns a rewriting formatter into a gate."""


@dataclass(frozen=True)
class Cursor:
    """Where a trace stands: how it came here, and whether a failure here would travel all the way back."""

    repo: Repository
    links: tuple[ChainLink, ...] = ()
    folder: str = ""
    env: Mapping[str, str] = field(default_factory=dict)
    job: str = ""
    starts: bool | None = True
    """Whether a commit, push or pull request gets this far."""
    fails: bool | None = True
    """Whether a failure here fails the hook or the job."""
    watched: bool = False
    """Whether a later command judges the output."""
    note: str = ""

    def via(self, file: str, line: int = 1, label: str = "") -> Self:
        return replace(self, links=(*self.links, ChainLink(file, line, label)))

    def at(self, node: Node, label: str = "") -> Self:
        return self.via(node.file, node.line, label)

    def path(self, word: str) -> str:
        """What a path in a command means, from the root."""
        path = posixpath.normpath(posixpath.join(ROOT, self.folder, word.replace("\\", "/")))
        return path[len(ROOT) + 1 :] if f"{path}/".startswith(f"{ROOT}/") else UNKNOWN

    def cd(self, word: str) -> Self:
        if not word:
            return self
        # CI may have put the checkout anywhere, so `/app/web` and `my-project/web` both mean `web`.
        tails = (word.split("/", start)[-1].strip("/") for start in range(1, word.count("/") + 1))
        folders = (self.path(word), *filter(None, tails))
        return replace(self, folder=next(filter(self.repo.is_folder, folders), folders[0]))

    def beside(self, file: str) -> Self:
        return replace(self, folder=posixpath.dirname(file))

    def with_env(self, variables: Mapping[str, str]) -> Self:
        return replace(self, env={**self.env, **variables}) if variables else self

    def in_job(self, name: str) -> Self:
        return replace(self, job=name)

    def started(self, starts: bool | None, why_not: str) -> Self:
        if starts or self.starts is False:
            return self
        return replace(self, starts=starts, note=why_not)

    def failure_ignored(self, why: str, when: bool = True) -> Self:
        """From here on, a failure fails nothing."""
        if not when or self.fails is False:
            return self
        return replace(self, fails=False, note=why if self.starts is not False else self.note)

    def failure_unknown(self, why: str) -> Self:
        return replace(self, fails=None, note=self.note or why) if self.fails else self

    def run(self, *argv: str) -> "Command":
        return Command(self, argv)

    def shell(self, text: str, *, errexit: bool = False, pipefail: bool = False) -> "Script":
        return Script(self, text, errexit, pipefail)

    def session(
        self, lines: Iterable[Node], *, errexit: bool = True, pipefail: bool = False
    ) -> Iterator["Step"]:
        """Entries of a list that share one shell, so that a `cd` or an `export` lasts. Each must succeed."""
        lasting = ""
        for line in lines:
            if line.is_map:
                yield self.misshapen(line)
            yield self.at(line).shell(lasting + line.text, errexit=errexit, pipefail=pipefail)
            if change := re.match(r"(?:cd|export|set) [^\n;&|#]*", line.text):
                lasting += f"{change[0]}; "

    def unknown(self, what: str, kinds: Iterable[str] = CHECK_KINDS) -> "ToolCall":
        """Something that cannot be followed, and may run any of `kinds`."""
        return ToolCall(self.failure_unknown("cannot be followed"), what, tuple(sorted(kinds)), defines=False)

    def misshapen(self, node: Node) -> "ToolCall":
        """A step or a job in a form that moh does not know, which may run anything."""
        return self.at(node).unknown("a step of an unknown shape")

    def guess(self, what: str, *names: str) -> "ToolCall":
        """Something that cannot be followed, and is only suspected of what its names suggest."""
        if kinds := kinds_named(*names):
            return replace(self.unknown(what, kinds), defines=None)
        return self.unknown(what, CHECK_KINDS if names_every_check(*names) else ())


@dataclass(frozen=True)
class Script:
    """Shell text that starts on the line of the cursor's last link."""

    at: Cursor
    text: str
    errexit: bool = False
    pipefail: bool = False
    argv: Argv = ("sh",)
    """`$0`, `$1` and so on."""
    sequel: str = ""
    """What the job runs next, which may fail on a file that this script writes."""


@dataclass(frozen=True)
class Command:
    at: Cursor
    argv: Argv
    launcher: str = ""
    """What was written before it to find its program, such as `uvx` or `uv run --group lint`."""


@dataclass(frozen=True)
class ToolCall:
    """The end of a chain."""

    at: Cursor
    tool: str
    kinds: tuple[str, ...]
    defines: bool | None = True
    """Whether it shows that the repository has such a check."""
    rewrites: bool = False
    call: str = ""
    """A command that runs the same tool, and fails when it does."""
    edits: bool = False
    """It changes files, as a formatter or a linter's `--fix` does, even if a later command judges that."""
    dry_run: str = ""
    """Where it edits: a command that makes the same check and changes nothing."""
    endless: bool = False
    """It watches for changes, so the task that calls it is no use as a gate."""
    launcher: str = ""
    """That of the command which made the call."""


Step = Script | Command | ToolCall


class Task(NamedTuple):
    name: str
    command: str
    """What a person types in the folder of the file that defines it."""
    needs_arguments: bool = False
    """The command fails as it stands."""


class System(Protocol):
    """A CI system or a hook manager."""

    @property
    def FILES(self) -> Sequence[str]:  # noqa: N802
        """Patterns for `Repository.find`."""

    def steps(self, at: Cursor, file: str) -> Iterator[Step]:
        """What one of those files has run."""


class Runner(Protocol):
    """A program that runs other programs."""

    @property
    def PROGRAMS(self) -> Sequence[str]: ...  # noqa: N802

    def follow(self, at: Cursor, argv: Argv) -> Iterator[Step]:
        """What a call runs. `argv[0]` is one of `PROGRAMS`."""


class TaskRunner(Runner, Protocol):
    """A runner whose files define tasks."""

    @property
    def FILES(self) -> Sequence[str]: ...  # noqa: N802

    def tasks(self, repo: Repository, file: str) -> Iterator[Task]: ...
