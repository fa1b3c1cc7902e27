"""A command that the shell or a task runner did not know, and the one that does its job."""

import re
from difflib import SequenceMatcher
from itertools import takewhile
from typing import NamedTuple

from moh.clients.events import Event
from moh.language.phrases import word_set
from moh.retro.evidence.commands import (
    LAUNCHERS,
    TASK_RUNNERS,
    bare,
    fits_a_rule,
    only_looks,
    program,
    simple_commands,
)
from moh.syntax.shell import Argv

_NAME = r"""["'`]?([\w./:@+-]*\w)["'`]?"""
_UNKNOWN = [
    re.compile(pattern.replace("NAME", _NAME), re.IGNORECASE | re.MULTILINE)
    for pattern in (
        r"command not found: NAME",
        r": NAME: (?:command )?not found",
        r"sh: (?:line \d+: )?NAME: No such file or directory",
        r"(?:^|term )NAME is not recognized as",
        r"missing script: NAME",
        r"(?:command|script|task) NAME not found",
        r"(?:script not found|couldn't find a script named|failed to spawn:) NAME",
        r"no rule to make target NAME\. +stop",
        r"does not contain recipes? NAME",
        r"(?:unknown|no such) (?:sub)?command:? NAME",
        r"python[\d.]*(?:\.exe)?: No module named NAME",
    )
]
_PROBES = word_set("--version -V --help -h version")
_INSTALLS = word_set("install add i show view")
_RUNNERS = LAUNCHERS | word_set("cargo go dotnet mix rake composer mvn mvnw gradle gradlew")
# The names of the tools and scripts that do each job.
_JOBS = {
    "test": word_set("test tests unit spec pytest unittest nosetests tox jest vitest mocha rspec nextest"),
    "lint": word_set("lint eslint oxlint flake8 pylint ruff clippy rubocop golangci-lint"),
    "format": word_set("format fmt prettier black gofmt rustfmt"),
    "typecheck": word_set("typecheck type-check check-types tsc mypy pyright"),
    "build": word_set("build compile"),
    "serve": word_set("start dev serve"),
}


class UnknownCommand(NamedTuple):
    words: Argv
    at: int
    """Which of the words is unknown."""

    @property
    def name(self) -> str:
        """The words up to the unknown one.

        A package manager is named with its script, as another may need `run` before it.
        """
        words, at = self
        if at == 0 and words[0] in TASK_RUNNERS:
            at = len(words) - len(_task(words))
        return " ".join(words[: at + 1])

    def is_run_by(self, worked: Argv) -> bool:
        """Whether it works now, having been installed or added in the meantime."""
        return worked[: self.at + 1] == self.words[: self.at + 1]


def may_have_failed(event: Event) -> bool:
    """Whether a call failed unexpectedly, or has a pipe or a list that would hide it if it had."""
    expects_failure = " || " in event.text
    return not expects_failure and (event.failed or "|" in event.text or ";" in event.text)


def unknown_in(event: Event) -> UnknownCommand | None:
    """The command that the output calls unknown. It must be the agent's own, not one that a script ran."""
    if not may_have_failed(event):
        return None
    names = {name for pattern in _UNKNOWN for name in pattern.findall(event.output[-2000:])}
    for command in map(bare, simple_commands(event.text) if names else ()):
        at = next((n for n, word in enumerate(command[:4]) if word in names), None)
        if at is not None and not _PROBES.intersection(command) and not (at and only_looks(command)):
            return UnknownCommand(command, at)
    return None


def right_command(miss: UnknownCommand, worked: Argv) -> str:
    """The part of a command that worked which does the unknown one's job. Empty if it does another."""
    if _PROBES.intersection(worked):
        return ""
    guesses = (guess(miss, worked) for guess in (_other_task, _launched, _other_program, _same_job))
    return next((right for right in guesses if right and fits_a_rule(right)), "")


