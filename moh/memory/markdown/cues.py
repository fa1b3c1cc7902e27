"""What the wording of a heading, a lead-in or an item says about the block that it belongs to."""

import re
from collections.abc import Sequence

from moh.language.rules import cues_in

_CHECKBOX = r"\[[^\w\]]\] |\[[xX]\] "
_CHECKLIST = r"(?i)check-?list|before\b|definition of done|verify|ensure|review"
_PASSING = (
    r"(?i)\W*(current (focus|status|work|task)|next steps?|to-?do\b(?! comment)|in progress|what.s left)"
)
_AGAINST = (
    r"(?i)\b(never|don.?t|not|avoid|bad|wrong|incorrect|forbidden|prohibited|anti-?patterns?)\b|[❌🚫✗✘⛔]"
)
_RIGHT_WAY = r"(?i)[✅✔✓]|\W*(good|correct|right|better|preferred|do|do this|(do this |use )?instead)\W*(:|$)"
_BOTH_SIDES = r"(?i)\b(do.?s|good|always|patterns) (and|&|vs\.?|/) "
_RULES = r"(?i)\b(rule|principle|guideline|convention|gotcha|pitfall|note|practice|standard|constraint)s\b"
_FILLER = (
    r"(?i)\W*(for (example|instance)|examples?|e\.g\.|in particular|specifically|like (so|this)|that is)\W*"
)
_WIKI_LINK = r"\[\[[^\[\]]*\]\]"
_IMPORT = r"(?<!\S)@\S+"
_GREETING = r"(?i)this (file|document) (provides|gives|contains) (guidance|instructions|context) (to|for) "
LOCAL_LINK = r"\[([^\[\]]*)\]\([^():]*\)"
"""A pattern for a link within the repository. The group is its label."""


def is_task(text: str, titles: Sequence[str]) -> bool:
    """Whether a block is a task in any state, or a report of progress. A checklist to follow is neither."""
    if re.match(_CHECKBOX, text):
        return not (text.startswith("[ ]") and any(re.search(_CHECKLIST, title) for title in titles))
    return any(re.match(_PASSING, title) for title in titles)


def is_pointer(text: str) -> bool:
    """Whether a block is nothing but links or imports with a label at most, or only says what its file is."""
    rest = re.sub(f"{_WIKI_LINK}|{LOCAL_LINK}|{_IMPORT}", "", text)
    if rest != text:
        return len(re.findall(r"\w+", rest)) < 2
    return not re.search(r"\w", text) or (bool(re.match(_GREETING, text)) and ". " not in text)


def turns_meaning(title: str) -> bool:
    """Whether what stands under a title would be read the wrong way round without it."""
    return bool(re.search(_AGAINST, title)) and not re.search(_BOTH_SIDES, title)


def shows_the_right_way(text: str) -> bool:
    """Whether a label or a block is the good example among bad ones."""
    return bool(re.match(_RIGHT_WAY, text))


def says_nothing(lead_in: str) -> bool:
    return bool(re.fullmatch(_FILLER, lead_in))


def names_steps(title: str) -> bool:
    return bool(re.search(r"(?i)\b(steps?|order|sequence)\b", title))


def names_rules(titles: Sequence[str], items: Sequence[str]) -> bool:
    """Whether a numbered list holds rules, which stand alone, by its titles or by half of its items."""
    if titles and names_steps(titles[-1]):
        return False
    if titles and (re.search(_RULES, titles[-1]) or turns_meaning(titles[-1])):
        return True
    return 2 * sum(bool(cues_in(item[:40])) for item in items) > len(items)
