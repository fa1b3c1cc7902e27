"""Secrets that are known by their own shape: private keys, and tokens with a telling start."""

import re
import string

from moh.secrets.scan import Scan, either, pattern
from moh.secrets.values import is_blanked_out, looks_generated
from moh.secrets.vendors import VENDORS

_PEM_LABEL = r"[A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----"
# The key may be quoted, escaped or commented out, so its lines hold more than base64.
_PEM_BODY = either(r"""[\w+/=\s\\:,"'>#*]""", "-(?!----)") + "*+"
_PEM_FOOTER = r"-----END[A-Z0-9 ]{0,50}-----"
_PEM = f"{_PEM_LABEL}(?P<body>{_PEM_BODY})(?P<footer>{_PEM_FOOTER})?"
_BASE64_RUN = r"[A-Za-z0-9+/=]{12,}"

_WEB_TOKEN_PART = r"[\w-]{8,}+"
# The later parts are optional so that a first part with nothing after it is not read again.
_WEB_TOKEN = rf"{_WEB_TOKEN_PART}(?P<signed>\.{_WEB_TOKEN_PART}\.{_WEB_TOKEN_PART})?"

_TOKEN_CHARACTERS = string.ascii_letters + string.digits + "_-./+="
_TOKEN_MASK = bytes(ord("a" if chr(byte) in _TOKEN_CHARACTERS else " ") for byte in range(256))
_SHORTEST_TOKEN = b"a" * 20
_PREFIXES = [(prefix, vendor) for vendor in VENDORS for prefix in vendor.prefixes.split()]


def find_private_keys(scan: Scan) -> None:
    """Finds PEM keys, even when cut short. A header with no key after it is documentation."""
    for match in scan.matches("-----BEGIN", _PEM):
        runs = re.finditer(_BASE64_RUN, match["body"])
        if ends := [match.start("body") + run.end() for run in runs if looks_generated(run[0])]:
            scan.add("private key", match.start(), match.end() if match["footer"] else ends[-1])


def find_vendor_tokens(scan: Scan) -> None:
    if not (words := _long_words(scan.text)):
        return
    for prefix, vendor in _PREFIXES:
        if prefix in words and pattern(prefix, vendor.rest).search(words):
            for match in scan.matches(prefix, vendor.rest):
                if _starts_word(scan, match.start()) and not is_blanked_out(match[0]):
                    scan.add(vendor.kind, *match.span())


def find_web_tokens(scan: Scan) -> None:
    for match in scan.matches("eyJ", _WEB_TOKEN):
        if match["signed"]:
            scan.add("JSON web token", *match.span())


def find_telegram_tokens(scan: Scan) -> None:
    """Finds `<bot's number>:AA…`, whose only literal is in the middle."""
    for match in scan.matches(":AA", r"(?<=\d{8}:AA)[\w-]{30,}"):
        before = scan.before(match.start(), 12)
        number_length = len(before) - len(before.rstrip(string.digits))
        scan.add("Telegram bot token", match.start() - number_length, match.end())


def _long_words(text: str) -> str:
    """The small part of a text that could hold a token, so that a hundred prefixes need not read the rest."""
    mask = text.encode("ascii", "replace").translate(_TOKEN_MASK) + b" "
    words, end = set(), 0
    while (start := mask.find(_SHORTEST_TOKEN, end)) >= 0:
        end = mask.index(b" ", start)
        words.add(text[start:end])
    return " ".join(words)


def _starts_word(scan: Scan, at: int) -> bool:
    """Whether a word starts here. In escaped text one may also follow `\\n` or `%20`."""
    before = scan.before(at, 3)
    glued = before[-1:].isascii() and before[-1:].isalnum()
    return not glued or before[-2:-1] == "\\" or before[:1] == "%"
