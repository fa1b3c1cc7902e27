"""Changing one setting in a TOML file, and nothing else in it."""

from collections.abc import Mapping
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from moh.base.errors import MohError
from moh.base.text import newline_of

TomlValue = list[str] | Mapping[str, object]


def load_toml(text: str, name: str) -> tomlkit.TOMLDocument:
    try:
        return tomlkit.parse(text)
    except (TOMLKitError, RecursionError) as error:
        raise MohError(f"{name}: not valid TOML ({error}); mend it and try again") from None


def with_setting(text: str, name: str, place: tuple[str, str], value: TomlValue) -> str:
    """The text with a setting added.

    A list's items join those that are there. A table that is there stays as it is.
    """
    document: Any = load_toml(text, name)
    section, key = place
    table = document.get(section)
    if table is None:
        document[section] = {key: value}
    elif not isinstance(table, dict) or (
        isinstance(value, list) and not isinstance(table.get(key, []), list)
    ):
        raise MohError(f"{name}: {section}.{key} has the wrong type; mend it and try again")
    elif key not in table:
        table[key] = value
    elif isinstance(value, list):
        table[key].extend(item for item in value if item not in table[key])
    return _styled_like(text, document.as_string())


def without_setting(text: str, name: str, place: tuple[str, str], value: TomlValue) -> str:
    """Undo `with_setting`. Empty text if nothing is left."""
    document: Any = load_toml(text, name)
    section, key = place
    table = document.get(section)
    present = table.get(key) if isinstance(table, dict) else None
    if present == value:
        del table[key]
        if not table and "#" not in table.as_string():
            del document[section]
    elif isinstance(value, list) and isinstance(present, list):
        for item in set(value) & set(present):
            present.remove(item)
    return _styled_like(text, document.as_string())


def _styled_like(old: str, new: str) -> str:
    """The new text, with the line ends and the last blank lines of the old.

    tomlkit ends new lines with LF, and sets new tables off with blank lines that outlast them.
    """
    if new == old or not old.strip():
        return new
    if newline_of(old) == "\r\n":
        new = new.replace("\r\n", "\n").replace("\n", "\r\n")
    body = new.rstrip("\r\n")
    return body and body + old[len(old.rstrip("\r\n")) :]
