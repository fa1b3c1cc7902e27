"""Reading the aliases of Mix and Grunt. Dependencies add tasks to both, so neither list is complete."""

import re
from typing import NamedTuple

from moh.tasks.definitions import Definitions, TaskFiles

_MIX_ALIAS = re.compile(r'"?([\w.]+)"?: (\[\s*"[^\]]*\]|"[^"]*")')
_GRUNT_ALIAS = re.compile(
    r"""registerTask[( ]\s*["']([\w:-]+)["'],[^\[\n]*?\s*(\[[^\]]*\]|["'][\w: -]+["']\s*\))"""
)


class Alias(NamedTuple):
    name: str
    offset: int
    tasks: list[str]


def mix_aliases(text: str) -> list[Alias]:
    start = re.search(r"defp? aliases|aliases: \[", text)
    if start is None:
        return []
    matches = _MIX_ALIAS.finditer(text, start.end())
    return [Alias(match[1], match.start(), re.findall(r'"([^"]*)"', match[2])) for match in matches]


def grunt_aliases(text: str) -> list[Alias]:
    matches = _GRUNT_ALIAS.finditer(text)
    return [Alias(match[1], match.start(), re.findall(r"[\w:-]+", match[2])) for match in matches]


def read_mix(files: TaskFiles, file: str) -> Definitions:
    return _definitions(mix_aliases(files.text(file)))


def read_grunt(files: TaskFiles, file: str) -> Definitions:
    return _definitions(grunt_aliases(files.text(file)))


def _definitions(aliases: list[Alias]) -> Definitions:
    return Definitions({alias.name: "\n".join(alias.tasks) for alias in aliases}, is_complete=False)
