"""What an agent's shell command does, as far as its text tells."""

import re
import shlex
from functools import lru_cache
from itertools import dropwhile

from moh.language.phrases import word_set
from moh.syntax.shell import Argv, command_words

READERS = word_set("cat head tail sed nl less bat Get-Content")
SEARCHERS = word_set("rg grep egrep ag ack find fd ls tree Select-String Get-ChildItem")
TASK_RUNNERS = word_set("npm pnpm yarn bun npx bunx make just task")
LAUNCHERS = TASK_RUNNERS | word_set("""
    uv uvx poetry pdm hatch pipenv pipx conda python python3 py node deno bundle mise asdf nix nix-shell
    direnv devbox corepack docker
""")
# They take no time to speak of and, unless their output is sent to a file, change nothing.
_LOOKERS = READERS | SEARCHERS | word_set("""
    cd pwd echo printf wc sort uniq cut awk tr jq which type command test true false date stat file du df diff
    env whoami tee Select-Object Where-Object ForEach-Object Sort-Object Test-Path Get-Item Write-Output
""")  # fmt: skip
_GIT_LOOKERS = word_set("status diff log show branch grep ls-files rev-parse blame remote")
_LONGEST_IN_A_RULE = 120
_LONGEST_PARSED = 2000
_REDACTION = re.compile(r"\[redacted[^\]\n]*\]")
_HERE_DOCUMENT = re.compile(r"""<<-? *["']?(\w+)["']?([^\n]*)\n.*?(?:^\s*\1$|\Z)""", re.DOTALL | re.MULTILINE)
_ONLY_WORDS_AND_PIPES = re.compile(r"(?:[\w ./:=@,+-]|\|\|?|&&)*")


@lru_cache(maxsize=512)
def simple_commands(script: str) -> tuple[Argv, ...]:
    """Each command's words as written. What is only quoted or in a here-document is no command."""
    script = _HERE_DOCUMENT.sub(r"\2", script[: 50 * _LONGEST_PARSED])[:_LONGEST_PARSED]
    script = _REDACTION.sub("[redacted]", script)  # As one word, like the secret that it stands for.
    if _ONLY_WORDS_AND_PIPES.fullmatch(script):
        found = [tuple(command.split()) for command in re.split(r"[|&]+", script)]
    else:
        found = command_words(script)
    return tuple(filter(bare, found))


@lru_cache(maxsize=512)
def bare(command: Argv) -> Argv:
    """Give a command's words from the program on, without quotes."""
    return tuple(map(_unquoted, dropwhile(re.compile(r"\w+=|(?:sudo|time)$").match, command)))


def program(command: Argv) -> str:
    return next(iter(bare(command)), "").replace("\\", "/").rpartition("/")[2]


def only_looks(command: Argv) -> bool:
    name, arguments = program(command), bare(command)[1:]
    if name == "git":
        return bool(_GIT_LOOKERS.intersection(arguments[:3]))
    rewrites = name == "sed" and any(word.startswith("-i") for word in arguments)
    return name in _LOOKERS and not rewrites and not {"-delete", "-exec"}.intersection(arguments)


def work_in(script: str) -> list[Argv]:
    """The commands that do something, without the `cd` before them and the `| tail` after."""
    return [command for command in simple_commands(script) if not only_looks(command)]


def fits_a_rule(command: str) -> bool:
    """Whether a command is short, and free of what is one person's own: a home folder or a secret."""
    return len(command) <= _LONGEST_IN_A_RULE and not re.search(r"[`\n~]|\[redacted", command)


def writes_a_file(script: str) -> bool:
    """Whether a script writes a file other than a log, by redirection or `tee`."""
    targets = re.findall(r"(?:(?<![=-])>>?|\btee(?: -a)? )\s*([^\s&|;>]+)", script)
    return any(not re.search(r"^/(?:dev|tmp)/|\.log$", target) for target in targets)


def _unquoted(word: str) -> str:
    try:
        return " ".join(shlex.split(word)) if word[:1] in "\"'" else word
    except ValueError:
        return word
