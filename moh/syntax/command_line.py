"""The commands that a shell would run for a command line, and where. What is only mentioned is not one."""

import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import dropwhile, islice, takewhile

from moh.base.hints import NamedTuple
from moh.base.locate import root_of
from moh.syntax.shell_tokens import ShellToken, shell_tokens
from moh.syntax.wrappers import GIT, OWN_SUBCOMMANDS, RUNNERS, RUNS_ITS_PACKAGES, WRAPPERS, Wrapper

MAX_COMMANDS = 20_000

_KEYWORDS = ("!", "{", "}", "if", "then", "elif", "else", "fi", "while", "until", "do", "done", "esac")
_CLOSERS = {"(": ")", "{": "}", "if": "fi", "case": "esac", "for": "done", "while": "done", "until": "done"}
_CHANGES_FOLDER = ("cd", "pushd", "Set-Location")
_SHELLS = ("sh", "bash", "zsh", "dash", "ash", "ksh", "fish")
# The flags after which these take the rest of the line for a script.
_SCRIPT_FLAGS = {"pwsh": ("-c", "-command"), "powershell": ("-c", "-command"), "cmd": ("/c", "/k")}
_LAUNCHERS = WRAPPERS | RUNNERS
_DEEPEST = 8
_LONGEST_VALUE = 1000


class CommandRun(NamedTuple):
    """One simple command."""

    words: tuple[str, ...]
    """From the program on, without quotes."""
    folder: str
    inputs: tuple[str, ...] = ()
    """The files after `<`, as written."""
    outputs: tuple[str, ...] = ()
    """The files after `>` and the like."""
    appends: bool = False
    stdin: str = ""
    """Its here-document, or what an `echo` or the like pipes into it.

    The end of a compound command has no words, and takes in what the commands inside it printed.
    """

    @property
    def program(self) -> str:
        """The program's name, without its folder."""
        path = self.words[0] if self.words else ""
        return path.replace("\\", "/").rpartition("/")[2].removesuffix(".exe").removesuffix(".cmd")

    @property
    def operands(self) -> list[str]:
        """The words after the program that are not flags."""
        return [word for word in self.words[1:] if not word.startswith("-")]

    @property
    def printed(self) -> str:
        """The text that it prints, where the command line itself shows that."""
        if self.program == "echo":
            words = dropwhile(lambda word: word in ("-n", "-e", "-ne", "-en"), self.words[1:])
            return " ".join(words).replace("\\n", "\n")
        if self.program == "printf":
            return "\n".join(self.words[1:]).replace("\\n", "\n")
        if self.program == "find":
            return "\n".join(self.found)
        return self.stdin if self.program in ("cat", "tee", "") else ""

    @property
    def found(self) -> list[str]:
        """For `find`, a path that stands for whatever it finds in each of its folders."""
        folders = list(takewhile(lambda word: word[:1] not in "-(!", self.words[1:]))
        return [f"{folder.rstrip('/')}/{{}}" for folder in folders or ["."]]


def commands_run(script: str, folder: str = "", *, strict: bool = False) -> list[CommandRun]:
    """Each command of a script that starts in `folder`. One in a wrapper comes with it, and then without.

    What is left open ends with the script. With `strict`, such a script has no commands.
    """
    tokens = shell_tokens(script)
    if strict and tokens and tokens[-1].kind == "fault":
        return []
    return list(islice(_commands(tokens, folder, {}, 0), MAX_COMMANDS))


