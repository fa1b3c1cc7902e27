"""Redacting the text of a file that is read line by line."""

import re
from collections.abc import Iterable

from moh.secrets.detect import find_secrets
from moh.secrets.scan import Secret


def without_secrets(text: str, secrets: Iterable[Secret] | None = None) -> str:
    """The text with these secrets redacted, or else all. Every line keeps its number."""
    pieces, at = [], 0
    for secret in find_secrets(text) if secrets is None else secrets:
        line_ends = re.findall(r"\r\n?|\n", text[secret.start : secret.end])
        pieces += [text[at : secret.start], f"[redacted: {secret.kind}]", *line_ends]
        at = secret.end
    return "".join([*pieces, text[at:]])
