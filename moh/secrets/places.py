"""Secrets that are known by where they stand: in a URL, a command, a login or an HTTP header."""

import re

from moh.base.hints import NamedTuple
from moh.secrets.scan import KEY, PASSWORD, V0_1, V0_2, Release, Scan, either
from moh.secrets.values import (
    NamedValue,
    is_code,
    is_password,
    is_placeholder,
    looks_generated,
    looks_like_password,
    looks_random,
)


class Place(NamedTuple):
    """A literal, and the pattern of what follows it, with a group `password` and perhaps a group `user`."""

    literal: str
    rest: str
    since: Release = V0_2


_URL_USER = r"""(?P<user>[^\s:/@"'<>]{0,100}+)"""
_URL_PASSWORD = r"""(?P<password>[^\s/"'<>]{1,200})"""
_HOST = r"[\w\[]"

_USER = r"""["']?(?P<user>[\w.@-]{1,100}+)"""
_ARGUMENT = r"""["']?(?P<password>[^\s"'\\]{3,200})"""
_ANY_ARGUMENTS = r"(?:[^\n|;]{0,200}? )??"
_ANY_OPTIONS = r"(?:-[^\n|;]{0,120}? )??"
_END_OF_COMMAND = r"""(?=["']?(?:[\r\n`;|&]|\Z| [>|&]))"""
_BATCH_FLAG = "[a-zA-Z]{0,4}b[a-zA-Z]{0,4}"
_FILE_AND_USER = r"(?: \S{1,100}+){1,2}"
_PIPED_TO_A_LOGIN = r"""["']? ?\| ?[^\n|;]{0,100}?""" + either("--password-stdin", "chpasswd", "sudo -S")
_NEXT_STRING = r"""["'], ?(?=["'])"""
_PASS_OPTION = either(
    "(?<= pass):",  # OpenSSL
    "(?<=storepass) ",  # keytool
    "(?<=-keypass) ",
    "(?<=requirepass) ",  # Redis
    "(?<=--pass) ",
)

_PLACES = (
    Place("://", f"{_URL_USER}:{_URL_PASSWORD}@{_HOST}", V0_1),
    Place("curl ", f"{_ANY_ARGUMENTS}(?:-u|--user) ?{_USER}:{_ARGUMENT}", V0_1),
    Place("mysql", f"(?:dump|admin)? {_ANY_OPTIONS}-p{_ARGUMENT}", V0_1),
    Place("sshpass -p", f" ?{_ARGUMENT}", V0_1),
    Place("://", f"{_URL_USER}:{_URL_PASSWORD}@(?!{_HOST})"),  # The host is a variable, or was cut off.
    Place("htpasswd -", f"{_BATCH_FLAG}{_FILE_AND_USER} {_ARGUMENT}{_END_OF_COMMAND}"),
    Place("pass", _PASS_OPTION + _ARGUMENT),
    Place("echo ", f"(?:-n )?(?:{_USER}:)?{_ARGUMENT}{_PIPED_TO_A_LOGIN}"),
    Place("ConvertTo-SecureString ", f"(?:-String )?{_ARGUMENT}"),
    Place("IDENTIFIED ", rf"(?:WITH \w{{1,40}} )?BY {_ARGUMENT}"),
    Place("identified ", rf"(?:with \w{{1,40}} )?by (?=['\"]){_ARGUMENT}"),
    Place(":5432:", rf"[\w*-]{{1,64}}:{_USER}:{_ARGUMENT}"),  # A line of .pgpass.
    Place("jdbc:oracle:", rf"\w{{1,8}}:{_USER}/{_URL_PASSWORD}@"),
    Place("vault login ", f"(?!-)(?:token=)?{_ARGUMENT}{_END_OF_COMMAND}"),
    Place("auth=(", f"{_USER}{_NEXT_STRING}{_ARGUMENT}"),
    Place("BasicAuth(", f"{_USER}{_NEXT_STRING}{_ARGUMENT}"),
    Place(".login(", f"{_USER}{_NEXT_STRING}{_ARGUMENT}"),
)
_KEY_AS_URL_USER = r"(?P<value>[\w-]{20,200}+)(?::[\w-]{0,20})?@" + _HOST

# A flag, and the commands in which it takes a password, or `user:password`.
_PASSWORD_FLAGS = {
    "p": ("login", "mongo", "mariadb", "mysql", "cqlsh", "cypher-shell"),
    "P": ("sqlcmd", "mosquitto_", "ipmitool", "zip "),
    "a": ("redis-cli", "valkey-cli"),
    "w": ("ldap",),
}
_LOGIN_FLAGS = {
    "u": ("curl",),
    "U": ("curl", "smbclient", "rpcclient"),
    "a": ("http ", "https ", "xh "),
    "-user": ("curl",),
    "-proxy-user": ("curl",),
    "-auth": ("http ", "https ", "xh "),
}
_PROGRAMS = {name for names in (*_PASSWORD_FLAGS.values(), *_LOGIN_FLAGS.values()) for name in names}
_CURL_SWITCHES = "[sSkLfiv]{0,4}"  # As in `-sSu`.
_FLAG = rf"(?<=\s-){_CURL_SWITCHES}(?P<flag>{either(*_PASSWORD_FLAGS, *_LOGIN_FLAGS)})[\s=]?"
_FLAG_AND_ARGUMENT = rf"{_FLAG}(?!-)(?=(?P<whole>(?:{_USER}[:%])?{_ARGUMENT}))"
_COMMAND_SEPARATOR = r"[;|&`]|(?<![\\\r])\r?\n"

