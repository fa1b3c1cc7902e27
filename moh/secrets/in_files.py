"""Redacting the text of a file that is read line by line."""

import re
from collections.abc import Iterable

from moh.secrets.detect import find_secrets
from moh.secrets.scan import Secret

_STRUCTURE = r"\r\n?|\n|<!--|-->"
_OVERHANG = len("<!--") - 1


def without_secrets(text: str, secrets: Iterable[Secret] | None = None) -> str:
    """The text with these secrets redacted, or else all. Every line and comment ends where it did."""
    pieces, at = [], 0
    for secret in find_secrets(text) if secrets is None else secrets:
        pieces += [text[at : secret.start], f"[redacted: {secret.kind}]"]
        at = secret.end
        for mark in re.compile(_STRUCTURE).finditer(text, secret.start, secret.end + _OVERHANG):
            if mark.start() < secret.end:
                pieces.append(mark[0])
                at = max(at, mark.end())
    return "".join([*pieces, text[at:]])
