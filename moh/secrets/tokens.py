"""Secrets that are known by their own shape: private keys, and tokens with a telling start."""

import re
import string
from collections.abc import Iterable

from moh.secrets.scan import KEY, V0_1, V0_2, Scan, either, pattern
from moh.secrets.values import is_blanked_out, looks_generated, looks_random, words_of_name
from moh.secrets.vendors import MARKS, VENDORS
from moh.secrets.vocabulary import ID_LABELS, TOKEN_LABELS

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
# JSON with a space after its brace is encoded with another third letter, and a token may be unsigned.
_SPACED_WEB_TOKEN = r"[\w-]{15,}+(?P<signed>\.ey[\w/-]{15,}+\.[\w/-]*+=*)?"

_TOKEN_CHARACTERS = string.ascii_letters + string.digits + "_-./+=~@|:"
_TOKEN_MASK = bytes(ord("a" if chr(byte) in _TOKEN_CHARACTERS else " ") for byte in range(256))
_SHORTEST_TOKEN = b"a" * 20
_PREFIXES = [
    (prefix, vendor, since)
    for since, vendors in VENDORS.items()
    for vendor in vendors
    for prefix in vendor.prefixes.split()
]

_LABEL_CHARACTERS = string.ascii_letters + string.digits + "_-"
_LABEL = r"[A-Za-z][A-Za-z0-9]{1,11}(?:[_-][A-Za-z0-9]{1,8}){0,2}"
_HASH = r"[a-f0-9]{12}"
_NOT_A_FILE = r"(?![\w/-]|\.[a-z]{2,4}\b)"
_RANDOM_PART = r"[A-Za-z0-9]{12}[\w=-]{16,250}+" + _NOT_A_FILE

_DISCORD_TOKEN_START = r"(?<![\w-])[MNO][\w-]{23,26}\Z"
_DISCORD_TOKEN_END = r"[\w-]{6}\.[\w-]{27,38}(?![\w-])"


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
    """Finds tokens by their vendor's prefix or mark, or else by their build."""
    if words := _long_words(scan.text):
        _find_by_prefix(scan, words)
        _find_spaced_web_tokens(scan, words)
        _find_discord_tokens(scan, words)
        _find_by_mark(scan, words)
        _find_by_build(scan, words)


def _matches(scan: Scan, words: str, literal: str, rest: str) -> Iterable[re.Match[str]]:
    """Matches in the text, which is read only if its long words have one."""
    return scan.matches(literal, rest) if literal in words and pattern(literal, rest).search(words) else ()


def _find_by_prefix(scan: Scan, words: str) -> None:
    for prefix, vendor, since in _PREFIXES:
        if prefix in words:
            for match in _matches(scan, words, prefix, vendor.rest):
                start, end = match.span()
                if is_blanked_out(match[0]) or (vendor.is_vague and not _is_random_word(scan, match, prefix)):
                    continue
                if _starts_word(scan, start):
                    scan.add(vendor.kind, start, end, since)
                elif _is_unmistakable(prefix, match[0]):
                    scan.add(vendor.kind, start, end, V0_2)


def _is_random_word(scan: Scan, match: re.Match[str], prefix: str) -> bool:
    """Whether a match is random after its prefix, and no piece of a longer run of base64."""
    is_inside = scan.before(match.start(), 1) in ("+", "/", "_", "-", ".")
    return not is_inside and looks_random(match[0].removeprefix(prefix))


def _is_unmistakable(prefix: str, token: str) -> bool:
    """Whether a token counts even when it is glued to a word, as it is once a colour code has gone."""
    return len(prefix) >= 4 and prefix != "key-" and not prefix.isalnum() and looks_generated(token)


def _find_by_mark(scan: Scan, words: str) -> None:
    for mark in MARKS:
        for match in _matches(scan, words, mark.literal, mark.rest):
            lead = re.search(mark.lead + r"\Z", scan.before(match.start(), 64))
            if (
                lead
                and looks_random(max(lead[0], match[0], key=len))
                and not is_blanked_out(lead[0] + match[0])
            ):
                scan.add(mark.kind, match.start() - len(lead[0]), match.end(), V0_2)


def _find_by_build(scan: Scan, words: str) -> None:
    """Finds the tokens of unlisted vendors: a short label, then a long random part, as in `acme_live_…`."""
    known_ends = {end for _, end in scan.found}
    for sign in "_-":
        for match in _matches(scan, words, sign, _RANDOM_PART):
            if match.end() in known_ends:
                continue
            before = scan.before(match.start(), 32)
            label = before[len(before.rstrip(_LABEL_CHARACTERS)) :]
            if before[: -len(label)].endswith("\\"):
                label = label[1:]  # The letter of an escape such as `\n`.
            if _is_token(label, match[0][1:]):
                scan.add(KEY, match.start() - len(label), match.end(), V0_2)


def _find_discord_tokens(scan: Scan, words: str) -> None:
    for match in _matches(scan, words, ".", _DISCORD_TOKEN_END):
        lead = re.search(_DISCORD_TOKEN_START, scan.before(match.start(), 28))
        if lead and looks_generated(lead[0] + match[0]):
            scan.add("Discord bot token", match.start() - len(lead[0]), match.end(), V0_2)


def _is_token(label: str, random_part: str) -> bool:
    if not re.fullmatch(_LABEL, label) or is_blanked_out(random_part):
        return False
    words = words_of_name(label)
    if not ID_LABELS.isdisjoint(words):
        return False
    if TOKEN_LABELS.isdisjoint(words):
        holds_a_hash = re.search(_HASH, random_part)  # As the name of a build, a branch or a container does.
        return len(random_part) >= 32 and not holds_a_hash and looks_random(random_part)
    return len(random_part) >= 28 and looks_random(random_part) and words != ("test",)


def find_web_tokens(scan: Scan) -> None:
    for match in scan.matches("eyJ", _WEB_TOKEN):
        if match["signed"]:
            scan.add("JSON web token", *match.span(), V0_1)
        elif match["claims"] and looks_generated(match["claims"]):
            scan.add("JSON web token", *match.span(), V0_2)


def _find_spaced_web_tokens(scan: Scan, words: str) -> None:
    for match in _matches(scan, words, "ey", _SPACED_WEB_TOKEN):
        if match["signed"] and _starts_word(scan, match.start()):
            scan.add("JSON web token", *match.span(), V0_2)


def find_telegram_tokens(scan: Scan) -> None:
    """Finds `<bot's number>:AA…`, whose only literal is in the middle."""
    for match in scan.matches(":AA", r"(?<=\d{8}:AA)[\w-]{30,}"):
        before = scan.before(match.start(), 12)
        number_length = len(before) - len(before.rstrip(string.digits))
        scan.add("Telegram bot token", match.start() - number_length, match.end(), V0_1)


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
