"""Whether two corrections ask for the same thing."""

import re
from functools import lru_cache
from typing import NamedTuple

from moh.language.relate import relate
from moh.language.terms import terms
from moh.search.neighbours import shipped_table

_CLOSE = 0.62
_RARE = 3.9
"""On the Zipf scale: about eight times in a million words."""

_CODE = re.compile(
    r"`([^`]+)`|\b([a-z]+(?:[A-Z_]\w+|\.[a-z]{3,})|\w+(?=\(\))|any(?=\W*$|[,.;]| (?:types?|here|again|in)\b))"
)
# "The modal" is one thing on the screen, while "the semicolons" are a kind.
_PARTICULAR = re.compile(
    r"(?i)^(?:the|this|that)\b.*|(?<!use )\b(?:the|this|that) (?!\w+s\b)\S+|\S*[/.]\w\S*"
)
_RULED_OUT = re.compile(
    r"(?i)(?:^no(?: more)?|, (?:not|never)|instead of|rather than|(?:n['’]?t|not|never) (?:use|call))"
    r" (\w+)(?=[.,;]| (?:in|of|for|inside|on|please|directly)\b)"
)
_SYNONYMS = {"throw": "raise", "db": "database", "func": "function", "env": "environment"}
# Points of style that are narrow enough to name a rule, each with the ways in which people put it.
_TOPICS = {
    "comments": r"comments\b(?! (?:table|section|page|form|endpoint))",
    "type hints": r"type[- ](?:hint|annotation)|untyped|annotate|return types?\b",
    "commented-out code": r"commented[- ]out|dead code",
    "hidden errors": r"swallow|bare `?except|empty (?:catch|except)|(?:exception|error).*(?:ignor|silent)",
    "long functions": r"(?:function|method)s?\b.*(?:too long|short|small|\d+ lines)|(?:long|huge) function",
    "nesting": r"nest(?:ed|ing)? (?:the )?(?:if|cond)|nesting|guard clause|early[- ]return|return early",
    "debug output": r"console\.log|print(?:\(|ln| statement| call)|debug prints?|logger\b",
    "quotes": r"(?:single|double)[- ]quot",
    "indentation": r"indent|(?:two|four|2|4) spaces|tabs\b.*spaces|spaces\b.*tabs",
    "magic numbers": r"magic (?:number|value|string)|named constant",
    "import paths": r"(?:relative|absolute) (?:import|path)|path alias",
    "money": r"cents\b|floats?\b.*(?:money|price|amount)|(?:money|price|amount).*\bfloat",
    "time zones": r"utc\b|time ?zone|local time",
    "var": r"var\b",
}
_SAY_NOTHING = frozenset(
    terms("""
        use using always never stop avoid prefer instead rather please don't dont code file keep make need
        add write put here again told said try go fix one thing way wrong right plain new every worry forgot
        yet now anything everything everywhere project repo codebase should must no not want change test
        ask asked mean meant wanted other undo revert back wait continue correct read listen instructions
    """)
)
_NAME_NOTHING = frozenset(terms("api url ui app config json html css cli sql query http repo commit"))


class _Gist(NamedTuple):
    terms: frozenset[str]
    related: frozenset[str]
    """The terms, and those close to them in meaning."""
    names: frozenset[str]
    """Pieces of code, rare words, topics, and what it rules out. One is enough to name a rule."""


def is_same(one: str, other: str) -> bool:
    """A shared name, or two related terms that make up half of the shorter; and no contradiction."""
    shorter, longer = sorted((_gist(one), _gist(other)), key=lambda gist: len(gist.terms))
    shared = len(shorter.terms & longer.related)
    overlaps = shared >= 2 and 2 * shared >= len(shorter.terms) and bool(shorter.terms & longer.terms)
    same_name = bool(shorter.names & (longer.names | longer.terms) or longer.names & shorter.terms)
    agree = overlaps or same_name or shorter.terms == longer.terms
    # "You added semicolons" names the fault, so it only seems to contradict the rule.
    is_complaint = one.startswith("You ") or other.startswith("You ")
    return agree and (one == other or is_complaint or relate(one, other) != "conflict")


def says_something(text: str) -> bool:
    """Unlike "No, undo that"."""
    return bool(_gist(text).terms)


@lru_cache(maxsize=4096)
def _gist(text: str) -> _Gist:
    table = shipped_table()
    code = {(span or name).lower().removesuffix("()") for span, name in _CODE.findall(text)}
    # A file's name says where, not what.
    code = {name for name in code if not re.search(r"/|\.(?:[a-z]{1,2}|[jt]sx|json|ya?ml|css|html)$", name)}
    general = [term for term in terms(_PARTICULAR.sub("", text)) if len(term) > 2 and term.isascii()]
    words = {term for term in general if table.frequency(term) < _RARE}
    words.update(terms(" ".join(_RULED_OUT.findall(text))))
    topics = {topic for topic, wordings in _TOPICS.items() if re.search(rf"(?i)\b(?:{wordings})", text)}
    spelled_out = re.sub(r"\w+", lambda word: _SYNONYMS.get(word[0].lower(), word[0]), text)
    own = frozenset(terms(spelled_out)) - _SAY_NOTHING | code
    near = {other for term in own for other, closeness in table.neighbours(term) if closeness >= _CLOSE}
    return _Gist(own, own | near, frozenset(code | topics | (words & own) - _NAME_NOTHING))
