"""Two short cuts through Python's imports, which are most of what a hook costs."""

import os
import sys
from collections.abc import Sequence
from types import ModuleType

from moh.base.hints import TYPE_CHECKING

if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec, SourceFileLoader
else:  # The same classes, without loading `importlib`.
    ModuleSpec, SourceFileLoader = type(__spec__), type(__loader__)


class OwnModuleFinder:
    """Finds one of moh's modules by its name. Python would first ask each finder, and list the folder."""

    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, target: object = None) -> "ModuleSpec | None":
        if not (path and name.startswith("moh.")):
            return None
        stem = f"{path[0]}{os.sep}{name.rpartition('.')[2]}"
        for file, folders in ((f"{stem}.py", None), (f"{stem}{os.sep}__init__.py", [stem])):
            if os.access(file, os.F_OK):
                spec = ModuleSpec(name, SourceFileLoader(name, file), origin=file)
                spec.has_location, spec.submodule_search_locations = True, folders
                return spec
        return None


def load_pathlib() -> None:
    """Import `pathlib` without `urllib.parse`, which before Python 3.13 it loads for `as_uri` alone."""
    if sys.version_info >= (3, 13) or "pathlib" in sys.modules or "urllib.parse" in sys.modules:
        return
    stand_in = sys.modules["urllib.parse"] = ModuleType("urllib.parse")
    vars(stand_in)["quote_from_bytes"] = _quote_from_bytes
    try:
        __import__("pathlib")
    finally:
        del sys.modules["urllib.parse"]


def _quote_from_bytes(path: bytes) -> str:
    from urllib.parse import quote_from_bytes

    return quote_from_bytes(path)
