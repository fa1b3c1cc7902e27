"""Finds credentials in text: by their own shape, by their place, or by the name that introduces them."""

from operator import attrgetter

from moh.secrets import named, places, tokens
from moh.secrets.scan import Scan, Secret

# The more exact the kind that a finder gives, the earlier it stands.
_FINDERS = (
    tokens.find_private_keys,
    tokens.find_vendor_tokens,
    tokens.find_web_tokens,
    tokens.find_telegram_tokens,
    places.find_in_urls_and_commands,
    places.find_in_logins,
    places.find_in_headers,
    named.find_after_names,
    named.find_before_names,
)


def find_secrets(text: str) -> list[Secret]:
    """The secrets in the text, in order. Overlapping ones are joined, under the more exact kind."""
    scan = Scan(text)
    for find in _FINDERS:
        find(scan)
    return _joined(scan.found)


def redact(text: str) -> str:
    """The text with `[redacted: <kind>]` in place of each secret."""
    pieces, at = [], 0
    for secret in find_secrets(text):
        pieces += [text[at : secret.start], f"[redacted: {secret.kind}]"]
        at = secret.end
    return "".join([*pieces, text[at:]])


def _joined(found: list[Secret]) -> list[Secret]:
    joined: list[Secret] = []
    for secret in sorted(found, key=attrgetter("start")):
        if joined and secret.start < joined[-1].end:
            joined[-1] = joined[-1]._replace(end=max(secret.end, joined[-1].end))
        else:
            joined.append(secret)
    return joined
