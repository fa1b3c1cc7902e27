"""Loading `pathlib` without `urllib.parse` and `ipaddress`, which cost a tenth of a prompt hook."""

import sys
from types import ModuleType


def load_pathlib() -> None:
    """Import `pathlib`. Before Python 3.13 it loads those two for `as_uri` alone, so let that call do it."""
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
