"""What in a fact's text and paths calls for it: a glob, a file's name, a command or an error message.

A trigger's key is a word that any call which it fits must have, so that few are ever tried.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from moh.agents.delivery.activity import plain_words
from moh.agents.delivery.table import ERROR_KEY, GAP
from moh.memory.fact import INSTRUCTION, Fact
from moh.syntax.command_line import commands_run
from moh.syntax.globs import is_glob, landmarks

_AROUND_A_NAME = "`'\"“”‘’,;!?<>"
_CODE_SPAN = r"`([^`]+)`"
_QUOTATION = r"\"([^\"]+)\"|“([^”]+)”|「([^」]+)」|(?<!\w)['‘]([^'‘’]+)['’](?!\w)"
_LEFT_OUT = r"\.\.\.|…|<[^<>]*>|\{[^{}]*\}"
_ERROR_NAME = r"[\w.]+(?:Error|Exception|Warning)|[A-Z][A-Z\d_-]{3,}"
_PROGRAM = r"[a-z][\w.+-]*"
_SHORTEST_MESSAGE = 10
# Alone these say nothing of a call: they are in every other one, or are as often a variable's name.
_EVERYDAY = frozenset(
    """
    bash cat cd cp date diff echo env exit export false file find git grep head id ls mkdir mv node printf pwd
    python python3 read return rm sed set sh sleep sort source tail test time touch true type wc which
    """.split()  # noqa: SIM905
)


class Trigger(NamedTuple):
    key: str
    kind: str
    """glob, name, command or error."""
    pattern: str
    label: str = ""
    """How the fact spells it, where that differs."""


def triggers_of(fact: Fact) -> list[Trigger]:
    text = fact.text
    found = [Trigger(key, "glob", glob) for glob in fact.paths for key in landmarks(glob)]
    for name in _names(text):
        # Under a scope, a bare name means a file there, and the scope already brings the fact.
        if not fact.paths or ("/" in name and fact.origin != INSTRUCTION):
            found += _file_triggers(name)
    if "`" in text:
        for span in re.findall(_CODE_SPAN, text):
            found += (*_command_triggers(span), *_error_triggers(span))
        text = re.sub(_CODE_SPAN, "", text)
    if any(mark in text for mark in "\"“「'‘"):
        for quoted in re.findall(_QUOTATION, text):
            found += _error_triggers("".join(quoted))
    return list(dict.fromkeys(found))


def _names(text: str) -> Iterator[str]:
    """Words that may name a file. Only a file that an agent touches can match one, so none is doubted."""
    for word in text.replace("](", " ").replace("`", " ").split():
        if "." in word[:-1] or "/" in word or "\\" in word or "file" in word[1:]:
            name = word.strip(_AROUND_A_NAME).lstrip("([@").rstrip(".:)]" + _AROUND_A_NAME)
            if name.startswith("**") and name.endswith("**"):
                name = name[2:-2]
            name = name.removesuffix("'s").partition(":")[0].partition("#")[0].replace("\\", "/")
            if name and not name.endswith("/"):
                yield name


def _file_triggers(name: str) -> Iterator[Trigger]:
    if not is_glob(name):
        yield Trigger(name.rpartition("/")[2], "name", name)
    elif "/" in name and not name.startswith("*"):
        yield from (Trigger(key, "glob", name) for key in landmarks(name) if key)


def _command_triggers(span: str) -> Iterator[Trigger]:
    """A command's program and subcommands. Its options vary from call to call, and are mostly left out."""
    if "(" in span or not span.strip():
        return
    commands = commands_run(re.sub(_LEFT_OUT, "$", span.removeprefix("$ ")))
    for command, following in zip(commands, [*commands[1:], None], strict=False):
        is_a_wrapper = (
            following and following.words and command.words[-len(following.words) :] == following.words
        )
        if is_a_wrapper or command.program == "cd" or not re.fullmatch(_PROGRAM, command.program):
            continue
        wanted = _telling_words(command.words[1:])
        if not wanted and command.program in _EVERYDAY:
            wanted = [word for word in command.words[1:] if word.startswith("-")]
        if wanted or command.program not in _EVERYDAY:
            yield Trigger(command.program, "command", " ".join(wanted), span)


def _telling_words(arguments: tuple[str, ...]) -> list[str]:
    """The first run of words that are no option, no option's value and no stand-in."""
    words: list[str] = []
    for before, word in zip(("", *arguments), arguments, strict=False):
        is_value = before.startswith("-") and "=" not in before
        if word.startswith("-") or is_value or word.isupper() or any(mark in word for mark in "$=[* "):
            if words:
                break
        else:
            words.append(word)
    return words


def _error_triggers(quoted: str) -> Iterator[Trigger]:
    pieces = [words for piece in re.split(_LEFT_OUT, quoted) if (words := plain_words(piece))]
    message = GAP.join(pieces)
    is_a_sentence = " " in quoted.strip() and " " in message and len(message) >= _SHORTEST_MESSAGE
    is_unspaced = not message.isascii() and len(message.encode()) >= _SHORTEST_MESSAGE
    if is_a_sentence or is_unspaced or re.fullmatch(_ERROR_NAME, quoted):
        yield Trigger(ERROR_KEY, "error", message, quoted)
