"""Secrets in settings, however they are laid out. A setting is a whole name and a value."""

import re
from functools import lru_cache

from moh.secrets import vocabulary
from moh.secrets.scan import KEY, LETTERS_AND_DIGITS, PASSWORD, V0_2, Scan, either
from moh.secrets.values import (
    is_code,
    is_hash,
    is_placeholder,
    looks_like_password,
    looks_random,
    words_of_name,
)

_NAME_CHARACTERS = LETTERS_AND_DIGITS + "_-.ñÑ"
_AFTER_A_NAME = " \t\"'`\\]*:?,"
_QUOTE = r"""\\?["'`]"""
_GAP = r"[ \t]{0,80}+"
_PUNCTUATION = r"[!@#$%^&*()+=:]"
_NEXT_SETTING = r"[,;&]\w{1,40}[=:]"

# What follows `=` or `:`. A plain word or number is ruled out here, where that is cheap.
_WORD = r"[a-zA-Z_.]{0,11}+"
_NUMBER_OR_DATE = r"(?!\d{16})[\d.:TZ+-]{0,30}+"
_END_OF_VALUE = r"""[\s"'`,;]"""
_NO_WORD_OR_NUMBER = f"(?!//|{either(_WORD, _NUMBER_OR_DATE)}{_END_OF_VALUE})"
_VALUE = r"""(?P<value>[^\s"'`\\<>]{6,500}+)"""
_ASSIGNED = f">?{_GAP}(?P<quote>{_QUOTE})?+{_NO_WORD_OR_NUMBER}(?={_VALUE})"

# What ties a name to a value where no operator does.
_STEMS = ("pass", "pwd", "secret", "token", "key")
_REST_OF_NAME = r"(?P<name>[\w.-]{0,30}+)"
_NEXT_LINE = r"(?:\r?\n|\\n)" + _GAP
_VALUE_LABEL = rf"""(?:parameter|secret-?)?{either("value", "default", "body", "string")}\\?["']? ?[:=> ]"""
_BETWEEN_FIELDS = r"""(?:</\w{1,20}>|\\n|[\s"',\\{<-]){1,60}+"""
_OTHER_FIELD = either("type", "description", "sensitive", "slotsetting") + r"\b[^\n,]{0,100}+"
_LINKS = either(
    f"{_BETWEEN_FIELDS}(?:{_OTHER_FIELD}{_BETWEEN_FIELDS}){{0,3}}{_VALUE_LABEL}{_GAP}",  # name: A, value: b
    rf"(?:{_QUOTE})?\]?[, ] {{0,8}}(?={_QUOTE})",  # setenv("A", "b")
    f"`?{_GAP}[|│]{_GAP}",  # | A | b |
    r"""["']?\]?[ \t]{1,80}+(?:\.{3,80} )?""",  # Aligned columns.
    rf":(?: [|>]-?)?{_NEXT_LINE}",  # YAML, with the value on the next line.
)
_LAID_OUT = f"{_REST_OF_NAME}{_LINKS}(?P<quote>{_QUOTE})?+{_NO_WORD_OR_NUMBER}(?={_VALUE})"

_FIELD_OPERATOR = r"""\\?["']? ?[:=] ?"""
_SAME_RECORD = r"""[\s"',\\]{1,60}+"""
_NAME_FIELD = rf"(?:name|key){_FIELD_OPERATOR}(?:{_QUOTE})?(?P<name>[\w.-]{{1,80}})"
_VALUE_THEN_NAME = f"{_FIELD_OPERATOR}(?P<quote>{_QUOTE})?+{_VALUE}{_SAME_RECORD}{_NAME_FIELD}"


def find_assigned(scan: Scan) -> None:
    """Finds `NAME=value` and `name: value`, in files, commands, headers and URLs."""
    for operator in "=:":
        read_to = 0
        for match in scan.matches(operator, _ASSIGNED):
            if match.start() >= read_to and match.span("value") not in scan.found:
                before = scan.before(match.start(), 80).rstrip(_AFTER_A_NAME)
                length = _judge(scan, _kind_assigned(before, match), match)
                if length > 100:  # A short value may hold the next name. A long one is not read twice.
                    read_to = match.start("value") + length


