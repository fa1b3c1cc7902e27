"""No manager: a shell script in git's hooks folder."""

import re
from itertools import takewhile
from pathlib import Path

from moh.base.templates import template
from moh.base.text import split_lines
from moh.setup.managers.location import HookLocation
from moh.syntax.marked_block import HASH_BLOCK

NAME = "shell"
ACTIVATE = "moh init"
NEW_SCRIPT = "#!/bin/sh\n# Made by `moh init`.\n"
# husky 5 to 8 run the script anew from their line. Version 4's, which has no `_/`, never returns.
_PREAMBLE = re.compile(r"#|\. .*/_/husky\.sh")


def config(site: HookLocation) -> Path | None:
    return site.hook if site.owns(site.hook) and is_shell(site.script or "") else None


def is_active(site: HookLocation) -> bool:
    return site.script is not None


def add(text: str, name: str) -> str:
    """Put moh's block first in the script, which may end in `exec` or `exit`.

    Each of its lines ends in a comment, so that sh does not take the CR of a CRLF file for part of a word.
    """
    preamble = takewhile(_PREAMBLE.match, split_lines(text))
    return HASH_BLOCK.put(text, template("git/shell.sh"), after=len(list(preamble)))


def remove(text: str) -> str | None:
    rest = HASH_BLOCK.remove(text)
    return None if rest.split() == NEW_SCRIPT.split() else rest


def is_shell(script: str) -> bool:
    """Whether a shell runs this script. Git hands one with no `#!` line to sh."""
    first = script.partition("\n")[0]
    return "\0" not in script and (first[:2] != "#!" or bool(re.search(r"\b(a|ba|da|k|z)?sh\b", first)))
