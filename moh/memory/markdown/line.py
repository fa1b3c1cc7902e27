"""How a fact is written on its line: the text, then its metadata in brackets."""

import re
from itertools import islice

from moh.base.errors import MohError
from moh.base.hints import Any
from moh.base.text import one_line, shorten
from moh.memory.fact import TYPES, FactMeta, Replaces

SUMMARY_LENGTH = 150
_LONGEST_GLOB = 200
_LONGEST_META = 20_000
_MOST_ESCAPES = 100
_MOST_BRACKETS = 20
_PARTS = (
    r"type:? (?P<type>\w+)",
    r"by:? (?P<by>[^;()\"`]+)",
    r"paths?:? (?P<paths>`[^`]+`(?:,? `[^`]+`)*|[^;()\"`]+)",
    r"replaces:? `?(?P<replaces>[0-9a-f]{7})`?(?: [\"“](?P<quote>[^\"“”]*)[\"”])?",
    r"(?P<again>again)(?: (?P<times>\d{1,6}))?",
    r"(?P<captured>captured)",
    r"archived (?P<archived>\d{4}-\d\d-\d\d)",
)
_NO_META = FactMeta()
_PART = rf"(?i) ?(?:{'|'.join(_PARTS)}) ?(?:;|$)"


def format_line(text: str, meta: FactMeta) -> str:
    parts = [meta.date] if meta.date else []
    if meta.type:
        parts.append(f"type {meta.type}")
    if meta.by:
        parts.append(f"by {meta.by}")
    if meta.paths:
        parts.append("paths " + ", ".join(f"`{glob}`" for glob in meta.paths))
    parts += [
        f'replaces {old.id} "{old.quote}"' if old.quote else f"replaces {old.id}" for old in meta.replaces
    ]
    if meta.again:
        parts.append("again" if meta.again == 1 else f"again {meta.again}")
    if meta.captured:
        parts.append("captured")
    if meta.archived:
        parts.append(f"archived {meta.archived}")
    if parts:
        text = f"{text.removesuffix(meta.afterword)} ({'; '.join(parts)}){meta.afterword}"
    return escape_comments(text)


def parse_line(line: str) -> tuple[str, FactMeta]:
    """Split a line into text and metadata. Brackets that do not read as metadata are part of the text."""
    line = unescape_comments(line)
    body = line.removesuffix(".")
    start = len(body) if body.endswith(")") else 0
    while (start := body.rfind("(", max(1, len(body) - _LONGEST_META), start)) > 0:
        if body[start - 1] == " " and (meta := _parse_meta(body[start + 1 : -1].strip())) is not None:
            return body[:start].rstrip(), meta
    return _before_an_afterword(line) or (line, _NO_META)


def _before_an_afterword(line: str) -> tuple[str, FactMeta] | None:
    """Read a line to which someone added words after the metadata. A date alone may be prose, and stays."""
    opening = " (" in line and re.search(r" \((?=\d{4}-\d\d-\d\d; |replaces )", line)
    if not opening or not (text := line[: opening.start()].rstrip()) or text.count("`") % 2:
        return None
    for closing in islice(re.compile(r"\)").finditer(line, opening.end()), _MOST_BRACKETS):
        if meta := _parse_meta(line[opening.end() : closing.start()]):
            afterword = line[closing.end() :]
            return text + afterword, meta._replace(afterword=afterword)
    return None


def _parse_meta(source: str) -> FactMeta | None:
    from moh.language.dates import readings  # A search shortens lines, and has no use for `datetime`.

    first, _, rest = source.partition(";")
    dates = readings(first.strip()) if len(first) < 40 else set()
    # `01/02/2026` marks metadata, but moh does not guess which day it means.
    fields: dict[str, Any] = {"date": min(dates) if len(dates) == 1 else None}
    rest = rest if dates else source
    while rest:
        part = re.match(_PART, rest)
        if part is None or (part["type"] and part["type"].lower() not in TYPES):
            return None
        _take(part, fields)
        rest = rest[part.end() :]
    # With no date, `(by hand)` or `(again)` is only prose.
    is_deliberate = fields.keys() & {"replaces", "archived", "type"} or re.search(r"(?i)\bpaths:? `", source)
    return FactMeta(**fields) if dates or is_deliberate else None


def _take(part: re.Match[str], fields: dict[str, Any]) -> None:
    if globs := part["paths"]:
        fields["paths"] = tuple(re.findall(r"`([^`]+)`" if "`" in globs else r"([^, ]+)", globs))
    elif part["replaces"]:
        fields["replaces"] = (
            *fields.get("replaces", ()),
            Replaces(part["replaces"].lower(), part["quote"] or ""),
        )
    elif part["again"]:
        fields["again"] = int(part["times"] or 1)
    elif part["captured"]:
        fields["captured"] = True
    elif part["type"]:
        fields["type"] = part["type"].lower()
    elif part["by"]:
        fields["by"] = part["by"].replace("\\", "").strip()
    else:
        fields["archived"] = part["archived"]


def summary(text: str) -> str:
    return shorten(text, SUMMARY_LENGTH)


def quote(text: str) -> str:
    """The text as the quote after `replaces` can hold it."""
    return re.sub('["“”]', "'", summary(text))


def author(name: str | None) -> str | None:
    """A git user name as a fact's metadata can hold it."""
    return " ".join(re.sub(r'[;()"`\\]', " ", name or "").split()) or None


def clean_glob(glob: str) -> str:
    """A glob as a fact's metadata can hold it."""
    glob = glob.strip().replace("\\", "/").removeprefix("./")
    if not 0 < len(glob) <= _LONGEST_GLOB or "`" in glob or glob != one_line(glob):
        raise MohError(f"--path takes a glob of up to {_LONGEST_GLOB} plain characters, such as 'db/**'")
    return glob


def escape_comments(text: str) -> str:
    """Put a backslash into each `<!--`, and before any other markup that would hide a part of the text.

    The backslashes do not show when rendered.
    """
    return _without_hiding(re.sub(r"<(\\*)!--", r"<\\\1!--", text) if "!--" in text else text)


def _without_hiding(text: str) -> str:
    if "<" not in text and "]:" not in text:
        return text
    from moh.syntax.hidden import find_hidden

    for _ in range(_MOST_ESCAPES):
        hidden = find_hidden([text])
        if not hidden:
            break
        text = f"{text[: hidden[0].start]}\\{text[hidden[0].start :]}"
    return text


def unescape_comments(text: str) -> str:
    if "\\<" in text or text.startswith("\\["):
        plain = re.sub(r"\\(?=<)|^\\(?=\[)", "", text)
        text = plain if _without_hiding(plain) == text else text
    return re.sub(r"<\\(\\*)!--", r"<\1!--", text) if "!--" in text else text
