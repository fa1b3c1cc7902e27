"""How often search puts a relevant fact among the first five hits, and how well `weak` tells them apart."""

import argparse
import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple

from workspace import STORES, Query, Store, new_repository, print_table, sample_store, scratch_home

from moh import Memory
from moh.memory.hits import Hit

LOCOMO_KINDS = {1: "multi-hop", 2: "temporal", 3: "open-domain", 4: "single-hop"}


class Outcome(NamedTuple):
    query: Query
    hits: list[Hit]

    def found(self, *, strong: bool = False) -> bool:
        return any(hit.text in self.query.answers and not (strong and hit.weak) for hit in self.hits)


def locomo_store(conversation: dict[str, Any]) -> Store:
    """The facts are the observations. One is relevant when it comes from a turn that the question cites."""

    def turns(citation: object) -> set[tuple[int, int]]:
        return {(int(session), int(turn)) for session, turn in re.findall(r"D:?(\d+):(\d+)", str(citation))}

    facts = [
        (" ".join(text.split()), turns(source))
        for session in conversation["observation"].values()
        for observations in session.values()
        for text, source in observations
    ]
    queries = []
    for asked in conversation["qa"]:
        answers = frozenset(text for text, source in facts if source & turns(asked["evidence"]))
        if answers and asked["category"] in LOCOMO_KINDS:
            queries.append(Query(asked["question"], LOCOMO_KINDS[asked["category"]], answers))
    return Store(conversation["sample_id"], [text for text, _ in facts], queries)


def outcomes(stores: Sequence[Store], home: Path, semantic: bool) -> Iterator[Outcome]:
    for store in stores:
        memory = Memory(new_repository(home / store.name, store.facts))
        yield from (Outcome(query, memory.search(query.text, 5, semantic)) for query in store.queries)


def summary(results: Sequence[Outcome]) -> list[object]:
    answerable = [result for result in results if result.query.answers]
    quiet = [all(hit.weak for hit in result.hits) for result in results if not result.query.answers]
    strong = [hit.text in result.query.answers for result in results for hit in result.hits if not hit.weak]
    return [
        len(answerable),
        f"{mean(result.found() for result in answerable):.3f}",
        f"{mean(result.found(strong=True) for result in answerable):.2f}",
        f"{mean(strong):.2f}",
        f"{sum(quiet)} of {len(quiet)}" if quiet else "",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--semantic", action="store_true", help="search with the `semantic` extra")
    parser.add_argument(
        "--locomo", type=Path, metavar="FILE", help="data/locomo10.json of snap-research/LoCoMo"
    )
    parser.add_argument("--misses", action="store_true", help="list the queries that were missed")
    args = parser.parse_args()

    sets = {name: [sample_store(name)] for name in STORES}
    if args.locomo:
        conversations = [locomo_store(conversation) for conversation in json.loads(args.locomo.read_bytes())]
        sets |= {"LoCoMo 0-4": conversations[:5], "LoCoMo 5-9": conversations[5:]}
    with scratch_home() as home:
        results = {name: list(outcomes(stores, home, args.semantic)) for name, stores in sets.items()}

    heads = [
        "Store",
        "Queries",
        "hit@5",
        "As a strong hit",
        "Strong hits relevant",
        "Unanswerable, none strong",
    ]
    print_table(heads, [[name, *summary(found)] for name, found in results.items()])
    for name in results if args.misses else ():
        for result in results[name]:
            if result.query.answers and not result.found():
                print(f"{name}, {result.query.kind}: {result.query.text}")


if __name__ == "__main__":
    main()