class _Groups:
    """The open compound commands, such as `{ …; }` or a loop. A `>` or `|` after one takes its output."""

    def __init__(self) -> None:
        self._open: list[tuple[str, str, list[str]]] = []
        """Of each, the word that will close it, the folder where it opened, and what it has printed."""
        self._closed: CommandRun | None = None

    def meet(self, mark: str, folder: str) -> None:
        """Open or close one, if this keyword or bracket does so."""
        if mark in _CLOSERS:
            self._open.append((_CLOSERS[mark], folder, []))
        elif self._open and mark == self._open[-1][0]:
            _, start, printed = self._open.pop()
            printed += [self._closed.stdin] if self._closed else []  # As in `} fi`.
            output = "\n".join(printed) if len(self._open) < _DEEPEST else ""
            self._closed = CommandRun((), start, stdin=output)

    def placed(self, command: CommandRun, *, is_piped: bool) -> CommandRun:
        """Note what a command prints. One that ends a group gets that group's folder and output."""
        if self._closed:
            command = command._replace(folder=self._closed.folder, stdin=self._closed.stdin)
            self._closed = None
        elif not command.words:
            return command  # What is piped into a group is not its output.
        if self._open and not (is_piped or command.outputs) and (text := command.printed):
            self._open[-1][2].append(text)
        return command


def _commands(
    tokens: Sequence[ShellToken], folder: str, variables: dict[str, str], depth: int
) -> Iterator[CommandRun]:
    outer_folders: list[tuple[str, str]] = []
    groups = _Groups()
    previous, piped = folder, ""
    pending: list[ShellToken] = []
    for token in (*tokens, ShellToken("separator", "\n")):
        for inner in token.inner:
            yield from _commands(inner, folder, variables, depth)
        if token.kind != "separator":
            pending.append(token)
            continue
        for keyword in _keywords_of(pending):
            groups.meet(keyword, folder)
        variables["PWD"] = folder
        command, pending = _command(pending, folder, variables, piped), []
        command = groups.placed(command, is_piped=token.text == "|")
        if command.words or command.outputs:
            yield from _layers(command, depth)
        if command.words or command.outputs or token.text == "|":
            piped = command.printed if token.text == "|" else ""
        if command.program == "popd" or command.words == ("cd", "-"):
            previous, folder = folder, previous
        elif command.program in _CHANGES_FOLDER:
            previous, folder = folder, _entered(folder, next(iter(command.operands), "~"))
        groups.meet(token.text, folder)
        if token.text == "(":
            outer_folders.append((previous, folder))
        elif token.text == ")" and outer_folders:
            previous, folder = outer_folders.pop()


def _keywords_of(tokens: Sequence[ShellToken]) -> Iterator[str]:
    """The words at the start of a command, as far as they may open or close a compound one."""
    start = 2 if tokens and tokens[0].text == "function" else 0
    for token in tokens[start:]:
        yield token.text
        if token.text not in _KEYWORDS:
            return


def _entered(folder: str, target: str) -> str:
    """Where `cd` leads. A variable that the script does not set leads to no folder that exists."""
    if target.startswith("$") or len(folder) > _LONGEST_VALUE or "\0" in target:
        return os.path.join(os.sep, "$")
    return os.path.normpath(os.path.join(folder, os.path.expanduser(target)))


def _command(tokens: Sequence[ShellToken], folder: str, variables: dict[str, str], stdin: str) -> CommandRun:
    """Read one simple command, and note in `variables` those that it sets."""
    words: list[str] = []
    inputs: list[str] = []
    outputs: list[str] = []
    assignments: list[str] = []
    redirection, appends = "", False
    for kind, written, inner in tokens:
        text = _filled(written, variables) if "$" in written else written
        text = text.replace("$", _output_of(inner[0], folder)) if inner and text.count("$") == 1 else text
        if kind == "word" and not redirection:
            if not words and _is_assignment(text):
                assignments.append(text)
            elif words or text not in _KEYWORDS:
                words.append(text)
        elif redirection.startswith("<<"):
            stdin = written
        elif redirection == "<":
            inputs.append(text)
        elif ">" in redirection and not (redirection == ">&" and (text.isdigit() or text == "-")):
            outputs.append(text)
            appends |= ">>" in redirection
        redirection = text if kind == "redirection" else ""
    if words[:1] == ["function"]:
        words = words[3:]  # After `function NAME {` comes its first command.
    elif words[:1] == ["for"] and len(words) > 3:
        variables[words[1]] = words[3]  # The first value stands for them all.
    elif not words or words[0] == "export":
        for name, _, value in (word.partition("=") for word in (*assignments, *words[1:])):
            variables[name] = value
    return CommandRun(tuple(words), folder, tuple(inputs), tuple(outputs), appends, stdin)


