"""Git-native memory and retrospectives for a team and its coding agents."""

from moh.base.hints import TYPE_CHECKING

if TYPE_CHECKING:
    from moh.api import Memory
    from moh.base.errors import MohError, Refused
    from moh.conversations.conversation import Conversation
    from moh.conversations.history import HistoryHit
    from moh.memory.fact import Fact
    from moh.memory.hits import Hit

__version__ = "0.2.0"
__all__ = ["Conversation", "Fact", "HistoryHit", "Hit", "Memory", "MohError", "Refused", "__version__"]

# Loaded on first use, since every hook call imports this package.
_HOMES = {
    "Conversation": "moh.conversations.conversation",
    "Fact": "moh.memory.fact",
    "HistoryHit": "moh.conversations.history",
    "Hit": "moh.memory.hits",
    "Memory": "moh.api",
    "MohError": "moh.base.errors",
    "Refused": "moh.base.errors",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'moh' has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module(_HOMES[name]), name)
