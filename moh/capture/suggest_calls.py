"""Reads `moh remember --suggest` out of an agent's shell call, as a sandbox may keep it from saving."""

import os
from collections.abc import Iterator, Sequence

from moh.memory.suggestions import Suggestion
from moh.syntax.command_line import commands_run

_WITH_A_VALUE = ("--type", "--topic", "--path")
_FLAGS = ("--suggest", "--json", "--global")


def suggestions_in(script: str) -> list[Suggestion]:
    """What a shell script suggests. A call that moh would answer with a usage error gives nothing."""
    return list(dict.fromkeys(each for words in _remember_calls(script) if (each := _suggestion(words))))


def only_suggests(script: str) -> bool:
    """Whether every `moh remember` in a script only suggests."""
    calls = list(_remember_calls(script))
    return bool(calls) and all("--suggest" in words or "--global" in words for words in calls)


def _remember_calls(script: str) -> Iterator[Sequence[str]]:
    for run in commands_run(script, os.curdir):
        if run.program == "moh" and run.words[1:2] == ("remember",):
            yield [run.stdin.strip() if word == "-" else word for word in run.words[2:]]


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
    if not text or not ("--suggest" in options or "--global" in options):  # An agent has no terminal.
        return None
    return Suggestion(
        " ".join(text),
        type=options.get("--type", [""])[-1],
        topic=options.get("--topic", [""])[-1],
        paths=tuple(options.get("--path", ())),
        is_global="--global" in options,
    )
