"""YAML from an untrusted repository, with line numbers. To change a file, splice its text at those lines."""

import warnings
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.composer import Composer
from ruamel.yaml.error import YAMLError
from ruamel.yaml.events import AliasEvent

from moh.base.errors import MohError

MAX_DEPTH = 100
MAX_NODES = 200_000


def load_yaml(text: str, name: str) -> Any:
    """The first document, in ruamel.yaml's round-trip types. None for an empty file."""
    return next(iter(load_yaml_documents(text, name)), None)


def load_main_document(text: str, name: str) -> Any:
    """The last document that holds anything. GitLab puts a header document before the one that matters."""
    filled = [document for document in load_yaml_documents(text, name) if document is not None]
    return filled[-1] if filled else None


def load_yaml_documents(text: str, name: str) -> list[Any]:
    parser = YAML(typ="rt")
    parser.allow_duplicate_keys = True
    parser.Composer = _BoundedComposer
    try:
        with warnings.catch_warnings(action="ignore"):
            return list(parser.load_all(text))
    except _OverLimit as limit:
        raise MohError(f"{name} is over the limit of {limit}") from None
    except (YAMLError, ValueError, TypeError, KeyError, AssertionError) as error:
        mark = getattr(error, "problem_mark", None)
        problem = getattr(error, "problem", None) or str(error).partition("\n")[0]
        raise MohError(f"{name}{f':{mark.line + 1}' if mark else ''}: not valid YAML ({problem})") from None


class _OverLimit(Exception):
    pass


class _BoundedComposer(Composer):
    """Counts nodes as if aliases were expanded, so that nothing that walks the result can blow up."""

    def __init__(self, loader: Any = None) -> None:
        super().__init__(loader)
        self._levels = self._total = 0
        self._sizes: dict[Any, int] = {}

    def compose_node(self, parent: Any, index: Any) -> Any:
        if self._levels > MAX_DEPTH:
            raise _OverLimit(f"{MAX_DEPTH} levels of YAML nesting")
        is_alias, before = self.parser.check_event(AliasEvent), self._total
        self._levels += 1
        node = super().compose_node(parent, index)
        self._levels -= 1
        # An alias of a node that has no size yet is inside that node, and would expand for ever.
        self._total += self._sizes.get(node, MAX_NODES) if is_alias else 1
        self._sizes[node] = self._total - before
        if self._total > MAX_NODES:
            raise _OverLimit(f"{MAX_NODES:,} YAML nodes, aliases expanded")
        return node
