"""`search`, `recall` and `remember` as agents call them, piped and with no option, without loading Typer."""

import sys

from moh.api import Memory
from moh.base.console import read_argument
from moh.base.errors import Refused
from moh.output.formats.plain import plain
from moh.output.views.memory import NO_MATCH, hit_rows, saved_rows


def run_quick(command: str, words: list[str]) -> int:
    if "--history" in words:
        query = " ".join(word for word in words if word not in ("--history", "--json"))
        return _search_history(query, as_json="--json" in words)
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


def _search_history(query: str, *, as_json: bool) -> int:
    from moh.output.formats.json import print_json
    from moh.output.views.history import NO_PASSAGE, passage_rows

    hits = Memory().search_history(query)
    if as_json:
        print_json({"hits": [hit.to_json() for hit in hits]})
    elif hits:
        sys.stdout.write(plain(passage_rows(hits, query)))
    else:
        raise Refused(NO_PASSAGE)
    return 0 if hits else 1
