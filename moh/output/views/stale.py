"""Stale facts and instructions, each with what is gone."""

from collections.abc import Iterator, Mapping, Sequence

from moh.memory.fact import Fact
from moh.output.formats.plain import HANG, Row
from moh.staleness.gone import StaleReference


def stale_rows(found: Mapping[Fact, Sequence[StaleReference]]) -> Iterator[Row]:
    if not found:
        yield [("Nothing is stale.", "green")]
    for fact, gone in found.items():
        yield [(fact.id, "yellow"), "  ", HANG, fact.text, (f"  {fact.location}", "dim")]
        yield from (f"  {one.reason}" for one in gone)
        if fact.type != "instruction" and any(one.new_name or one.new_value for one in gone):
            yield ["  ", (f"moh edit {fact.id} --renamed", "cyan")]
