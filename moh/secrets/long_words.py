"""Tokens among a text's long words: by their vendor's prefix or mark, or else by their build."""

import re
from collections.abc import Iterable

from moh.secrets.scan import KEY, LETTERS_AND_DIGITS, V0_2, Scan, pattern
from moh.secrets.values import is_blanked_out, looks_generated, looks_random, words_of_name
from moh.secrets.vendors import MARKS, VENDORS
from moh.secrets.vocabulary import ID_LABELS, TOKEN_LABELS

# JSON with a space after its brace is encoded with another third letter, and a token may be unsigned.
_SPACED_WEB_TOKEN = r"[\w-]{15,}+(?P<signed>\.ey[\w/-]{15,}+\.[\w/-]*+=*)?"
_PADDED_WEB_TOKEN = r"[\w=-]{8,}+(?P<signed>\.[\w=-]{8,}+(?:\.[\w+/=-]++)?)?"

_PREFIXES = [
    (prefix, vendor, since)
    for since, vendors in VENDORS.items()
    for vendor in vendors
    for prefix in vendor.prefixes.split()
]

_LABEL_CHARACTERS = LETTERS_AND_DIGITS + "_-"
_LABEL = r"[A-Za-z][A-Za-z0-9]{1,11}(?:[_-][A-Za-z0-9]{1,8}){0,2}"
_HASH = r"[a-f0-9]{12}"
_NOT_A_FILE = r"(?![\w/-]|\.[a-z]{2,4}\b)"
_RANDOM_PART = r"[A-Za-z0-9]{12}[\w=-]{16,250}+" + _NOT_A_FILE

_DISCORD_TOKEN_START = r"(?<![\w-])[MNO][\w-]{23,26}\Z"
_DISCORD_TOKEN_END = r"[\w-]{6}\.[\w-]{27,38}(?![\w-])"


def find_among(scan: Scan, words: str) -> None:
    _find_by_prefix(scan, words)
    _find_unusual_web_tokens(scan, words)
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


def _find_unusual_web_tokens(scan: Scan, words: str) -> None:
    spaced = _matches(scan, words, "ey", _SPACED_WEB_TOKEN)
    padded = _matches(scan, words, "eyJ", _PADDED_WEB_TOKEN)
    for match in (*spaced, *padded):
        if match["signed"] and _starts_word(scan, match.start()):
            scan.add("JSON web token", *match.span(), V0_2)


def _starts_word(scan: Scan, at: int) -> bool:
    """Whether a word starts here. In escaped text one may also follow `\\n` or `%20`."""
    before = scan.before(at, 3)
    glued = before[-1:].isascii() and before[-1:].isalnum()
    return not glued or before[-2:-1] == "\\" or before[:1] == "%"
