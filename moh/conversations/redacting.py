"""Making a log's events fit to store: without secrets, within limits, and at a bounded cost for each byte."""

from collections.abc import Sequence

from moh.clients.events import Event
from moh.clients.reader import Reader
from moh.secrets.detect import find_secrets, redact, redact_ends, without_secrets

MAX_OUTPUT = 4000
MAX_MESSAGE = 200_000
MANY_SECRETS = 20_000
_GLANCE = 100
_MARK = "[redacted: "
_FULL_OF_SECRETS = f"{_MARK}text full of secrets]"


def storable(event: Event, max_output: int | None = MAX_OUTPUT) -> Event:
    """Redact an event, and cut the middle out of a long output."""
    return event._replace(text=_redacted(event.text, None), output=_redacted(event.output, max_output))


def all_storable(events: Sequence[Event], reader: Reader) -> list[Event]:
    """Redact a log's events, and count with its reader what the limits cut."""
    clean = without_secrets({text for event in events for text in (event.text, event.output)})
    max_output = MAX_MESSAGE if reader.keeps_whole_output else MAX_OUTPUT

    def fit(text: str, limit: int) -> str:
        if text in clean:
            return text
        secrets = reader.notes.get("secrets", 0)
        if secrets > MANY_SECRETS and len(text) > 2 * _GLANCE and find_secrets(text[:_GLANCE]):
            reader.skip(f"texts that open with a secret, after the log's first {MANY_SECRETS:,} secrets")
            return _FULL_OF_SECRETS
        if len(text) > limit == MAX_MESSAGE:
            reader.skip(f"characters from the middle of texts over {limit:,} long", len(text) - limit)
        text = _redacted(text, limit)
        if found := text.count(_MARK):
            reader.notes["secrets"] = secrets + found
        return text

    return [
        event
        if event.text in clean and event.output in clean
        else event._replace(text=fit(event.text, MAX_MESSAGE), output=fit(event.output, max_output))
        for event in events
    ]


def _redacted(text: str, limit: int | None) -> str:
    if limit and len(text) > limit:
        head, tail = redact_ends(text, limit // 2)
        text = f"{head}\n[{len(text) - limit // 2 * 2:,} characters left out]\n{tail}"
    elif text:
        text = redact(text)
    # JSON can spell half of a surrogate pair, and UTF-8 cannot.
    return text if text.isascii() else text.encode(errors="replace").decode()
