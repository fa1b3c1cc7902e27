import sys
from functools import partial
from typing import Annotated

import typer

from moh.api import Memory
from moh.base.errors import MohError, Refused
from moh.base.progress import track
from moh.cli.options import All, Json, examples, new_app
from moh.cli.terminal import show
from moh.memory.hits import compile_pattern
from moh.output.formats.json import print_json
from moh.output.views.memory import NO_MATCH, hit_rows
from moh.output.views.search import found_hit_rows
from moh.search.highlight import highlights

app = new_app()


@app.command(
    epilog=examples(
        "moh search proxy port",
        r"moh search --regex 'port \d+' --all",
        "moh search --history flaky login test",
    )
)
def search(
    query: Annotated[
        list[str], typer.Argument(metavar="QUERY", help="Words, a question, an identifier or a path.")
    ],
    limit: Annotated[int, typer.Option("--limit", "-n", min=1, metavar="N", help="How many hits.")] = 10,
    all: All = False,
    weak: Annotated[bool, typer.Option("--weak", help="Show weak matches too, as a pipe does.")] = False,
    regex: Annotated[bool, typer.Option("--regex", help="Take the query as a regular expression.")] = False,
    semantic: Annotated[
        bool, typer.Option("--semantic", help="Match by meaning too. Needs moh's semantic extra.")
    ] = False,
    history: Annotated[bool, typer.Option("--history", help="Search the archived conversations.")] = False,
    as_json: Json = False,
) -> None:
    """Find facts, notes and instructions, best first."""
    text = " ".join(query)
    if history:
        if all or regex or semantic:
            raise MohError(
                "--history takes no --all, --regex or --semantic; `moh log --grep` finds exact text"
            )
        _search_history(text, limit, as_json)
        return
    progress = partial(track, description="Indexing by meaning")
    hits = Memory().search(text, limit, semantic, all=all, regex=regex, progress=progress)
    if as_json:
        print_json({"hits": [hit.to_json() for hit in hits]})
        raise typer.Exit(0 if hits else 1)
    if not hits:
        raise Refused(NO_MATCH)
    highlighter = partial(_pattern_spans if regex else highlights, text)
    show(found_hit_rows(hits, highlighter, weak=weak) if sys.stdout.isatty() else hit_rows(hits))


def _search_history(query: str, limit: int, as_json: bool) -> None:
    from moh.output.views.history import NO_PASSAGE, passage_rows

    hits = Memory().search_history(
        query, limit, progress=partial(track, description="Indexing conversations")
    )
    if as_json:
        print_json({"hits": [hit.to_json() for hit in hits]})
        raise typer.Exit(0 if hits else 1)
    if not hits:
        raise Refused(NO_PASSAGE)
    show(passage_rows(hits, query))


def _pattern_spans(pattern: str, text: str) -> list[tuple[int, int]]:
    return [match.span() for match in compile_pattern(pattern).finditer(text)]
