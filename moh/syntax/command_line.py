"""The commands that a shell would run for a command line, and where. What is only mentioned is not one."""

import os
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from moh.syntax.shell_tokens import ShellToken, shell_tokens

_KEYWORDS = ("!", "{", "}", "if", "then", "elif", "else", "fi", "while", "until", "do", "done")
_CHANGES_FOLDER = ("cd", "pushd", "Set-Location")
_SHELLS = ("sh", "bash", "zsh", "dash", "ksh", "fish", "pwsh", "powershell")
# Each wrapper, with its options that take a value.
_WRAPPERS = {
    "sudo": "-u -g -h -p -C -D -R -T -U",
    "doas": "-u",
    "env": "-u -C",
    "timeout": "-k -s",
    "time": "-f -o",
    "nice": "-n",
    "nohup": "",
    "exec": "-a",
    "xargs": "-a -d -E -I -L -n -P -s",
    "npx": "-p --package",
    "bunx": "-p --package",
    "uvx": "-p --python --from --with",
    "uv run": "-p --python --with --extra --group --package --project --directory --env-file",
    "poetry run": "",
    "pdm run": "",
    "pipenv run": "",
    "bundle exec": "",
    "pnpm exec": "",
}
_LONGEST_SCRIPT = 200_000
_DEEPEST = 8


class CommandRun(NamedTuple):
    """One simple command."""

    words: tuple[str, ...]
    """From the program on, without quotes."""
    folder: str
    inputs: tuple[str, ...] = ()
    """The files after `<`, as written."""
    outputs: tuple[str, ...] = ()
    """The files after `>` and the like."""

    @property
    def program(self) -> str:
        """The program's name, without its folder."""
        path = self.words[0] if self.words else ""
        return path.replace("\\", "/").rpartition("/")[2].removesuffix(".exe")

    @property
    def operands(self) -> list[str]:
        """The words after the program that are not flags."""
        return [word for word in self.words[1:] if not word.startswith("-")]


def commands_run(script: str, folder: str = "") -> list[CommandRun]:
    """Each command of a script that starts in `folder`. One in a wrapper comes with it, and then without."""
    return list(_commands(shell_tokens(script[:_LONGEST_SCRIPT]), folder, 0))


def _commands(tokens: Sequence[ShellToken], folder: str, depth: int) -> Iterator[CommandRun]:
    outer_folders: list[tuple[str, str]] = []
    previous = folder
    pending: list[ShellToken] = []
    for token in (*tokens, ShellToken("separator", "\n")):
        for inner in token.inner:
            yield from _commands(inner, folder, depth)
        if token.kind != "separator":
            pending.append(token)
            continue
        command, pending = _command(pending, folder), []
        if command.words or command.outputs:
            yield from _layers(command, depth)
        if command.program == "popd" or command.words == ("cd", "-"):
            previous, folder = folder, previous
        elif command.program in _CHANGES_FOLDER:
            target = os.path.expanduser(next(iter(command.operands), "~"))
            previous, folder = folder, os.path.normpath(os.path.join(folder, target))
        if token.text == "(":
            outer_folders.append((previous, folder))
        elif token.text == ")" and outer_folders:
            previous, folder = outer_folders.pop()


def _command(tokens: Sequence[ShellToken], folder: str) -> CommandRun:
    words: list[str] = []
    inputs: list[str] = []
    outputs: list[str] = []
    redirection = ""
    for kind, text, _ in tokens:
        if kind == "word" and not redirection:
            if words or not (text in _KEYWORDS or _is_assignment(text)):
                words.append(text)
        elif redirection == "<":
            inputs.append(text)
        elif ">" in redirection and redirection != ">&":
            outputs.append(text)
        redirection = text if kind == "redirection" else ""
    return CommandRun(tuple(words), folder, tuple(inputs), tuple(outputs))


def _layers(command: CommandRun, depth: int) -> Iterator[CommandRun]:
    """A command, and those that it runs in turn."""
    yield command
    if depth == _DEEPEST:
        return
    if script := _script_of(command):
        yield from _commands(shell_tokens(script), command.folder, depth + 1)
    elif words := _wrapped(command):
        yield from _layers(CommandRun(words, command.folder), depth + 1)


def _script_of(command: CommandRun) -> str:
    """The script of an `eval` or a `bash -c`."""
    if command.program == "eval":
        return " ".join(command.words[1:])
    if command.program in _SHELLS:
        for flag, script in zip(command.words[1:], command.words[2:], strict=False):
            if flag == "-Command" or (flag.startswith("-") and flag[1:].isalpha() and "c" in flag):
                return script
    return ""


def _wrapped(command: CommandRun) -> tuple[str, ...]:
    """The words of the command that this one only launches."""
    name, rest = command.program, command.words[1:]
    if name.rstrip("0123456789.") in ("python", "py"):
        return rest[1:] if rest[:1] == ("-m",) else ()
    if rest and name not in _WRAPPERS:
        name, rest = f"{name} {rest[0]}", rest[1:]
    if name not in _WRAPPERS:
        return ()
    at = 0
    while at < len(rest) and (rest[at].startswith("-") or _is_assignment(rest[at])):
        at += 2 if rest[at] in _WRAPPERS[name].split() else 1
    return rest[at + 1 :] if name == "timeout" else rest[at:]  # Its first operand is the time.


def _is_assignment(word: str) -> bool:
    name, equals, _ = word.partition("=")
    return bool(equals) and name.isidentifier()
