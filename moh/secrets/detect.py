"""Finds credentials in text: by their own shape, or by the name or sentence that introduces them.

Every pattern starts with a literal, and is compiled only once that literal has been seen. So an ordinary
sentence compiles nothing, and a large log is read a fixed number of times at the speed of `str.find`.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from moh.secrets import shapes
from moh.secrets.values import (
    NamedValue,
    is_blanked_out,
    is_key,
    is_password,
    is_placeholder,
    looks_generated,
)


class Secret(NamedTuple):
    kind: str
    start: int
    end: int


def find_secrets(text: str) -> list[Secret]:
    """The secrets in the text, in order. Overlapping ones are joined, under the more exact kind."""
    lowered = text.replace("İ", "i").lower()  # The one letter whose lower case is longer.
    found = [
        *_private_keys(text),
        *_vendor_tokens(text),
        *_other_tokens(text),
        *_in_urls_and_commands(text, lowered),
        *_in_headers(text, lowered),
        *_named(text, lowered),
        *_named_afterwards(text, lowered),
    ]
    joined: list[Secret] = []
    for secret in sorted(found, key=lambda secret: secret.start):
        if joined and secret.start < joined[-1].end:
            joined[-1] = joined[-1]._replace(end=max(secret.end, joined[-1].end))
        else:
            joined.append(secret)
    return joined


def redact(text: str) -> str:
    """The text with `[redacted: <kind>]` in place of each secret."""
    pieces, at = [], 0
    for secret in find_secrets(text):
        pieces += [text[at : secret.start], f"[redacted: {secret.kind}]"]
        at = secret.end
    return "".join([*pieces, text[at:]])


def _matches(literal: str, rest: str, text: str) -> Iterable[re.Match[str]]:
    return _pattern(literal, rest).finditer(text) if literal in text else ()


@cache
def _pattern(literal: str, rest: str) -> re.Pattern[str]:
    return re.compile(re.escape(literal) + rest, re.ASCII)


def _starts_word(text: str, at: int) -> bool:
    """In escaped text a word may also follow `\\n` or `%20`."""
    before = text[max(at - 3, 0) : at]
    glued = before[-1:].isascii() and before[-1:].isalnum()
    return not glued or before[-2:-1] == "\\" or before[:1] == "%"


# Secrets known by their shape

_PEM_BODY = r"(?:[\w+/=\s\\:,\"'>#*]|-(?!----))*+"


def _private_keys(text: str) -> Iterator[Secret]:
    """A header with no key after it is documentation. A key that was cut short is still a key."""
    rest = rf"[A-Z0-9 ]{{0,30}}PRIVATE KEY(?: BLOCK)?-----({_PEM_BODY})(-----END[A-Z0-9 ]{{0,50}}-----)?"
    for match in _matches("-----BEGIN", rest, text):
        runs = re.finditer(r"[A-Za-z0-9+/=]{12,}", match[1])
        if ends := [match.start(1) + run.end() for run in runs if looks_generated(run[0])]:
            yield Secret("private key", match.start(), match.end() if match[2] else ends[-1])


_TOKEN_MASK = bytes(ord("a" if chr(byte).isalnum() or chr(byte) in "_-./+=" else " ") for byte in range(256))
_SHORTEST_TOKEN = b"a" * 20


def _long_words(text: str) -> str:
    """The small part of a text that could hold a token, so that a hundred prefixes need not read the rest."""
    mask = text.encode("ascii", "replace").translate(_TOKEN_MASK) + b" "
    words, end = [], 0
    while (start := mask.find(_SHORTEST_TOKEN, end)) >= 0:
        end = mask.index(b" ", start)
        words.append(text[start:end])
    return " ".join(words)


def _vendor_tokens(text: str) -> Iterator[Secret]:
    if not (words := _long_words(text)):
        return
    for kind, prefixes, rest in shapes.VENDOR_TOKENS:
        for prefix in prefixes.split():
            if prefix in words and _pattern(prefix, rest).search(words):
                for match in _matches(prefix, rest, text):
                    if _starts_word(text, match.start()) and not is_blanked_out(match[0]):
                        yield Secret(kind, *match.span())


def _other_tokens(text: str) -> Iterator[Secret]:
    for match in _matches("eyJ", r"[\w-]{8,}+(\.[\w-]{8,}+\.[\w-]{8,}+)?", text):
        if match[1]:
            yield Secret("JSON web token", *match.span())
    for match in _matches(":AA", r"(?<=\d{8}:AA)[\w-]{30,}", text):
        before = text[max(match.start() - 12, 0) : match.start()]
        id_length = len(before) - len(before.rstrip("0123456789"))
        yield Secret("Telegram bot token", match.start() - id_length, match.end())


# Secrets known by their place

_ARGUMENT = r"""["']?([^\s"'\\]{3,200})"""
_PLACES = (
    ("://", r"""([^\s:/@"'<>]{0,100}+):([^\s/"'<>]{1,200})@[\w\[]"""),
    ("curl ", rf"""(?:[^\n|;]{{0,200}}? )??(?:-u|--user) ?["']?([\w.@-]{{1,100}}+):{_ARGUMENT}"""),
    ("mysql", rf"(?:dump|admin)? (?:-[^\n|;]{{0,120}}? )??-p(){_ARGUMENT}"),
    ("sshpass -p", rf" ?(){_ARGUMENT}"),
)
_LOGINS = ("login", "log in", "creds", "credentials", "credenziali")
_USER_AND_PASSWORD = (
    r"(?: for [\w .-]{1,30}?)?(?::| is| are| with| as| sono) [\w.@-]{2,60}+(?: / |:)([^\s,;/]{6,100})"
)
_SCHEMES = ("bearer ", "basic ", "authorization: token ")


def _in_urls_and_commands(text: str, lowered: str) -> Iterator[Secret]:
    for literal, rest in _PLACES:
        for match in _matches(literal, rest, text):
            user, password = match.groups()
            if password != user and not is_placeholder(password):
                yield Secret("password", *match.span(2))
    for word in _LOGINS:
        for match in _matches(word, _USER_AND_PASSWORD, lowered):
            password = text[match.start(1) : match.end(1)].rstrip(".)`")
            if is_password(NamedValue("password", password, "beside", False, "")):
                yield Secret("password", match.start(1), match.start(1) + len(password))


def _in_headers(text: str, lowered: str) -> Iterator[Secret]:
    for scheme in _SCHEMES:
        for match in _matches(scheme, r"([\w.~+/=-]{11,}[\w=])", lowered):
            value = text[match.start(1) : match.end(1)]
            if looks_generated(value) and not is_placeholder(value):
                yield Secret("authorization header", *match.span(1))


# Secrets known by their name

_LONGEST_VALUE = 2000
_OPERATOR = r": ?str(?:ing)? ?=|:=|=>|[:=](?![:=])|>(?=[^<\s]{4,200}+</)"
_ASSIGNED = rf"""[\\"'`*\]]{{0,3}}[ \t]{{0,20}}(?:{_OPERATOR})\*{{0,2}}[ \t]{{0,20}}"""
_WHOSE = r"(?: (?:for|of|to|on|in|per|d[ei]\w{0,3}|su\w{0,3})(?:'\w{1,20})?(?: [^\s,;:]{1,40}+){0,5}?)??"
_VERB = r"is|are|was|è|e'|era|should be|will be|(?:set |changed |reset )?to"
_IS = rf"(?: (?:{_VERB})(?: now| still| set to)?:?|:|'s) "
_IS_IN_CHINESE = r"[^\x00-\x7f]{0,4}? ?[是为為成：][了:：]? ?"
_LINK = rf"(?P<assigned>{_ASSIGNED})|(?P<said>{_WHOSE}{_IS}|{_IS_IN_CHINESE})|(?P<beside> |(?<=[^\x00-\x7f]))"
_QUOTED = r"""\\?["'`“「](?P<quoted>[^\n"'`”」\\]"""
_BARE = r"(?P<bare>[!#-&(-\[\]-_a-~à-ÿ]"


def _named(text: str, lowered: str) -> Iterator[Secret]:
    for name in shapes.NAMES:
        judge = is_password if name.kind == "password" else is_key
        at = lowered.find(name.literal)
        while at >= 0 and (match := _pattern(name.literal, _after(name)).search(lowered, at)):
            start, setting = _setting(text, match, name.kind)
            if judge(setting):
                yield Secret(name.kind, start, start + len(setting.value))
            # A short value may be the next name. A long one is not read twice.
            at = start + (len(setting.value) if len(setting.value) > 100 else 0)


@cache
def _after(name: shapes.Name) -> str:
    """The pattern of the rest of a name, its link and its value."""
    suffix = r"(?![a-z])(?:[_-]\w{0,30}+)?+" if name.literal.isascii() else ""
    shortest = 4 if name.kind == "password" else 10
    length = f"{{{shortest},{_LONGEST_VALUE}}}+"
    return rf"{name.ending}{suffix}(?:{_LINK})(?:{_QUOTED}{length})|{_BARE}{length}))"


def _named_afterwards(text: str, lowered: str) -> Iterator[Secret]:
    for phrase in shapes.AFTER_A_PASSWORD if "password" in lowered or not lowered.isascii() else ():
        for match in _matches(phrase, "", lowered):
            word = text[max(match.start() - 100, 0) : match.start()].rpartition(" ")[2]
            value = word.strip("\"'`")
            if is_password(NamedValue("password", value, "beside", value != word, "")):
                start = match.start() - len(word) + word.index(value)
                yield Secret("password", start, start + len(value))


def _setting(text: str, match: re.Match[str], kind: str) -> tuple[int, NamedValue]:
    """Where the value starts, and what there is to judge it by."""
    quoted = bool(match["quoted"])
    start, end = match.span("quoted" if quoted else "bare")
    value = text[start:end] if quoted else _without_what_follows(text[start:end], kind)
    link = next(link for link in ("assigned", "said", "beside") if match[link] is not None)
    name = text[max(match.start() - 40, 0) : match.start(link)]
    following = text[start + len(value) : start + len(value) + 12]
    return start, NamedValue(name, value, "code" if " =" in match[link] else link, quoted, following)


def _without_what_follows(value: str, kind: str) -> str:
    """An unquoted value ends at the next setting or tag. A key, unlike a password, has no other signs."""
    end = r"</|[,;&]\w{1,40}[=:]" if kind == "password" else r"[^\w+/=.%~(\[:-]"
    return re.split(end, value, maxsplit=1)[0].rstrip(".,;:)]}")
