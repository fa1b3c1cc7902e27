"""The flags and commands that change files, which a hook must not use."""

import re
from collections.abc import Collection, Iterator, Sequence

from moh.syntax.shell import Argv

_WRITING_FLAG = re.compile(
    r"--(?:fix(?:-only|-suggestions|-dangerously|-type)?|unsafe(?:-fixes)?|apply(?:-unsafe)?|write|in-place"
    r"|(?:safe-)?auto-?correct(?:-all)?|allow-dirty|allow-staged|updateSnapshot|snapshot-update)"
)
_TAKES_A_VALUE = ("--fix-type",)
_WRITERS = ("go mod tidy", "go fix", "cargo fix", "sort-package-json", "pyupgrade", "autoflake", "phpcbf")
_ONLY_LOOKS = frozenset(("--check", "--diff", "-diff", "--dry-run"))


def is_writing_flag(word: str) -> bool:
    return bool(_WRITING_FLAG.fullmatch(word.partition("=")[0]))


def changes_files(argv: Argv) -> bool:
    """Whether a command that is no check itself changes files, or tells what it starts to."""
    is_writer = f"{' '.join(argv[:3])} ".startswith(tuple(f"{writer} " for writer in _WRITERS))
    return (is_writer and _ONLY_LOOKS.isdisjoint(argv)) or any(map(is_writing_flag, argv[1:]))


def without_writing(words: Sequence[str], own_flags: Collection[str]) -> Iterator[str]:
    """A command's words, less the flags that make any tool write and those that make this one."""
    for before, word in zip(["", *words], words, strict=False):
        if not (is_writing_flag(word) or word in own_flags or before in _TAKES_A_VALUE):
            yield word


def unclustered(args: Sequence[str], flags: Collection[str]) -> list[str]:
    """Split `-lw` into `-l` and `-w`, where one of its letters is among `flags`."""
    words = []
    for arg in args:
        letters = [f"-{letter}" for letter in arg[1:]] if re.fullmatch(r"-[A-Za-z]{2,3}", arg) else []
        words += letters if any(letter in flags for letter in letters) else [arg]
    return words
