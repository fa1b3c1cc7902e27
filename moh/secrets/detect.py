"""Finds credentials in text: by their own shape, by their place, or by the name that introduces them."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from itertools import accumulate
from operator import attrgetter

from moh.secrets import named, places, settings, tables, tokens
from moh.secrets.scan import V0_2, Scan, Secret
from moh.secrets.visible import Stripped, without_escapes, without_invisible

# The more exact the kind that a finder gives, the earlier it stands.
_FINDERS = (
    tokens.find_private_keys,
    tokens.find_putty_keys,
    tokens.find_encoded_private_keys,
    tokens.find_web_tokens,
    tokens.find_telegram_tokens,
    tokens.find_long_tokens,
    places.find_in_urls_and_commands,
    places.find_after_flags,
    places.find_in_logins,
    places.find_in_headers,
    named.find_after_names,
    named.find_before_names,
    settings.find_assigned,
    settings.find_laid_out,
    settings.find_named_afterwards,
    tables.find_in_tables,
    tables.find_in_kubernetes_secrets,
)
_SHORT = 200
# Ends a line, a command, a table, a YAML document and the body of a key.
_BETWEEN_TEXTS = "\n;\n---\n"
_FEW = 50
_REACH_OF_A_NAME = 300
_MARGIN = 8000  # Longer than an RSA key of 8,192 bits.


def find_secrets(text: str) -> list[Secret]:
    """The secrets in the text, in order. Overlapping ones are joined, under the more exact kind.

    Colours and invisible characters hide none. Their places are those in the text as it was given.
    """
    plain = without_escapes(text)
    return _joined(_in_stripped(plain, _in_plain_text) if plain else _in_plain_text(text))


def redact(text: str) -> str:
    """The text with `[redacted: <kind>]` in place of each secret."""
    return _redacted(text, find_secrets(text), 0, len(text))


def redact_ends(text: str, keep: int) -> tuple[str, str]:
    """The first and last `keep` characters of a long text, redacted. Most of the middle is not read.

    Each end is read with a margin, as half a secret is not recognised.
    """
    if len(text) <= 2 * (keep + _MARGIN):
        head = tail = text
        in_head = in_tail = find_secrets(text)
    else:
        head, tail = text[: keep + _MARGIN], text[-keep - _MARGIN :]
        in_head, in_tail = find_secrets(head), find_secrets(tail)
    return _redacted(head, in_head, 0, keep), _redacted(tail, in_tail, len(tail) - keep, len(tail))


def without_secrets(texts: Iterable[str]) -> set[str]:
    """Some of the texts that hold no secret: the short, plain ones, if there are many.

    They are read as one text, since starting the finders costs a short text more than running them.
    """
    short = [text for text in texts if len(text) <= _SHORT and _is_plain(text)]
    if len(short) < _FEW:
        return set()
    ends = list(accumulate(len(text) + len(_BETWEEN_TEXTS) for text in short))
    clean = set(short)
    for secret in find_secrets(_BETWEEN_TEXTS.join(short)):
        clean.difference_update(short[bisect_right(ends, secret.start) : bisect_left(ends, secret.end) + 1])
    return clean


def _is_plain(text: str) -> bool:
    """Whether nothing in a text could change how the next one is read, as an open escape sequence would."""
    return text.replace("\n", "").replace("\t", "").isprintable() and "-----BEGIN" not in text


def _redacted(text: str, secrets: list[Secret], start: int, end: int) -> str:
    """A part of a text, without the secrets that reach into it."""
    pieces, at = [], start
    for secret in secrets:
        if secret.end > start and secret.start < end:
            pieces += [text[at : secret.start], f"[redacted: {secret.kind}]"]
            at = secret.end
    return "".join([*pieces, text[at:end]])


def _in_plain_text(text: str) -> list[Secret]:
    """Looks with and without invisible characters, as one may split a secret, or part it from a word."""
    visible = without_invisible(text)
    return _in_text(text) + (_in_stripped(visible, _in_text) if visible else [])


def _in_stripped(stripped: Stripped, find: Callable[[str], list[Secret]]) -> list[Secret]:
    """What is found in a stripped text, at its place in the original. Near a cut, a form counts as new."""
    return [
        Secret(
            kind,
            *stripped.original_span(start, end),
            V0_2 if stripped.is_cut_between(start - _REACH_OF_A_NAME, end + _REACH_OF_A_NAME) else since,
        )
        for kind, start, end, since in find(stripped.text)
    ]


def _in_text(text: str) -> list[Secret]:
    scan = Scan(text)
    for find in _FINDERS:
        find(scan)
    return list(scan.found.values())


def _joined(found: list[Secret]) -> list[Secret]:
    joined: list[Secret] = []
    for secret in sorted(found, key=attrgetter("start")):
        if joined and secret.start < joined[-1].end:
            last = joined[-1]
            joined[-1] = last._replace(end=max(secret.end, last.end), since=min(secret.since, last.since))
        else:
            joined.append(secret)
    return joined