def _output_of(substitution: Sequence[ShellToken], folder: str) -> str:
    """What a substitution gives, if it only names a folder or a program. Else the `$` that stands for it."""
    match [token.text for token in substitution]:
        case ["pwd"] if folder:
            return folder
        case ["git", "rev-parse", "--show-toplevel"] if folder and "\0" not in folder:
            return root_of(folder)
        case ["which", program] | ["command", "-v", program]:
            return program
    return "$"


def _filled(word: str, variables: dict[str, str]) -> str:
    """A word with the values of the variables that the script has set."""
    if not variables or "$" not in word or len(word) >= _LONGEST_VALUE:
        return word
    import re  # Few commands get here.

    def value(name: re.Match[str]) -> str:
        known = variables.get(name[1] or name[2], "")
        return known if 0 < len(known) < _LONGEST_VALUE else name[0]

    return re.sub(r"\$(?:(\w+)|\{(\w+)\})", value, word)


def _layers(command: CommandRun, depth: int) -> Iterator[CommandRun]:
    """A command, and those that it runs in turn."""
    yield command
    if depth == _DEEPEST:
        return
    if script := _script_of(command):
        yield from _commands(shell_tokens(script), command.folder, {}, depth + 1)
        return
    for inner in _launched(command):
        yield from _layers(inner, depth + 1)


def _script_of(command: CommandRun) -> str:
    """The script of an `eval` or a `bash -c`, or the one that is fed to a shell."""
    if command.program == "eval":
        return " ".join(command.words[1:])
    if command.program == "trap":
        return next(iter(command.operands), "")
    if command.program == "su":
        return "".join(_after(command.words, ("-c", "--command"))[:1])
    if command.program in _SCRIPT_FLAGS:
        return " ".join(_after(command.words, _SCRIPT_FLAGS[command.program]))
    if command.program not in _SHELLS:
        return ""
    flags, operands = _shell_arguments(command)
    if "n" in flags:
        return ""  # It only checks the syntax.
    if "c" in flags:
        return operands[0] if operands else ""
    return command.stdin if "s" in flags or not operands else ""


def _after(words: tuple[str, ...], marks: Sequence[str]) -> tuple[str, ...]:
    """The words after the first of these marks, in whatever case it is written."""
    return tuple(dropwhile(lambda word: word.lower() not in marks, words))[1:]


def _shell_arguments(shell: CommandRun) -> tuple[str, tuple[str, ...]]:
    """The letters of a shell's own flags, and the words after them."""
    letters, words = "", iter(shell.words[1:])
    for word in words:
        if not word.startswith(("-", "+")):
            return letters, (word, *words)
        if word.islower() and not word.startswith("--"):
            letters += word[1:]
            if word.endswith("o"):
                next(words, "")  # As in `-euo pipefail`.
    return letters, ()


def _launched(command: CommandRun) -> list[CommandRun]:
    """The commands that this one only starts."""
    name, rest = command.program, command.words[1:]
    inner = CommandRun((), command.folder, stdin=command.stdin)
    if name == "find":
        return [inner._replace(words=words) for words in _found_commands(command)]
    if name == "git" and (git := _unwrapped(inner._replace(words=rest), GIT)).program == "rebase":
        return [git._replace(words=("sh", "-c", script)) for script in _rebase_scripts(git.words)]
    if name.rstrip("0123456789.") in ("python", "py"):
        inner = inner._replace(words=_module_of(rest))
    elif name in _SHELLS:
        flags, operands = _shell_arguments(command)
        inner = inner._replace(words=() if "n" in flags else operands)
    elif name in _SCRIPT_FLAGS:
        inner = inner._replace(words=_after(rest, ["-file"]) or tuple(command.operands))
    elif name == "xargs":
        inner = _fed(_unwrapped(inner._replace(words=rest), _LAUNCHERS[name]))
    elif name in _LAUNCHERS:
        inner = _unwrapped(inner._replace(words=rest), _LAUNCHERS[name])
    else:
        inner = _after_subcommand(name, inner._replace(words=rest))
    return [inner] if inner.words else []


