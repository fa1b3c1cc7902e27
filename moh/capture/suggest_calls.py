"""Reads `moh remember --suggest` out of an agent's shell call, as a sandbox may keep it from saving."""

import os
from collections.abc import Iterator, Sequence

from moh.memory.suggestions import Suggestion
from moh.syntax.command_line import commands_run

_WITH_A_VALUE = ("--type", "--topic", "--path")
_FLAGS = ("--suggest", "--json", "--global")


def suggestions_in(script: str) -> list[Suggestion]:
    """What a shell script suggests. A call that moh would answer with a usage error gives nothing."""
    return list(dict.fromkeys(each for words in remember_calls(script) if (each := _suggestion(words))))


def suggests(arguments: Sequence[str]) -> bool:
    """Whether a `moh remember` only suggests. `--global` does too, as an agent has no terminal."""
    return "--suggest" in arguments or "--global" in arguments


def remember_calls(script: str) -> Iterator[Sequence[str]]:
    """The arguments of each `moh remember` that a script runs."""
    for run in commands_run(script, os.curdir):
        words = run.words[1:] if run.program == "moh" else ()
        while words[:1] == ("-C",):
            words = words[2:]
        if words[:1] == ("remember",) and "--help" not in words:
            yield [run.stdin.strip() if word == "-" else word for word in words[1:]]


def _suggestion(arguments: Sequence[str]) -> Suggestion | None:
    text: list[str] = []
    options: dict[str, list[str]] = {}
    words = iter(arguments)
    for word in words:
        name, equals, value = word.partition("=")
        if word == "--":
            text += words
        elif name in _WITH_A_VALUE:
            options.setdefault(name, []).append(value if equals else next(words, ""))
        elif word in _FLAGS:
            options[word] = []
        elif word.startswith("-"):
            return None
        else:
            text.append(word)
    is_unknown = all(word.startswith("$") and " " not in word for word in text)  # As in "$(cat note)".
    if is_unknown or not suggests(list(options)):
        return None
    return Suggestion(
        " ".join(text),
        type=options.get("--type", [""])[-1],
        topic=options.get("--topic", [""])[-1],
        paths=tuple(options.get("--path", ())),
        is_global="--global" in options,
    )
