"""Secrets that are known by where they stand: in a URL, a command, a login or an HTTP header."""

from typing import NamedTuple

from moh.secrets.scan import PASSWORD, Scan, either
from moh.secrets.values import NamedValue, is_password, is_placeholder, looks_generated


class Place(NamedTuple):
    """A literal, and the pattern of what follows it, with a group `password` and perhaps a group `user`."""

    literal: str
    rest: str


_URL_USER = r"""(?P<user>[^\s:/@"'<>]{0,100}+)"""
_URL_PASSWORD = r"""(?P<password>[^\s/"'<>]{1,200})"""
_AT_HOST = r"@[\w\[]"

_USER = r"""["']?(?P<user>[\w.@-]{1,100}+)"""
_ARGUMENT = r"""["']?(?P<password>[^\s"'\\]{3,200})"""
_ANY_ARGUMENTS = r"(?:[^\n|;]{0,200}? )??"
_ANY_OPTIONS = r"(?:-[^\n|;]{0,120}? )??"

_PLACES = (
    Place("://", f"{_URL_USER}:{_URL_PASSWORD}{_AT_HOST}"),
    Place("curl ", f"{_ANY_ARGUMENTS}(?:-u|--user) ?{_USER}:{_ARGUMENT}"),
    Place("mysql", f"(?:dump|admin)? {_ANY_OPTIONS}-p{_ARGUMENT}"),
    Place("sshpass -p", f" ?{_ARGUMENT}"),
)

# "The login for staging is admin / …"
_LOGIN_WORDS = ("login", "log in", "creds", "credentials", "credenziali")
_FOR_WHAT = r"(?: for [\w .-]{1,30}?)?"
_LOGIN_LINK = either(":", " is", " are", " with", " as", " sono")
_USER_AND_PASSWORD = r"[\w.@-]{2,60}+(?: / |:)(?P<password>[^\s,;/]{6,100})"
_LOGIN = f"{_FOR_WHAT}{_LOGIN_LINK} {_USER_AND_PASSWORD}"

_SCHEMES = ("bearer ", "basic ", "authorization: token ")
_CREDENTIAL = r"(?P<value>[\w.~+/=-]{11,}[\w=])"


def find_in_urls_and_commands(scan: Scan) -> None:
    for place in _PLACES:
        for match in scan.matches(place.literal, place.rest):
            password = match["password"]
            if password != match.groupdict().get("user") and not is_placeholder(password):
                scan.add(PASSWORD, *match.span("password"))


def find_in_logins(scan: Scan) -> None:
    for word in _LOGIN_WORDS:
        for match in scan.matches_in_any_case(word, _LOGIN):
            start, end = match.span("password")
            password = scan.text[start:end].rstrip(".)`")
            if is_password(NamedValue("password", password, "beside")):
                scan.add(PASSWORD, start, start + len(password))


def find_in_headers(scan: Scan) -> None:
    for scheme in _SCHEMES:
        for match in scan.matches_in_any_case(scheme, _CREDENTIAL):
            start, end = match.span("value")
            value = scan.text[start:end]
            if looks_generated(value) and not is_placeholder(value):
                scan.add("authorization header", start, end)
