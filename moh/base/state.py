"""Private JSON files that carry a version, and hold only what moh can do without or work out again."""

import os
from collections.abc import Callable, Mapping

from moh.base.hints import TYPE_CHECKING, Any, TypeVar
from moh.base.quick_json import dump_json, parse_json

if TYPE_CHECKING:  # A tool hook that matches nothing has no time for `pathlib`.
    from pathlib import Path

_Value = TypeVar("_Value")


def read_state(
    path: str | os.PathLike[str], version: int, build: Callable[[dict[str, Any]], _Value]
) -> _Value | None:
    """What `build` makes of a file's fields. None where it is missing, damaged or of another version."""
    try:
        with open(path, "rb") as file:
            return parse_state(file.read(), version, build)
    except OSError:
        return None


def write_state(path: "Path", version: int, fields: Mapping[str, object], *, durable: bool = True) -> None:
    """Replace the file whole, for its owner alone."""
    from moh.base.files import write_atomically

    write_atomically(path, state_line(version, fields), 0o600, durable=durable)


def parse_state(data: bytes, version: int, build: Callable[[dict[str, Any]], _Value]) -> _Value | None:
    """Read one record. `build` may take the shape of its fields for granted: any other counts as damage."""
    try:
        fields = parse_json(data)
        return build(fields) if fields.pop("version") == version else None
    except (AttributeError, LookupError, RecursionError, TypeError, ValueError):
        return None


def state_line(version: int, fields: Mapping[str, object]) -> bytes:
    """One record, as a line of JSON."""
    return dump_json({"version": version, **fields}).encode() + b"\n"