def _kind_assigned(before: str, match: re.Match[str]) -> str | None:
    """The kind of secret that the name before an operator promises. Some do only in a URL or a cookie."""
    name = _last_name(before)
    if match[0] == "=":
        is_parameter = before.removesuffix(name).endswith(("?", "&"))
        if is_parameter and name.lower() in vocabulary.URL_PARAMETERS:
            return KEY
        is_uuid = match["value"].count("-") == 4  # Agents name their own sessions so.
        if name.lower().endswith(vocabulary.COOKIE_ENDINGS) and not is_uuid:
            return KEY
    return kind_named(name) or (KEY if _is_key_of_a_service(name, match["value"]) else None)


def _is_key_of_a_service(name: str, value: str) -> bool:
    """Whether a name such as `STRIPE_LIVE` has a value that is no hash, path or short ID."""
    if not _names_a_service(name):
        return False
    return len(value) >= 20 and "/" not in value and not is_hash(value.lower().rstrip(",;"))


@lru_cache(maxsize=4096)
def _names_a_service(name: str) -> bool:
    words = words_of_name(name)
    return not vocabulary.SERVICES.isdisjoint(words) and vocabulary.HARMLESS_NAME_PARTS.isdisjoint(words)


def find_laid_out(scan: Scan) -> None:
    """Finds a value that is paired with its name, or stands in the next column or argument."""
    for stem in _STEMS:
        for match in scan.matches_in_any_case(stem, _LAID_OUT):
            if match.span("value") not in scan.found:
                name = _last_name(scan.before(match.end("name"), 80))
                is_in_a_sentence = match.start("value") - match.end("name") == 1 and name.isalpha()
                if not is_in_a_sentence:
                    _judge(scan, kind_named(name), match)


def find_named_afterwards(scan: Scan) -> None:
    """Finds the value of a pair whose name comes second."""
    for match in scan.matches_in_any_case("value", _VALUE_THEN_NAME):
        _judge(scan, kind_named(scan.text[match.start("name") : match.end("name")]), match)


def _last_name(text: str) -> str:
    return text[len(text.rstrip(_NAME_CHARACTERS)) :]


def _judge(scan: Scan, kind: str | None, match: re.Match[str]) -> int:
    """Adds the value if it is a secret of this kind. Returns how long a value it judged."""
    if kind is None:
        return 0
    start, end = match.span("value")
    value = scan.text[start:end]
    if not match["quote"]:
        value = re.split(_NEXT_SETTING, value, maxsplit=1)[0].rstrip(".,;)]}")
        is_in_an_arn = scan.before(start, 8) == ":secret:"  # There a secret's name follows.
        if is_in_an_arn or value.endswith(":") or is_code(value):
            return len(value)
    if is_value_of(kind, value):
        scan.add(kind, start, start + len(value), V0_2)
    return len(value)


def is_value_of(kind: str, value: str) -> bool:
    """Whether a value is what a name of this kind promises."""
    if kind == PASSWORD:
        return looks_like_password(value) and not is_placeholder(value)
    if value.isdigit():
        return len(value) >= 16 and len(set(value)) > 4
    without_signs = value if value.isalnum() else re.sub(_PUNCTUATION, "", value)
    return looks_random(without_signs) and not is_placeholder(value)


@lru_cache(maxsize=4096)
def kind_named(name: str) -> str | None:
    """The kind of secret that a setting of this name holds, if any."""
    words = words_of_name(name.rpartition(".")[2].replace("ñ", "n").replace("Ñ", "N"))
    if words and words[-1] in vocabulary.STAGES:
        words = words[:-1]
    if "".join(words) in vocabulary.SERVICES:
        return KEY
    if not words or not vocabulary.HARMLESS_NAME_PARTS.isdisjoint(words[-2:]):
        return None
    last = words[-1]
    is_compound = len(words) > 1 or "." in name or "_" in name
    if last.endswith(vocabulary.PASSWORD_ENDINGS):
        return PASSWORD
    if last in vocabulary.SHORT_PASSWORD_NAMES:
        return PASSWORD if is_compound else None
    if last in ("key", "keys"):
        return KEY if is_compound and vocabulary.LOOKUP_WORDS.isdisjoint(words[-2:]) else None
    return KEY if last.endswith(vocabulary.KEY_ENDINGS) or last in vocabulary.OTHER_KEY_NAMES else None