# "The login for staging is admin / …"
_LOGIN_WORDS = ("login", "log in", "creds", "credentials", "credenziali")
_FOR_WHAT = r"(?: for [\w .-]{1,30}?)?"
_LOGIN_LINK = either(":", " is", " are", " with", " as", " sono")
_USER_AND_PASSWORD = r"[\w.@-]{2,60}+(?: / |:)(?P<password>[^\s,;/]{6,100})"
_LOGIN = f"{_FOR_WHAT}{_LOGIN_LINK} {_USER_AND_PASSWORD}"

_SCHEMES = ("bearer ", "basic ", "authorization: token ")
_ANY_SCHEME = r"""\\?["']?[ \t]*+[:=,][ \t]*+\\?["']?(?:[a-z-]{2,20}[ \t])?"""
_SHORT_CREDENTIAL = r"(?P<value>[\w.~+/=-]{7,}[\w=])"
_CREDENTIAL = r"(?P<value>[\w.~+/=-]{11,}[\w=])"


def find_in_urls_and_commands(scan: Scan) -> None:
    for place in _PLACES:
        for match in scan.matches(place.literal, place.rest):
            start, end = match.span("password")
            password = match["password"]
            if password == match.groupdict().get("user") or is_placeholder(password):
                continue
            if place.since == V0_1:
                scan.add(PASSWORD, start, end, V0_1)
            else:
                _add_argument(scan, start, end)
    for match in scan.matches("://", _KEY_AS_URL_USER):
        if looks_random(match["value"]) and not is_placeholder(match["value"]):
            scan.add(KEY, *match.span("value"), V0_2)


def find_after_flags(scan: Scan) -> None:
    if "-" not in scan.text or not any(map(scan.text.__contains__, _PROGRAMS)):
        return
    for match in scan.matches("-", _FLAG_AND_ARGUMENT):
        command = re.split(_COMMAND_SEPARATOR, scan.before(match.start(), 300))[-1]
        if match["user"] and _runs(command, _LOGIN_FLAGS.get(match["flag"], ())):
            _add_argument(scan, *match.span("password"))
        elif match["whole"].endswith(":") and _runs(command, _LOGIN_FLAGS.get(match["flag"], ())):
            _add_argument(scan, match.start("password"), match.end("password") - 1)  # A key as the user.
        elif _runs(command, _PASSWORD_FLAGS.get(match["flag"], ())):
            unquoted = match["whole"].lstrip("\"'")
            _add_argument(scan, match.end("whole") - len(unquoted), match.end("whole"))


def _runs(command: str, programs: tuple[str, ...]) -> bool:
    """Whether the flag is one of these programs'. In `docker run --name mysql -p …` it is not."""
    return any(program in command for program in programs) and " run " not in command


def _add_argument(scan: Scan, start: int, end: int) -> None:
    """Adds an argument if it looks the part, as a short flag may also take a port or a profile."""
    argument = scan.text[start:end].partition("`")[0]
    if looks_like_password(argument) and not is_placeholder(argument) and not is_code(argument):
        scan.add(PASSWORD, start, start + len(argument), V0_2)


def find_in_logins(scan: Scan) -> None:
    for word in _LOGIN_WORDS:
        for match in scan.matches_in_any_case(word, _LOGIN):
            start, end = match.span("password")
            password = scan.text[start:end].rstrip(".)`")
            if is_password(NamedValue("password", password, "beside")):
                scan.add(PASSWORD, start, start + len(password), V0_1)


def find_in_headers(scan: Scan) -> None:
    for scheme in _SCHEMES:
        for match in scan.matches_in_any_case(scheme, _CREDENTIAL):
            start, end = match.span("value")
            value = scan.text[start:end]
            if looks_generated(value) and not is_placeholder(value):
                scan.add("authorization header", start, end, V0_1)
    for match in scan.matches_in_any_case("authorization", _ANY_SCHEME + _SHORT_CREDENTIAL):
        start, end = match.span("value")
        value = scan.text[start:end]
        if (start, end) not in scan.found and _is_credential(value):
            scan.add("authorization header", start, end, V0_2)


def _is_credential(value: str) -> bool:
    return (looks_random(value) or value.endswith("=")) and not is_placeholder(value)
