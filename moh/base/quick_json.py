"""Reading JSON with CPython's own scanner. Importing `json` compiles six patterns, a tenth of a tool hook."""

from types import SimpleNamespace
from typing import Any

_AS_JSON_DOES = SimpleNamespace(
    strict=True,
    object_hook=None,
    object_pairs_hook=None,
    parse_float=float,
    parse_int=int,
    parse_constant=float,
)


def parse_json(data: bytes | str) -> Any:
    """What `json.loads` gives or raises. Anything but a plain, whole document is left to that."""
    try:
        text = data if isinstance(data, str) else data.decode()
        value, end = __import__("_json").make_scanner(_AS_JSON_DOES)(text, 0)
        if not text[end:].strip(" \t\r\n"):
            return value
    except Exception:  # The scanner cannot even word its complaint until `json` is loaded.
        pass
    import json

    return json.loads(data)
