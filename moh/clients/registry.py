"""The list of clients, and the loading of each part of one when it is first needed.

A client's folder has `install.py` with `CLIENT`. It has `hook.py` with `DIALECT` if the client can call
moh, and `log.py` with `LOGS` if moh can read its conversations.
"""

from moh.base.hints import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from moh.clients.dialect import HookDialect
    from moh.clients.install import Client
    from moh.clients.logs import LogSource

# In this order they are listed to the user, and asked whether a log is theirs.
NAMES = (
    "claude",
    "codex",
    "gemini",
    "opencode",
    "copilot",
    "cursor",
    "qwen",
    "other",
)


def clients() -> "dict[str, Client]":
    return {name: _load(name, "install", "CLIENT") for name in NAMES}


def dialect_of(name: str) -> "HookDialect | None":
    dialect: HookDialect | None = _load(name, "hook", "DIALECT")
    return dialect


def dialects() -> "dict[str, HookDialect]":
    return {name: dialect for name in NAMES if (dialect := dialect_of(name))}


def log_source_of(name: str) -> "LogSource | None":
    source: LogSource | None = _load(name, "log", "LOGS")
    return source


def log_sources() -> "dict[str, LogSource]":
    return {name: source for name in NAMES if (source := log_source_of(name))}


def _load(name: str, part: str, value: str) -> Any:
    """Import one value from a client's folder. None where there is no such client or part."""
    if name not in NAMES:
        return None
    module = f"moh.clients.{name}.{part}"
    try:
        return getattr(__import__(module, fromlist=[value]), value)  # `importlib` costs a hook time.
    except ModuleNotFoundError as error:
        if error.name != module:
            raise
        return None
