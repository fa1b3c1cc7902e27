"""The files that a shell command plainly writes, and the text that it plainly puts there."""

import os
from collections.abc import Iterator, Sequence

from moh.clients.tool_use import FileEdit, file_use
from moh.syntax.command_line import CommandRun

_REMOVERS = ("rm", "unlink", "rmdir", "shred", "Remove-Item")
_SWITCHES = "Enprsuzlw07"
"""The flags without a value that `sed` or `perl` may have before the `i` or `e` of `-pi` or `-ne`."""
_MOST_EXPANDED = 1000


def writes_of(command: CommandRun) -> Iterator[FileEdit]:
    """Each write of one command. A program that only happens to write, as a generator does, has none."""
    for name in command.outputs:
        yield from _edits(command, [name], command.printed, is_whole=not command.appends)
    program, words = command.program, command.words[1:]
    if program == "git":
        yield from _git_writes(command)
    elif program in (*_REMOVERS, "touch", "truncate"):
        yield from _edits(command, command.operands)
    elif program == "tee":
        is_whole = "-a" not in words and "--append" not in words
        yield from _edits(command, command.operands, command.stdin, is_whole=is_whole)
    elif program in ("mv", "cp", "ln"):
        yield from _transfers(command)
    elif program in ("sed", "gsed", "perl"):
        yield from _in_place(command)
    elif program == "dd":
        yield from _edits(command, [word[3:] for word in words if word.startswith("of=")])
    elif program == "patch":
        yield from _patched(command)
    elif program == "apply_patch":
        yield from file_use(program, {"patch": command.stdin or "".join(words)}, command.folder).edits
    elif program == "find" and "-delete" in words:
        yield from _edits(command, command.found)


def _edits(
    command: CommandRun, names: Sequence[str], new: str = "", old: str = "", *, is_whole: bool = False
) -> Iterator[FileEdit]:
    for name in names:
        for path in _paths(command, name):
            yield FileEdit(path, new, old, is_whole)


def _paths(command: CommandRun, name: str) -> list[str]:
    """The files that a word stands for. One that starts with an unknown variable could be anywhere."""
    if not name or name.startswith("$"):
        return []
    name = os.path.expanduser(name)
    names = [name]
    if any(mark in name for mark in "*?[") and os.path.isdir(command.folder):
        from glob import iglob
        from itertools import islice

        names += islice(iglob(name, root_dir=command.folder), _MOST_EXPANDED)
    return [os.path.normpath(os.path.join(command.folder, name)) for name in names]


def _git_writes(command: CommandRun) -> Iterator[FileEdit]:
    words, folder = command.words[1:], command.folder
    while len(words) > 1 and words[0] in ("-C", "-c"):
        folder = os.path.join(folder, words[1]) if words[0] == "-C" else folder
        words = words[2:]
    inner = CommandRun(words, folder, stdin=command.stdin)
    if not {"--cached", "--check", "--dry-run", "-n"}.isdisjoint(words):
        return
    if inner.program in ("rm", "mv"):
        yield from writes_of(inner)
    elif inner.program == "apply":
        yield from _patched(inner)


def _transfers(command: CommandRun) -> Iterator[FileEdit]:
    """What `mv`, `cp` and `ln` make, and what `mv` takes away."""
    sources = command.operands
    if len(sources) < 2:
        return
    is_first = command.words[1] in ("-t", "--target-directory")
    target = sources.pop(0 if is_first else -1)
    if command.program == "mv":
        yield from _edits(command, sources)
    if target.endswith("/") or os.path.isdir(os.path.join(command.folder, target)):
        yield from _edits(
            command, [os.path.join(target, os.path.basename(name.rstrip("/"))) for name in sources]
        )
    else:
        yield from _edits(command, [target])


def _in_place(command: CommandRun) -> Iterator[FileEdit]:
    """The files of `sed -i` or `perl -i`, with the text that its scripts put in."""
    scripts: list[str] = []
    operands: list[str] = []
    is_in_place = False
    words = iter(command.words[1:])
    for word in words:
        if not word.startswith("-"):
            operands += [word] if word else []  # BSD's sed takes an empty suffix after -i.
            continue
        after_switches = word[1:].lstrip(_SWITCHES)
        is_in_place |= word.startswith("--in-place") or after_switches.startswith("i")
        if word in ("--expression", "-f", "--file") or after_switches in ("e", "ie"):
            scripts.append(next(words, ""))
    if not scripts:
        scripts, operands = operands[:1], operands[1:]
    for script in scripts if is_in_place else ():
        yield from _edits(command, operands, *_new_and_old(script))


def _new_and_old(script: str) -> tuple[str, str]:
    """What a sed script of one `s`, `a`, `i` or `c` command puts in, and what it takes out."""
    action = script.lstrip("0123456789,$ ")
    if action.startswith("/"):
        action = action[1:].partition("/")[2].lstrip()
    if action.startswith(("a", "i", "c")):
        return action[1:].lstrip("\\"), ""
    if not action.startswith("s") or len(action) < 2:
        return "", ""
    old, new, *_ = (*action[2:].replace(f"\\{action[1]}", "\0").split(action[1]), "")
    new, old = (part.replace("\\n", "\n").replace("\\", "").replace("\0", action[1]) for part in (new, old))
    return new, old


def _patched(command: CommandRun) -> Iterator[FileEdit]:
    """The files of a unified diff that is given as the command's input."""
    for section in f"\n{command.stdin}".split("\n--- ")[1:]:
        before, after, *lines = (*section.split("\n"), "")
        if not after.startswith("+++ "):
            continue
        names = {
            name.partition("\t")[0].removeprefix(side) for name, side in ((before, "a/"), (after[4:], "b/"))
        }
        new, old = ("\n".join(line[1:] for line in lines if line.startswith(mark)) for mark in "+-")
        yield from _edits(command, sorted(names - {"/dev/null"}), new, old)
