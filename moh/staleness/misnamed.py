"""The symbols that an instruction file takes to be the project's own, and that the code has not got.

Most names that the code lacks are a library's or another tool's. The company that they keep tells.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cache

from moh.staleness.gone import StaleReference
from moh.staleness.named import Judged, Named
from moh.staleness.readings import Assertion
from moh.staleness.sources import is_source
from moh.staleness.wording import (
    is_of_an_example,
    is_of_another_project,
    is_placeholder,
    is_to_be_made,
    words_of,
)

TextsWith = Callable[[str], Iterable[str]]

_MOST = 2 / 3
_SEVERAL = 3
_SPAN = r"`[^`]+`"
_RUN = re.compile(rf"{_SPAN}(?:\s*(?:[,/]|,? (?:or|and))\s*{_SPAN})*")
_BULLET = re.compile(r"(?:[-*+|]|\d+[.)]) +\**")
_PLAIN_NAME = re.compile(r"(?:[A-Z]\w*(?:\.|::|#))*[A-Za-z]\w*(?:\([^`]*\))?")


def misnamed(
    named: Sequence[Named], absent: Collection[Named], texts_with: TextsWith, paths: Iterable[str]
) -> Iterator[Judged]:
    """The absent symbols that are listed among the project's own, or named like one of its classes."""
    lists: dict[Named, list[list[Named]]] = defaultdict(list)
    for listed in _lists(named):
        for one in listed:
            lists[one].append(listed)
    classes = cache(lambda: _classes(paths))
    for one, around in lists.items():
        if one not in absent or not _is_stated(one):
            continue
        name = one.reference.name
        peers = ({peer.reference.name for peer in listed} - {name} for listed in around)
        if any(_vouch_for(name, some, texts_with) for some in peers) or _has_a_twin(name, classes):
            yield Judged(one, StaleReference(*one.reference, is_in_history=False))


def _lists(named: Iterable[Named]) -> Iterable[list[Named]]:
    """The symbols that stand side by side in a sentence, and those that start the items of one list."""
    lists = defaultdict(list)
    for one in named:
        statement, start = one.statement, one.citation.start
        if one.reference.kind != "symbol" or statement.form != "prose":
            continue
        run = next((run for run in _RUN.finditer(statement.text) if run.start() < start < run.end()), None)
        span = statement.text[:start].rpartition("`")[2] + statement.text[start:].partition("`")[0]
        if run and _PLAIN_NAME.fullmatch(span) and "(" not in statement.text[:start].rpartition("`")[2]:
            lists[statement.file, f"{statement.line}:{run.start()}"].append(one)
            if _BULLET.fullmatch(statement.text, 0, run.start()):
                lists[statement.file, statement.context].append(one)
    return lists.values()


def _is_stated(one: Named) -> bool:
    """Whether a name is said to exist, and is spelt as no ordinary word is."""
    words = words_of(one.reference.name)
    if len(words) < 2 or words[-1] == "case" or is_placeholder("_".join(words)):
        return False
    context, text = one.statement.context, one.statement.text
    said, lead_up = f"{context}\n{text}", re.sub(_SPAN, "", text[: one.citation.start])
    is_unmade = is_to_be_made(lead_up) or (_BULLET.fullmatch(lead_up.rstrip("`")) and is_to_be_made(context))
    return not (is_unmade or is_of_an_example(re.sub(_SPAN, "", said)) or is_of_another_project(said))


def _vouch_for(name: str, peers: set[str], texts_with: TextsWith) -> bool:
    """Whether most peers are the project's own, and are several or start or end as the name does."""
    symbols = (Assertion("symbol", peer) for peer in peers)
    ours = [peer for peer in symbols if any(map(peer.is_defined_in, texts_with(peer.name)))]
    if len(ours) < _MOST * len(peers):
        return False
    words = words_of(name)
    kin = (peer for peer in ours if (its := words_of(peer.name))[:1] == words[:1] or its[-1:] == words[-1:])
    return len(ours) >= _SEVERAL or any(any(map(peer.is_declared_in, texts_with(peer.name))) for peer in kin)


def _classes(paths: Iterable[str]) -> dict[str, list[set[str]]]:
    """By a role such as `job`, the other words in the names of the files that have it."""
    by_role = defaultdict(list)
    for path in filter(is_source, paths):
        folder, _, name = path.rpartition("/")
        *others, role = words_of(name.partition(".")[0]) or [""]
        if others and f"/{role}s/" in f"/{folder.lower()}/":
            by_role[role].append(set(others))
    return by_role


def _has_a_twin(name: str, classes: Callable[[], dict[str, list[set[str]]]]) -> bool:
    """Whether a class's name is nearly a file's, as `SyncCartsJob` is that of `jobs/sync_job.rb`."""
    *others, role = words_of(name)
    is_a_class = name[0].isupper() and "_" not in name
    return is_a_class and any(not words.isdisjoint(others) for words in classes().get(role, ()))
