"""`search`, `recall` and `remember` as agents call them, piped and with no option, without loading Typer."""

import sys

from moh.api import Memory
from moh.base.console import read_argument
from moh.base.errors import Refused
from moh.output.formats.plain import plain
from moh.output.views.memory import NO_MATCH, hit_rows, saved_rows


def run_quick(command: str, words: list[str]) -> int:
    text = " ".join(words)
    if command == "remember":
        sys.stdout.write(plain(saved_rows(Memory().remember(read_argument(text)))))
    elif command == "recall":
        sys.stdout.write(plain(Memory().recall(text).text.splitlines()))
    elif hits := Memory().search(text):
        sys.stdout.write(plain(hit_rows(hits)))
    else:
        raise Refused(NO_MATCH)
    return 0
