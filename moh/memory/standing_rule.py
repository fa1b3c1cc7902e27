"""Which facts tell an agent how to behave, whatever the task."""

import re

from moh.memory.fact import PERSONAL_TYPES, Fact

_OPENINGS = ("use ", "prefer ", "avoid ", "keep ", "only ", "no ", "usa ", "non ", "evita ")
_WORDS = {"always", "never", "must", "don't", "don’t", "forbidden", "banned", "sempre", "mai", "vietato"}
_PHRASES = ("do not ", "instead of ", "必须", "禁止", "不要", "一律", "始终", "永远")
_WORD = r"[a-z'’]+"


def is_standing_rule(fact: Fact) -> bool:
    text = fact.text.lower()
    return (
        fact.type in PERSONAL_TYPES
        or text.lstrip("*_").startswith(_OPENINGS)
        or (any(map(text.__contains__, _WORDS)) and not _WORDS.isdisjoint(re.findall(_WORD, text)))
        or any(map(text.__contains__, _PHRASES))
    )