def _fed(command: CommandRun) -> CommandRun:
    """The command of an `xargs`, with the words of its input at its end, or in place of `{}`."""
    fed = command.stdin[:_LONGEST_VALUE].split()
    if not (command.words and fed):
        return command
    words = command.words if "{}" in command.words else (*command.words, "{}")
    return command._replace(words=_with_paths(words, fed))


def _with_paths(words: Iterable[str], paths: Sequence[str]) -> tuple[str, ...]:
    return tuple(part for word in words for part in (paths[:10] if word == "{}" else [word]))


def _found_commands(find: CommandRun) -> Iterator[tuple[str, ...]]:
    words, found = iter(find.words), find.found
    for word in words:
        if word in ("-exec", "-execdir", "-ok", "-okdir"):
            yield _with_paths(takewhile(lambda part: part not in (";", "+"), words), found)


def _rebase_scripts(arguments: Sequence[str]) -> Iterator[str]:
    """What `git rebase` runs after each commit: the value of every `--exec` and `-x`, as in `-ix CMD`."""
    words = iter(arguments)
    for word in words:
        letters = word[1:].lstrip("ifqvnm") if word.startswith("-") else ""
        if word == "--exec" or letters == "x":
            yield next(words, "")
        elif word.startswith("--exec="):
            yield word.removeprefix("--exec=")
        elif letters.startswith("x"):
            yield letters[1:]


def _module_of(arguments: tuple[str, ...]) -> tuple[str, ...]:
    """What follows the `-m` among Python's own flags."""
    at = 0
    while at < len(arguments) and arguments[at].startswith("-") and arguments[at] not in ("-c", "-"):
        if arguments[at].startswith("-m"):
            return tuple(filter(None, [arguments[at][2:]])) + arguments[at + 1 :]
        at += 2 if arguments[at] in ("-W", "-X") else 1
    return ()


def _after_subcommand(program: str, arguments: CommandRun) -> CommandRun:
    """What a wrapper of several words starts. Options may come between them, as in `poetry -C api run`."""
    for name, wrapper in _LAUNCHERS.items():
        if name.startswith(f"{program} "):
            subcommands = tuple(name.split()[1:])
            rest = _unwrapped(arguments, wrapper._replace(operands=0, last=""))
            if rest.words[: len(subcommands)] == subcommands:
                return _unwrapped(rest._replace(words=rest.words[len(subcommands) :]), wrapper)
    if program in RUNS_ITS_PACKAGES:
        rest = _unwrapped(arguments, RUNS_ITS_PACKAGES[program])
        if rest.program not in OWN_SUBCOMMANDS:
            return rest
    return arguments._replace(words=())


def _unwrapped(arguments: CommandRun, wrapper: Wrapper) -> CommandRun:
    """The command that follows a wrapper's own options and operands."""
    words = _after(arguments.words, wrapper.last.split()) or arguments.words
    folder, own = arguments.folder, wrapper.operands
    at = 0
    while at < len(words) and (words[at].startswith("-") or _is_assignment(words[at]) or own):
        option, equals, value = words[at].partition("=")
        own -= bool(own) and not option.startswith("-")
        at += 1
        if option in f"{wrapper.valued} {wrapper.folder}".split() and not equals:
            value, at = "".join(words[at : at + 1]), at + 1
        if option in wrapper.folder.split():
            folder = _entered(folder, value)
    if at >= len(words):
        return arguments._replace(words=())
    if " " in words[at] and at == len(words) - 1:  # As in `watch "make test"`.
        return arguments._replace(words=("sh", "-c", words[at]), folder=folder)
    program = words[at][:1] + words[at][1:].partition("@")[0]  # `npx prisma@latest` runs prisma.
    return arguments._replace(words=(program, *words[at + 1 :]), folder=folder)


def _is_assignment(word: str) -> bool:
    name, equals, _ = word.partition("=")
    return bool(equals) and name.removesuffix("+").isidentifier()
