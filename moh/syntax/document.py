"""YAML, JSON, TOML and INI behind one forgiving view: what is missing or misshapen reads as empty."""

import configparser
import re
import tomllib
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from ruamel.yaml.comments import CommentedMap, CommentedSeq, TaggedScalar
from ruamel.yaml.scalarbool import ScalarBoolean
from ruamel.yaml.scalarstring import FoldedScalarString, LiteralScalarString

from moh.base.errors import MohError
from moh.syntax.jsonc import parse_jsonc
from moh.syntax.yaml import load_main_document


class Node:
    """A value that knows its file and line."""

    def __init__(
        self, value: Any, file: str, source: str = "", parent: "Node | None" = None, key: Any = None
    ) -> None:
        self.value = value.value if isinstance(value, TaggedScalar) else value
        self.file = file
        self.source = source
        self._parent = parent
        self._key = key

    def __bool__(self) -> bool:
        return self.value is not None

    def __contains__(self, key: str) -> bool:
        return self.is_map and key in self.value

    def __getitem__(self, key: str) -> "Node":
        return self._child(key, self.value.get(key) if self.is_map else None)

    def dig(self, dotted: str) -> "Node":
        node = self
        for key in filter(None, dotted.split(".")):
            node = node[key]
        return node

    @property
    def is_map(self) -> bool:
        return isinstance(self.value, dict)

    @property
    def is_list(self) -> bool:
        return isinstance(self.value, list)

    @property
    def text(self) -> str:
        if isinstance(self.value, bool | ScalarBoolean):
            return "true" if self.value else "false"
        return "" if self.value is None or self.is_map or self.is_list else str(self.value)

    def items(self) -> list[tuple[str, "Node"]]:
        return [(str(k), self._child(k, v)) for k, v in self.value.items()] if self.is_map else []

    def elements(self) -> list["Node"]:
        """A list's elements. Any other value is a list of one."""
        if self.is_list:
            return [self._child(index, value) for index, value in enumerate(self.value)]
        return [self] if self else []

    def each(self) -> Iterator["Node"]:
        """The elements, with nested lists flattened."""
        for element in self.elements():
            yield from element.each() if element.is_list else [element]

    def texts(self) -> list[str]:
        return [node.text for node in self.each() if node.text]

    def names(self) -> list[str]:
        """The keys of a map, or else the texts."""
        return [key for key, _ in self.items()] or self.texts()

    def pairs(self) -> dict[str, str]:
        return {key: node.text for key, node in self.items()}

    @cached_property
    def line(self) -> int:
        """Where the value starts, from 1."""
        if self._parent is None:
            return 1
        if isinstance(self._parent.value, CommentedMap | CommentedSeq):
            row = _yaml_row(self._parent.value, self._key)
            starts_below = isinstance(self.value, LiteralScalarString | FoldedScalarString)
            return self._parent.line if row is None else row + 1 + starts_below
        line = self.source.count("\n", 0, self._offset) + 1
        opens_block = re.compile(r"""[^\n=]*=[ \t]*(?:"{3}|'{3})\r?\n""").match(self.source, self._offset)
        return line + bool(opens_block)

    @cached_property
    def _offset(self) -> int:
        """Where the key is, searched for after its parent: JSON, TOML and INI parsers keep no positions."""
        if self._parent is None:
            return 0
        key = re.escape(str(self._key))
        if isinstance(self._key, int):
            patterns = [re.escape(self.text[:20])]
        elif self.file.endswith(".json") or self.source.lstrip().startswith("{"):
            patterns = [rf'"{key}"\s*:']
        else:
            header = r"""["']?\.["']?""".join(map(re.escape, self._keys))
            patterns = [rf"^\[+{header}[\"']?[.\]]", rf"""(?<![\w"'-])(["']?){key}\1[ \t]*[=.:]"""]
        start = self._parent._offset
        matches = (re.compile(pattern, re.MULTILINE).search(self.source, start) for pattern in patterns)
        return next((match.start() for match in matches if match), start)

    @property
    def _keys(self) -> list[str]:
        return [] if self._parent is None else [*self._parent._keys, str(self._key)]

    def _child(self, key: Any, value: Any) -> "Node":
        return Node(value, self.file, self.source, self, key)


def _yaml_row(parent: Any, key: Any) -> int | None:
    """A key's line, from 0. One that came through `<<` has its line in the map that was merged."""
    if position := (parent.lc.data or {}).get(key):
        return int(position[0])
    merged = (entry[1] if isinstance(entry, tuple) else entry for entry in getattr(parent, "merge", ()))
    return next((_yaml_row(source, key) for source in merged if key in source), None)


def parse(text: str, file: str) -> Node:
    """Parse a config. Its format goes by the file's name, and for an rc file by how it starts."""
    try:
        return Node(_load(text, file), file, text)
    except (ValueError, RecursionError, configparser.Error) as error:
        reason = str(error).partition("\n")[0][:80]
        raise MohError(f"{file} cannot be parsed ({reason})") from None


def _load(text: str, file: str) -> Any:
    if not text.strip():
        return None
    if file.endswith((".toml", "Pipfile")):
        return tomllib.loads(text)
    if file.endswith((".ini", ".cfg")):
        ini = configparser.ConfigParser(interpolation=None, strict=False, allow_no_value=True)
        ini.read_string(text, file)
        return {name: dict(ini[name]) for name in ini.sections()}
    if file.endswith((".json", ".jsonc")) or (file.endswith("rc") and text.lstrip().startswith("{")):
        return parse_jsonc(text)
    return load_main_document(text, file)
