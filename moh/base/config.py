"""Settings: the defaults, then the user's config.json, then the repository's moh.json."""

import os
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from moh.base.errors import MohError, warn
from moh.base.files import inside, read_text
from moh.base.hints import Any, NamedTuple
from moh.base.quick_json import parse_json

CHECK_KINDS = ("lint", "test", "typecheck", "format")


class Config(NamedTuple):
    capture: bool = True
    save: str = "auto"
    budget_tokens: int = 1000
    instructions: bool = True
    retro_enabled: bool = True
    fail_on: float = 0.7
    threshold: float = 0.8
    keep_exchanges: int = 10
    window: int = 200_000
    tools: Mapping[str, str] = {}
    model_command: tuple[str, ...] = ()
    model_timeout: float = 60
    semantic_model: str | None = None
    mcp_history: bool = False
    check_fail_on: tuple[str, ...] = ()


class _Key(NamedTuple):
    field: str
    expected: str
    accepts: Callable[[Any], bool]
    user_only: bool = False


def _switch(field: str) -> _Key:
    return _Key(field, "true or false", lambda value: type(value) is bool)


def _count(field: str) -> _Key:
    return _Key(field, "a whole number above 0", lambda value: type(value) is int and value > 0)


def _share(field: str) -> _Key:
    return _Key(field, "a number from 0 to 1", lambda value: type(value) in (int, float) and 0 <= value <= 1)


def _is_word_list(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(word, str) for word in value)


def _is_tool_table(value: object) -> bool:
    return isinstance(value, dict) and all(
        name.strip() and kind in CHECK_KINDS for name, kind in value.items()
    )


_KEYS = {
    "memory.capture": _switch("capture"),
    "memory.instructions": _switch("instructions"),
    "memory.save": _Key(
        "save", '"auto", "topic" or "file"', lambda value: value in ("auto", "topic", "file")
    ),
    "memory.budgetTokens": _count("budget_tokens"),
    "check.failOn": _Key("check_fail_on", 'a list of codes, like ["stale-fact"]', _is_word_list),
    "retro.enabled": _switch("retro_enabled"),
    "retro.failOn": _share("fail_on"),
    "compaction.threshold": _share("threshold"),
    "compaction.keepExchanges": _count("keep_exchanges"),
    "compaction.window": _count("window"),
    "guardrails.tools": _Key("tools", f"an object from command to {' | '.join(CHECK_KINDS)}", _is_tool_table),
    "model.command": _Key("model_command", 'a list of words, like ["llm"]', _is_word_list, user_only=True),
    "model.timeout": _count("model_timeout")._replace(user_only=True),
    "mcp.history": _switch("mcp_history")._replace(user_only=True),
    "search.model": _Key(
        "semantic_model", "a folder's path", lambda value: type(value) is str, user_only=True
    ),
}
_SECTIONS = {name.partition(".")[0] for name in _KEYS}


def load_config(root: Path, home: Path) -> Config:
    personal = home / "config.json"
    text = read_text(personal) if os.path.exists(personal) else ""  # A sandbox may hide the whole folder.
    defaults = Config()._replace(**_settings(text, str(personal), trusted=True))
    return repository_config(read_text(inside(root, root / "moh.json")), defaults)


def repository_config(text: str, defaults: Config | None = None) -> Config:
    """The settings in the text of a moh.json. Without `defaults`, no user's own config has a say."""
    return (defaults or Config())._replace(**_settings(text, "moh.json", trusted=False))


def _settings(text: str, source: str, *, trusted: bool) -> dict[str, Any]:
    settings = {}
    for name, value in _entries(text, source):
        key = _KEYS.get(name)
        if key is None:
            warn(f"{source}: unknown key {name}{_suggestion(name)}")
        elif key.user_only and not trusted:
            warn(f"{source}: {name} is ignored, as only your own ~/.moh/config.json may set it")
        elif not key.accepts(value):
            raise MohError(f"{source}: {name} must be {key.expected}")
        else:
            settings[key.field] = tuple(value) if isinstance(value, list) else value
    return settings


def json_object(text: str, source: str) -> dict[str, Any]:
    """The object in a settings file; an empty one for an empty file."""
    try:
        document = parse_json(text) if text.strip() else {}
    except (RecursionError, ValueError) as error:
        from json import JSONDecodeError

        if isinstance(error, JSONDecodeError):
            raise MohError(f"{source}:{error.lineno}: not valid JSON ({error.msg}); mend that line") from None
        raise MohError(f"{source} is nested too deeply or holds an endless number") from None
    if not isinstance(document, dict):
        raise MohError(f"{source} must hold a JSON object")
    return document


def _entries(text: str, source: str) -> Iterator[tuple[str, Any]]:
    for section, values in json_object(text, source).items():
        if section in _SECTIONS and not isinstance(values, dict):
            raise MohError(f"{source}: {section} must be an object")
        if section in _SECTIONS:
            yield from ((f"{section}.{name}", value) for name, value in values.items())
        elif section != "$schema":
            yield section, values


def _suggestion(name: str) -> str:
    from difflib import get_close_matches

    return "".join(f"; did you mean {match}?" for match in get_close_matches(name, [*_KEYS, *_SECTIONS], 1))
