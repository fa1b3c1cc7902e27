"""JSON by CPython's own scanner and encoder. Importing `json` compiles six patterns, a tenth of a hook."""

from types import SimpleNamespace

from moh.base.hints import Any

_AS_JSON_DOES = SimpleNamespace(
    strict=True,
    object_hook=None,
    object_pairs_hook=None,
    parse_float=float,
    parse_int=int,
    parse_constant=float,
)
_SWITCHES = (False, False, True)  # sort_keys, skipkeys, allow_nan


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


def dump_json(value: object) -> str:
    """What `json.dumps` gives or raises. Anything but plain data is left to that."""
    try:
        module = __import__("_json")
        encode = module.make_encoder({}, None, module.encode_basestring_ascii, None, ": ", ", ", *_SWITCHES)
        return "".join(encode(value, 0))
    except Exception:
        import json

        return json.dumps(value)
