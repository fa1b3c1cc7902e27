"""Whether two texts probably disagree, where `relate` is not sure enough to retire one."""

from moh.language.relate import relate


def may_disagree(one: str, other: str) -> bool:
    return relate(one, other) == "conflict"
