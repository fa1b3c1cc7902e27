"""The files that a shell command plainly writes, and the text that it plainly puts there."""

import os
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from moh.clients.tool_use import FileEdit, file_use
from moh.syntax.command_line import CommandRun

_REMOVERS = ("rm", "unlink", "rmdir", "shred", "del", "Remove-Item")
_MOVERS = ("mv", "Move-Item")
_COPIERS = ("cp", "ln", "install", "rsync", "Copy-Item")
_POWERSHELL_WRITERS = ("Set-Content", "Add-Content", "Out-File")
_OUTPUT_FLAGS = {"sort": ("-o", "--output"), "curl": ("-o", "--output"), "wget": ("-O",), "dd": ("of",)}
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
    elif program in ("tee", "sponge"):
        is_whole = "-a" not in words and "--append" not in words
        yield from _edits(command, command.operands, command.stdin, is_whole=is_whole)
    elif program in _POWERSHELL_WRITERS:
        names = _values_of(command, "-Path", "-FilePath", "-LiteralPath") or command.operands[:1]
        text = "\n".join(word for word in command.operands if word not in names) or command.stdin
        yield from _edits(command, names, text, is_whole=program != "Add-Content" and "-Append" not in words)
    elif program in (*_MOVERS, *_COPIERS):
        yield from _transfers(command)
    elif program in ("sed", "gsed", "perl"):
        yield from _in_place(command)
    elif program == "patch":
        yield from _patched(command)
    elif program == "apply_patch":
        yield from file_use(program, {"patch": command.stdin or "".join(words)}, command.folder).edits
    else:
        yield from _edits(command, _changed_by(command))


def _changed_by(command: CommandRun) -> Sequence[str]:
    """The files that a command removes, or writes without showing with what."""
    program, words = command.program, command.words[1:]
    if program in _REMOVERS:
        return command.operands
    if program in ("touch", "truncate"):
        models = _values_of(command, "-r", "--reference")
        return [name for name in command.operands if name not in models]
    if program in ("awk", "gawk") and "inplace" in _values_of(command, "-i"):
        return command.operands[2:]
    if program == "find" and "-delete" in words:
        return command.found
    return _values_of(command, *_OUTPUT_FLAGS[program]) if program in _OUTPUT_FLAGS else ()


def _values_of(command: CommandRun, *flags: str) -> list[str]:
    """What these flags are set to, in the next word or after `=`."""
    joined = [word.partition("=")[2] for word in command.words if word.partition("=")[0] in flags]
    return [value for flag, value in pairwise(command.words) if flag in flags] + list(filter(None, joined))


def _edits(
    command: CommandRun, names: Sequence[str], new: str = "", old: str = "", *, is_whole: bool = False
) -> Iterator[FileEdit]:
    for name in names:
        for spelling in _spellings(name):
            for path in _paths(command, spelling):
                yield FileEdit(path, new, old, is_whole)


def _spellings(name: str) -> list[str]:
    """A word with each choice of its first `{a,b}`."""
    before, _, rest = name.partition("{")
    choices, closed, after = rest.partition("}")
    return [before + choice + after for choice in choices.split(",")] if closed and "," in choices else [name]


def _paths(command: CommandRun, name: str) -> list[str]:
    """The files that a word stands for. One that starts with an unknown variable could be anywhere."""
    if not name or name.startswith("$"):
        return []
    name = os.path.expanduser(name)
    names = [name]
    if any(mark in name for mark in "*?[") and os.path.isdir(command.folder):
        from glob import iglob

        names += islice(iglob(name, root_dir=command.folder), _MOST_EXPANDED)
    return [os.path.normpath(os.path.join(command.folder, name)) for name in names]


def _git_writes(command: CommandRun) -> Iterator[FileEdit]:
    words, folder = command.words[1:], command.folder
    while len(words) > 1 and words[0].startswith("-"):
        folder = os.path.join(folder, words[1]) if words[0] == "-C" else folder
        words = words[2 if words[0] in ("-C", "-c") else 1 :]
    inner = CommandRun(words, folder, stdin=command.stdin)
    if not {"--cached", "--check", "--dry-run", "-n"}.isdisjoint(words):
        return
    if inner.program in ("rm", "mv"):
        yield from writes_of(inner)
    elif inner.program == "apply":
        yield from _patched(inner)


def _transfers(command: CommandRun) -> Iterator[FileEdit]:
    """What a move or a copy makes, and what a move takes away."""
    named = [] if command.program == "rsync" else _values_of(command, "-t", "--target-directory")
    files = [name for name in command.operands if name not in named] + named[:1]
    if len(files) < 2:
        return
    *sources, target = files
    if command.program in _MOVERS:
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
        for step in script.replace("; s", ";s").replace(";s/", "\0s/").split("\0"):
            yield from _edits(command, operands, *_new_and_old(step))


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
