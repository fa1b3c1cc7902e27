"""Search hits as a person reads them in a terminal: the fact first, and its place beneath it."""

from collections.abc import Callable, Iterator, Sequence

from moh.base.text import counted
from moh.memory.fact import Fact
from moh.memory.hits import Hit
from moh.output.formats.plain import Row, Span
from moh.output.views.memory import fact_row, place_row, whole_file_rows

Highlighter = Callable[[str], Sequence[tuple[int, int]]]

_MOST_GUESSES = 3
_UNDER_THE_TEXT = " " * 9


def found_hit_rows(hits: Sequence[Hit], highlighter: Highlighter, *, weak: bool) -> Iterator[Row]:
    """Lay out the good hits, or failing those the nearest few. `weak` asks for every hit."""
    good = [hit for hit in hits if not hit.weak]
    shown = hits if weak else good or hits[:_MOST_GUESSES]
    if not good:
        yield [("Nothing matches well. The nearest:\n", "bold")]
    for number, hit in enumerate(shown):
        if number:
            yield ""
        yield fact_row(_without_evident_scope(hit.fact), "", marked(hit.text, highlighter(hit.text)))
        yield [_UNDER_THE_TEXT, *place_row(hit)]
    footer = list(whole_file_rows(shown[0].fact))
    if left_out := len(hits) - len(shown):
        footer.append([(f"--weak shows {counted(left_out, 'weaker match', 'weaker matches')}.", "dim")])
    yield from ["", *footer] if footer else []


def _without_evident_scope(fact: Fact) -> Fact:
    """An instruction holds in its file's folder, which its place says already."""
    folder = fact.file.rpartition("/")[0]
    return fact._replace(note=fact.note._replace(paths=())) if fact.paths == (f"{folder}/**",) else fact


def marked(text: str, spans: Sequence[tuple[int, int]]) -> list[Span]:
    pieces: list[Span] = []
    at = 0
    for start, end in spans:
        pieces += [text[at:start], (text[start:end], "bold red")]
        at = end
    return [*pieces, text[at:]]
