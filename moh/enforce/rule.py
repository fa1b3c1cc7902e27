"""An enforced rule, and the text of its file. Every tool call reads these, so parsing takes no library."""

from moh.base.hints import NamedTuple
from moh.base.quick_json import parse_json

ENFORCED = ".agents/enforced"
ALLOW = "moh:allow"
VERSION = 1
ID_LENGTH = 7

# The label of each kind of matcher in a file, and its field in a rule.
_LABELS = {"never run": "run", "never edit": "edit", "never add": "contains", "only in": "paths"}
_FENCES = ("```", "~~~")


class EnforcedRule(NamedTuple):
    """A sentence, and the literal matchers that say when it is broken."""

    text: str
    run: tuple[str, ...] = ()
    edit: tuple[str, ...] = ()
    contains: tuple[str, ...] = ()
    paths: tuple[str, ...] = ()
    """The globs within which `contains` counts. None means everywhere."""
    file: str = ""

    @property
    def id(self) -> str:
        """The hexadecimal end of its file's name, or else the whole name. So an edit by hand keeps it."""
        stem = self.file.rpartition("/")[2].removesuffix(".md")
        end = stem.rpartition("-")[2]
        return end if len(end) == ID_LENGTH and not end.strip("0123456789abcdef") else stem

    def matchers(self) -> list[tuple[str, str]]:
        """Each matcher's label and value, as its file has them."""
        return [(label, value) for label, field in _LABELS.items() for value in getattr(self, field)]

    def content(self) -> str:
        """Its file's text. All is in one code block, which no formatter rewrites and no renderer hides."""
        fields = [("rule", self.text), *self.matchers(), ("version", str(VERSION))]
        block = "".join(f"{label}: {as_written(value)}\n" for label, value in fields)
        return f"# A rule that moh enforces\n\n```text\n{block}```\n"

    def to_json(self) -> dict[str, object]:
        matchers = {field: list(getattr(self, field)) for field in _LABELS.values()}
        return {"id": self.id, "text": self.text, **matchers, "file": self.file}


class BadRuleFile(Exception):
    """A file in the rules' folder that enforces nothing."""

    def __init__(self, reason: str, line: int = 1) -> None:
        super().__init__(reason)
        self.line = line


def parse_rule(file: str, text: str) -> EnforcedRule:
    """Read a rule's file. Whatever stands outside its code block is the team's own commentary."""
    fields = _fields(text)
    version = next((value for _, label, value in fields if label == "version"), "")
    if version != str(VERSION):
        is_newer = version.isdecimal() and version.strip("0")
        raise BadRuleFile(
            "it is from a newer moh; upgrade" if is_newer else f"it has no `version: {VERSION}`"
        )
    values: dict[str, list[str]] = {label: [] for label in ("rule", "version", *_LABELS)}
    for number, label, value in fields:
        if label not in values:
            raise BadRuleFile(f"this line starts with none of {', '.join(values)}", number)
        values[label].append(_read(value, number))
    if len(values["rule"]) != 1:
        raise BadRuleFile("it needs exactly one `rule:` line")
    matchers = {field: tuple(values[label]) for label, field in _LABELS.items()}
    rule = EnforcedRule(values["rule"][0], **matchers, file=file)
    if not (rule.run or rule.edit or rule.contains):
        raise BadRuleFile("it has no `never run:`, `never edit:` or `never add:` line")
    return rule


def _fields(text: str) -> list[tuple[int, str, str]]:
    """The number, label and value of each line in the first code block."""
    fields: list[tuple[int, str, str]] = []
    is_inside = False
    for number, line in enumerate(text.removeprefix("\ufeff").splitlines(), 1):
        if line.lstrip().startswith(_FENCES):
            if is_inside:
                return fields
            is_inside = True
        elif is_inside and line.strip():
            label, _, value = line.partition(":")
            fields.append((number, label.strip().lower(), value.strip()))
    raise BadRuleFile("it has no whole code block")


def as_written(value: str) -> str:
    """A value as it is, or in JSON's quotes where an editor could trim it."""
    import json

    is_plain = value == value.strip() and not _is_quoted(value)
    return value if is_plain else json.dumps(value, ensure_ascii=False)


def _read(value: str, line: int) -> str:
    try:
        value = parse_json(value) if _is_quoted(value) else value
    except ValueError:
        raise BadRuleFile("this value is in quotes, but is no JSON string", line) from None
    if not value.strip():
        raise BadRuleFile("this line has no value", line)
    return value


def _is_quoted(value: str) -> bool:
    return len(value) > 1 and value[0] == value[-1] == '"'
