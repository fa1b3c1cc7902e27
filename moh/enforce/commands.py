"""The `--run` matcher: whether one command is the one that a rule names."""

import os
from collections.abc import Sequence
from itertools import pairwise

from moh.syntax.command_line import CommandRun
from moh.syntax.shell_tokens import shell_tokens

# Nothing says which flags take a value, so any may, short of what these lists rule out.
_SWITCHES = (
    *("-s", "-q", "-v", "-g", "-y", "-r", "--silent", "--quiet", "--verbose", "--global", "--yes"),
    *("--force", "--debug", "--offline", "--recursive", "--json", "--dry-run", "--bare", "--paginate"),
)
_SUBCOMMANDS = ("run", "run-script", "exec", "help")
# The word after one of these is never a subcommand or a target.
_TAKES_A_PLACE = ("-C", "--cwd", "--prefix", "--dir", "--directory", "--filter", "--workspace", "--namespace")
# Nor is the word after one of these, which in other programs may be a switch, as `-f` is in `git push`.
_TAKES_A_VALUE = {
    "make": "-f --file --makefile -I --include-dir -o --old-file -W --what-if",
    "just": "-f --justfile -d --working-directory",
    "task": "-t --taskfile -d",
    "rake": "-f --rakefile",
    "ninja": "-f",
    "gradle": "-x --exclude-task -p --project-dir",
    "gradlew": "-x --exclude-task -p --project-dir",
    "mvn": "-f --file -P -pl --projects -s --settings",
    "mvnw": "-f --file -P -pl --projects -s --settings",
    "cargo": "-p --package --bin --features --manifest-path",
    "npm": "-w --tag",
    "pnpm": "-F --tag",
    "pip": "-r --requirement -c --constraint -t --target",
    "git": "--git-dir --work-tree",
    "docker": "--file --project-name --project-directory --profile --env-file --context",
    "docker compose": "-f -p",
    "docker-compose": "-f --file -p --project-name --project-directory --profile --env-file",
    "kubectl": "-n --context --cluster --kubeconfig -l --selector",
    "helm": "-n --kube-context -f --values",
    "aws": "--profile --region",
    "gcloud": "--project --configuration",
    "gh": "-R --repo",
}
_TAKES_PROSE = ("-m", "--message", "--title", "--body", "--grep")
# Programs for which `-force` is one flag and not five, and those for which `--` ends the flags.
_LONG_FLAGS = ("find", "go", "java", "javac", "terraform", "tofu", "ffmpeg", "gcc", "clang", "xcodebuild")
_PATHS_AFTER_DASHES = ("git", "rm", "mv", "cp", "grep", "rg")
_LONGEST_CLUSTER = 6


def wanted_by(run: str) -> CommandRun | None:
    """The command that a matcher names. None unless it is one plain command, from its program on."""
    tokens = shell_tokens(run)
    if not tokens or any(token.kind != "word" or token.inner for token in tokens):
        return None
    words = tuple(token.text for token in tokens)
    return None if _is_flag(words[0]) or "=" in words[0] else CommandRun(words, "")


def is_run(wanted: CommandRun, command: CommandRun) -> bool:
    """Whether a command has the wanted words in order, and the wanted flags anywhere."""
    if not _is_same_program(wanted, command):
        return False
    asked, given = wanted.words[1:], command.words[1:]
    flags = _flags_of(command)
    if not all(_has_flag(word, flags, command) for word in asked if _is_flag(word)):
        return False
    valued = _valued_flags(command)
    return _in_order(asked, given, valued) or _in_order(*_without_shared_values(asked, given), valued)


def _is_same_program(wanted: CommandRun, command: CommandRun) -> bool:
    """A folder before the program is ignored, unless the rule names a script of the project by its own."""
    if wanted.program != command.program:
        return False
    script = os.path.normpath(wanted.words[0])
    if os.path.isabs(script) or not os.path.dirname(script):
        return True
    return os.path.normpath(os.path.join(os.sep, command.folder, command.words[0])).endswith(os.sep + script)


def _is_flag(word: str) -> bool:
    return word.startswith("-") and word != "-"


def _flags_of(command: CommandRun) -> set[str]:
    """A command's flags: as written, with and without their values, and each letter of `-rf` by itself."""
    flags = set()
    words = command.words
    for before, word, after in zip(words, words[1:], (*words[2:], ""), strict=False):
        if _is_flag(word) and not (before in _TAKES_PROSE and command.program in ("git", "gh")):
            flags |= {word, word.partition("=")[0], f"{word}={after}", *_letters(word, command)}
        if word == "--" and command.program in _PATHS_AFTER_DASHES:
            break
    return flags


def _letters(flag: str, command: CommandRun) -> list[str]:
    letters = flag[1:]
    if command.program in _LONG_FLAGS or not letters.isalpha() or len(letters) > _LONGEST_CLUSTER:
        return []
    return [f"-{letter}" for letter in letters]


def _has_flag(flag: str, flags: set[str], command: CommandRun) -> bool:
    letters = _letters(flag, command)
    return flag in flags or (bool(letters) and flags.issuperset(letters))


def _valued_flags(command: CommandRun) -> set[str]:
    """The flags that surely take the next word for their value. `-sf` does where `-f` does."""
    names = (command.program, " ".join([command.program, *command.words[1:2]]))
    known = {*_TAKES_A_PLACE, *(flag for name in names for flag in _TAKES_A_VALUE.get(name, "").split())}
    for word in filter(_is_flag, command.words):
        letters = _letters(word, command)
        if letters and letters[-1] in known and known.isdisjoint(letters[:-1]):
            known.add(word)
    return known


def _in_order(asked: Sequence[str], given: Sequence[str], valued: set[str]) -> bool:
    """Whether the asked words that are no flags open `given`, with only flags and their values between."""
    pending = [(word, before in valued) for before, word in pairwise(("", *asked)) if not _is_flag(word)]
    for before, word in zip(("", *given), given, strict=False):
        if not pending:
            break
        if (word, before in valued) == pending[0]:
            del pending[0]
        elif not (_is_flag(word) or _is_setting(word) or before in valued or _may_be_value(word, before)):
            return False
    return not pending


def _is_setting(word: str) -> bool:
    """Whether a word does a flag's job without a dash, as in `make ENV=prod` and `cargo +nightly`."""
    name, equals, _ = word.partition("=")
    return word.startswith("+") or (bool(equals) and name.isidentifier())


def _may_be_value(word: str, flag: str) -> bool:
    if not _is_flag(flag) or flag == "--" or "=" in flag or flag.startswith("--no-"):
        return False
    return word not in _SUBCOMMANDS and not (flag in _SWITCHES and word.isalpha())


def _without_shared_values(asked: Sequence[str], given: Sequence[str]) -> tuple[list[str], list[str]]:
    """Both commands less the values, such as `prod` in `--env prod`, that follow the same flag in both."""
    pairs = set(pairwise(given))
    shared = {
        (flag, value)
        for flag, value in pairwise(asked)
        if _is_flag(flag) and ((flag, value) in pairs or f"{flag}={value}" in given)
    }

    def without(words: Sequence[str]) -> list[str]:
        # The `--` shows that the flag has had its value.
        return ["--" if pair in shared else pair[1] for pair in pairwise(("", *words))]

    return without(asked), without(given)
