"""Secrets that are known by their own shape: private keys, and tokens with a telling start."""

import re

from moh.secrets.scan import DIGITS, LETTERS_AND_DIGITS, V0_1, V0_2, Scan, either
from moh.secrets.values import looks_generated

_PEM_LABEL = r"[A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----"
# The key may be quoted, escaped or commented out, so its lines hold more than base64.
_PEM_BODY = either(r"""[\w+/=\s\\:,"'>#*]""", "-(?!----)") + "*+"
_PEM_FOOTER = r"-----END[A-Z0-9 ]{0,50}-----"
_PEM = f"{_PEM_LABEL}(?P<body>{_PEM_BODY})(?P<footer>{_PEM_FOOTER})?"
_BASE64_RUN = r"[A-Za-z0-9+/=]{12,}"
_PUTTY_LINES = r"\d{1,3}\r?\n(?P<body>[\w+/=]{20,}+(?:\r?\n[\w+/=]{4,}+(?![-:]))*+)"
_BEGIN_IN_BASE64 = "LS0tLS1CRUdJTi"

_WEB_TOKEN_PART = r"[\w-]{8,}+"
# The later parts are optional so that a first part with nothing after it is not read again.
_WEB_TOKEN = rf"{_WEB_TOKEN_PART}(?:(?P<claims>\.{_WEB_TOKEN_PART})(?P<signed>\.{_WEB_TOKEN_PART})?)?"

_TOKEN_CHARACTERS = LETTERS_AND_DIGITS + "_-./+=~@|:%"
_TOKEN_MASK = bytes(ord("a" if chr(byte) in _TOKEN_CHARACTERS else " ") for byte in range(256))
_SHORTEST_TOKEN = b"a" * 20


def find_private_keys(scan: Scan) -> None:
    """Finds PEM keys, even when cut short. A header with no key after it is documentation."""
    for match in scan.matches("-----BEGIN", _PEM):
        runs = re.finditer(_BASE64_RUN, match["body"])
        if ends := [match.start("body") + run.end() for run in runs if looks_generated(run[0])]:
            scan.add("private key", match.start(), match.end() if match["footer"] else ends[-1], V0_1)


def find_putty_keys(scan: Scan) -> None:
    for match in scan.matches("Private-Lines: ", _PUTTY_LINES):
        scan.add("private key", *match.span("body"), V0_2)


def find_encoded_private_keys(scan: Scan) -> None:
    """Finds a PEM key that was encoded again, as in a kubeconfig. A certificate starts alike."""
    for match in scan.matches(_BEGIN_IN_BASE64, r"[A-Za-z0-9+/]{80,}=*"):
        from binascii import a2b_base64

        if b"PRIVATE KEY" in a2b_base64(match[0][:64]):
            scan.add("private key", *match.span(), V0_2)


def find_long_tokens(scan: Scan) -> None:
    """Finds vendors' tokens. Most facts have no word long enough, and need not load the table."""
    if words := _long_words(scan.text):
        from moh.secrets.long_words import find_among

        find_among(scan, words)


def find_web_tokens(scan: Scan) -> None:
    for match in scan.matches("eyJ", _WEB_TOKEN):
        if match["signed"]:
            scan.add("JSON web token", *match.span(), V0_1)
        elif match["claims"] and looks_generated(match["claims"]):
            scan.add("JSON web token", *match.span(), V0_2)


def find_telegram_tokens(scan: Scan) -> None:
    """Finds `<bot's number>:AA…`, whose only literal is in the middle."""
    for match in scan.matches(":AA", r"(?<=\d{8}:AA)[\w-]{30,}"):
        before = scan.before(match.start(), 12)
        number_length = len(before) - len(before.rstrip(DIGITS))
        scan.add("Telegram bot token", match.start() - number_length, match.end(), V0_1)


def _long_words(text: str) -> str:
    """The small part of a text that could hold a token, so that a hundred prefixes need not read the rest."""
    mask = text.encode("ascii", "replace").translate(_TOKEN_MASK) + b" "
    words, end = set(), 0
    while (start := mask.find(_SHORTEST_TOKEN, end)) >= 0:
        end = mask.index(b" ", start)
        words.add(text[start:end])
    return " ".join(words)
