"""The heading or lead-in that is put before a fact as it is served."""

from moh.base.text import shorten
from moh.memory.fact import INSTRUCTION, TYPES, USUAL_TOPICS, Fact
from moh.memory.identity import match_key

NEW_LINE = " ↵ "
"""Stands between the lines of a block of code, as a fact is one line."""

_BLAND_TITLES = ("notes", "memory", "context", "conventions", "rules", "guidelines")
_FILE_TITLES = (".md", "guide", "guidance", "instructions", "agents", "standards")
_LONGEST_HEADING = 60
_LONGEST_LINE = 600


def context_label(fact: Fact) -> str:
    """The heading, lead-in or parent bullet without which a line written by hand may make no sense."""
    above, _, nearest = fact.context.rpartition(" > ")
    if fact.date:
        return ""
    if nearest.rstrip("*_").endswith((":", "：")) and fact.origin != INSTRUCTION:
        return nearest.replace("**", "").rstrip(":：")
    says_nothing = fact.topic in USUAL_TOPICS or nearest.lower().endswith(_BLAND_TITLES)
    if fact.origin == INSTRUCTION:
        is_title = not above and (says_nothing or nearest.lower().endswith(_FILE_TITLES))
        return "" if is_title or fact.text.startswith(nearest.rstrip(".:")) else _heading(fact)
    is_title = not above and (fact.origin != "topic" or says_nothing)
    is_section_of_index = fact.origin == "index" and nearest.lower() in TYPES
    return "" if is_title or is_section_of_index else _heading(fact)


def recalled_line(fact: Fact, stale: str | None = None) -> str:
    """A fact as an agent reads it."""
    label = context_label(fact)
    text = shorten(f"{label}: {fact.text}" if label else fact.text, _LONGEST_LINE)
    scope = f" (for {', '.join(fact.paths)})" if fact.paths else ""
    return f"- {text}{scope}{stale_mark(stale)}"


def stale_mark(reason: str | None) -> str:
    """What follows a stale fact as it is served."""
    return f" [stale: {reason}]" if reason else ""


def wordings(fact: Fact) -> set[str]:
    """Keys that an instruction shares with its imported copy, which may have the heading before it."""
    if fact.origin != INSTRUCTION:
        return {match_key(fact.text)}
    return {match_key(fact.text), match_key(f"{_heading(fact)}: {fact.text}")}


def _heading(fact: Fact) -> str:
    return shorten(fact.context.rpartition(" > ")[2].replace("**", "").rstrip(":："), _LONGEST_HEADING)