def _other_task(miss: UnknownCommand, worked: Argv) -> str | None:
    """Guess that the right command is a like task, or the same task of another runner.

    `pnpm lint`, then `npm run lint`; `npm run tests`, then `npm run test:unit`.
    """
    if miss.words[0] not in TASK_RUNNERS or worked[0] not in TASK_RUNNERS:
        return None
    wanted, ran = _task(miss.words)[:1], _task(worked)[:1]
    if wanted and ran and (wanted == ran or (miss.at > 0 and _alike(wanted[0], ran[0]))):
        return " ".join(worked[: len(worked) - len(_task(worked)) + 1])
    return None


def _launched(miss: UnknownCommand, worked: Argv) -> str | None:
    """Guess that the right command is the same program behind a launcher.

    `pytest -q`, then `uv run pytest -q` or `.venv/bin/pytest -q`.
    """
    name = program(miss.words[miss.at :])
    if program(worked) == name and worked[1:2] == miss.words[miss.at + 1 :][:1]:
        return worked[0]
    if program(worked) not in LAUNCHERS:
        return None
    launched = takewhile(lambda word: word not in _INSTALLS, worked[1:10])
    for n, word in reversed(list(enumerate(launched, 1))):
        if word == name and miss.words[: miss.at] != worked[:n]:
            return " ".join(worked[: n + 1])
        if word.startswith(f"{name} "):
            return f"{' '.join(worked[:n])} '{name} …'"
    return None


def _other_program(miss: UnknownCommand, worked: Argv) -> str | None:
    """Guess that the right command is a program with a like name.

    `python x.py`, then `python3 x.py`; `docker-compose up`, then `docker compose up`.
    """
    wrong, arguments = miss.words[: miss.at + 1], miss.words[miss.at + 1 :]
    if miss.at == 0 and re.fullmatch(rf"{re.escape(wrong[0])}[\d.]+", worked[0]):
        return worked[0]
    head = worked[: len(worked) - len(arguments)]
    if not arguments or not head or len(head) > 3 or worked[len(head) :] != arguments:
        return None
    is_alike = _alike(program(wrong[-1:]), " ".join(head[miss.at :]).rpartition("/")[2])
    # `podman ps -a`, then `docker ps -a`. A shared path would not show that the job is the same.
    same_subcommand = miss.at == 0 and len(head) == 1 and arguments[0].isalpha() and len(arguments) > 1
    return " ".join(head) if is_alike or (same_subcommand and not only_looks(worked)) else None


def _same_job(miss: UnknownCommand, worked: Argv) -> str | None:
    """Guess that the right command is another tool for the same job.

    `eslint .`, then `npm run lint`; `npm run typecheck`, then `npx tsc --noEmit`.
    """
    name = miss.name.rpartition(" ")[2]
    wanted = "test" if name == "check" else _job(name)
    if not wanted or only_looks(worked) or _INSTALLS.intersection(worked[1:4]):
        return None
    # A subcommand says more than its tool: `ruff format` does not lint.
    jobs = [(n, job) for n, word in enumerate(worked[:4]) if (job := _job(word))]
    if not jobs or jobs[-1][1] != wanted or (jobs[0][0] > 0 and program(worked) not in _RUNNERS):
        return None
    at = jobs[0][0] if jobs[0][1] == wanted else jobs[-1][0]
    decisive = takewhile(lambda word: word in ("run", "check", "--noEmit"), worked[at + 1 :])
    return " ".join([*worked[: at + 1], *decisive])


def _job(name: str) -> str | None:
    """Give the job that a tool or script does.

    `test:unit` tests, and `lint:tests` lints.
    """
    stem = name.removeprefix("./").rpartition("bin/")[2].partition(":")[0]
    return next((job for job, names in _JOBS.items() if stem in names), None)


def _task(command: Argv) -> Argv:
    return command[2:] if command[1:2] == ("run",) else command[1:]


def _alike(one: str, other: str) -> bool:
    same_start = re.split(r"[:_-]", one)[0].rstrip("s") == re.split(r"[:_-]", other)[0].rstrip("s")
    return same_start or SequenceMatcher(None, one, other).ratio() >= 0.7
