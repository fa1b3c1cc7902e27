"""`search`, `recall` and `remember` as agents call them, piped and with no option, without loading Typer."""

import sys

from moh.api import Memory
from moh.base.console import read_argument
from moh.base.errors import Refused
from moh.output.formats.plain import plain
from moh.output.views.memory import NO_MATCH, hit_rows, saved_rows


def run_quick(command: str, words: list[str]) -> int:
    text = " ".join(word for word in words if word not in ("--history", "--json"))
    if "--history" in words:
        return _search_history(text, as_json="--json" in words)
    if "--json" in words:
        return _print_hits([hit.to_json() for hit in Memory().search(text)])
    if command == "remember":
        sys.stdout.write(plain(saved_rows(Memory().remember(read_argument(text)))))
    elif command == "recall":
        sys.stdout.write(plain(Memory().recall(text).text.splitlines()))
    elif hits := Memory().search(text):
        sys.stdout.write(plain(hit_rows(hits)))
    else:
        raise Refused(NO_MATCH)
    return 0


def _search_history(query: str, *, as_json: bool) -> int:
    from moh.output.views.history import NO_PASSAGE, passage_rows

    hits = Memory().search_history(query)
    if as_json:
        return _print_hits([hit.to_json() for hit in hits])
    if not hits:
        raise Refused(NO_PASSAGE)
    sys.stdout.write(plain(passage_rows(hits, query)))
    return 0


def _print_hits(hits: list[dict[str, object]]) -> int:
    from moh.output.formats.json import print_json

    print_json({"hits": hits})
    return 0 if hits else 1
