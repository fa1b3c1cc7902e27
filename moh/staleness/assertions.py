"""What a sentence says of the code and its manifests: symbols, values, versions, extras and dependencies.

These are candidates. `dated.py` keeps only those that were true when the sentence was written.
"""

import re
from collections.abc import Iterator

from moh.staleness.manifests import RUNTIMES, plain_name
from moh.staleness.mentions import Citation, Reference
from moh.staleness.wording import clauses

_Candidate = tuple[str, re.Match[str], str]
"""A kind, a match whose group `name` is the name, and a value."""

_SHORTEST_SYMBOL = 4
_IDENTIFIER = re.compile(
    r"(?<![\w/\\$<{@-])(?P<name>[A-Za-z_]\w*)(?![\w/\\*<>{-]|\.(?:md|[a-z]{1,4}`))", re.ASCII
)
_ONE_NAME = re.compile(r"`[@:.#$]?(?P<path>\w+(?:(?:\.|::|#|->)\w+)*)[!?]?(?:\([^`]*\)|<[^`]*>)?`", re.ASCII)
_SPELT_AS_CODE = re.compile(r"[A-Za-z\d]_[A-Za-z]|^[a-z]{2,}[A-Z][a-z]")
_MAY_HAVE_CODE = re.compile(r"[`_]|\(\)|[a-z][A-Z]")
_CAMEL_CASE = re.compile(r"[a-z][A-Z]")

LITERAL = r"""-?\d[\d_]*(?:\.\d+)*|[Tt]rue|[Ff]alse|"[^"\n]*"|'[^'\n]*'"""
_IS = r"(?:is(?: set to| currently)?|=|equals|defaults? (?:to|is)|\(?(?:default|currently)[: =]*|\(|\|)"
_SETTING = r"(?:\w+\.)*(?P<name>[A-Za-z_]\w*)"
_WRITTEN = rf"`[\w./:-]+`|`?(?:\d{{1,3}}(?:,\d{{3}})+|{LITERAL})"
_VALUE = re.compile(rf"(?<![\w.])`?{_SETTING}`? ?{_IS} ?(?P<value>{_WRITTEN})(?![\d*%]|\.\d)")

_PRODUCT = r"(?P<name>[A-Z][\w.-]*[A-Za-z]|node|python|ruby|rust|pnpm|(?<=[*`])@?[a-z][\w./-]*(?=[*`]))"
_AT_LEAST = r"(?:>=|≥|[~^]|v|version |at least )?"
_VERSION = re.compile(
    rf"(?<!\w){_PRODUCT}[*`:]*(?: [|-])? \(?`?{_AT_LEAST} ?(?P<value>\d+(?:\.\d+){{0,2}})(?![\d-]|[a-w]|\.\d)"
)

_EXTRAS = re.compile(r"(?:install|add)\b.*?(?:\.|\w)\[(?P<names>[\w, -]+)\]")
_EXTRA = re.compile(r"--(?P<option>extra|group|only-group)[ =](?P<name>\w[\w-]*)")
_NAMED_EXTRA = re.compile(r"`(?P<name>[\w-]+)` extra\b")
_LISTED = re.compile(r"(?P<name>[\w-]+)")

_PACKAGE = r"(?P<name>@?[A-Za-z](?:[\w./-]*\w)?)"
_USED = (
    r"\b(?:[Uu]ses?|[Uu]sing|with|via|through|(?:built|based|depends?|relies|rely) on|(?:done|powered) by)"
)
_USED_BY_NAME = re.compile(rf"{_USED} (?:the )?[*\[]*(?=[A-Z]){_PACKAGE}\b(?![(`])")
_QUOTED_PACKAGES = (
    re.compile(rf"{_USED} (?:the )?[*\[]*`{_PACKAGE}`"),
    re.compile(rf"`{_PACKAGE}` (?:library|package|crate|gem|dependency)\b"),
    re.compile(rf"`(?=@|[\w.]+-|[\w.]+/[\w./-]+`){_PACKAGE}`"),
)
_IN_BOLD = re.compile(rf"\*\*(?=[@a-z]){_PACKAGE}:?\*\*")
_IN_A_STACK = re.compile(rf"(?:`|(?<![\w./-])(?=[A-Z]|[a-z]+-)){_PACKAGE}")
_STACK = re.compile(r"(?i)\b(?:stack|dependencies|libraries|technologies)\b")


def assertions(text: str, context: str = "") -> Iterator[Citation]:
    """What a text relies on the code to say. `context` is its heading and its lead-in."""
    is_a_stack = bool(_STACK.search(context))
    for clause in clauses(text):
        said = clause.text
        for kind, match, value in (*_values(said), *_manifest(said, is_a_stack), *_symbols(said)):
            start = match.start("name")
            opening = said.rfind("`", 0, start) if said.count("`", 0, start) % 2 else start
            closing = said.find("`", start) + 1 if opening < start else match.end("name")
            if clause.reliance(opening, closing or len(said)):
                yield Citation(Reference(kind, match["name"]), clause.start + start, value=value)


def plain_value(literal: str) -> str:
    """A literal without its quotes and separators, so that prose and code can be compared."""
    value = literal.strip("`\"'")
    if re.fullmatch(r"-?\d[\d_,]*(?:\.0+)?", value):
        return re.sub(r"[_,]|\.0+$", "", value)
    return value.lower() if value in ("True", "False") else value


def _symbols(clause: str) -> Iterator[_Candidate]:
    """Any name that has a code span to itself, and elsewhere those that only code would spell so."""
    if not _MAY_HAVE_CODE.search(clause):
        return
    alone = [range(*span.span("path")) for span in _ONE_NAME.finditer(clause)]
    for match in _IDENTIFIER.finditer(clause):
        name, start = match["name"], match.start()
        if len(name) < _SHORTEST_SYMBOL or re.match(r"\S*/", clause[start:].partition("`")[0]):
            continue
        is_code = _SPELT_AS_CODE.search(name) or clause.startswith("()", match.end())
        is_a_type = _CAMEL_CASE.search(name) and clause.count("`", 0, start) % 2
        if is_code or is_a_type or any(start in span for span in alone):
            yield "symbol", match, ""


def _values(clause: str) -> Iterator[_Candidate]:
    for match in _VALUE.finditer(clause) if _MAY_HAVE_CODE.search(clause) else ():
        is_marked = clause.count("`", 0, match.start("name")) % 2 or _SPELT_AS_CODE.search(match["name"])
        # `DEBUG=1` tells the reader what to set, and not what the code has.
        if is_marked and not clause.startswith("=", match.end("name")):
            yield "value", match, plain_value(match["value"])


def _manifest(clause: str, is_a_stack: bool) -> Iterator[_Candidate]:
    for match in _VERSION.finditer(clause):
        yield "version", match, match["value"]
    for listed in _EXTRAS.finditer(clause):
        yield from (("extra", match, "") for match in _LISTED.finditer(clause, *listed.span("names")))
    for match in _EXTRA.finditer(clause):
        yield "extra" if match["option"] == "extra" else "group", match, ""
    yield from (("extra", match, "") for match in _NAMED_EXTRA.finditer(clause))
    patterns = [_USED_BY_NAME, _IN_BOLD, *(_QUOTED_PACKAGES if "`" in clause else ())]
    for pattern in [*patterns, _IN_A_STACK] if is_a_stack else patterns:
        packages = (match for match in pattern.finditer(clause) if plain_name(match["name"]) not in RUNTIMES)
        yield from (("dependency", match, "") for match in packages)
