"""What a sentence forbids outright. A ban with a condition is left alone, as no matcher could honour it.

A statement is reworded so that each ban says "never" or "forbidden", and is then read in four shapes:

- an order: Never run `npm install` or `yarn`.
- a verdict: `rm -rf` is forbidden. Files under vendor/ must not be edited.
- a choice: Use pnpm instead of npm.
- an idiom: Never force-push.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from moh.enforce.statement import CODE, StatementWords, statements_in
from moh.language import lexicon
from moh.language.phrases import word_set

BanAction = Literal["run", "edit", "add"]

_RUN = lexicon.phrases("to run")
_EDIT = lexicon.phrases("to edit")
_EMPHASIS = lexicon.phrases("emphasis")
_BEFORE_A_NAME = lexicon.phrases("before a name")
_AFTER_A_NAME = lexicon.phrases("after a name")
_NOT_TO_BE_RUN = lexicon.phrases("not to be run")
_NOT_TO_BE_EDITED = lexicon.phrases("not to be edited")
_IS_GENERATED = lexicon.phrases("is generated")
_CHOOSE = lexicon.phrases("choice")
_REJECT = lexicon.phrases("instead of", "rejection")
_FORCE_PUSH = lexicon.phrases("to force a push")
_PUSH_TO = lexicon.phrases("to push to")

_CHOOSING = word_set("use uses run prefer")
_MAIN_BRANCHES = ("main", "master")
_CODE_NAME = re.compile(r"\w*(?:(?:\.|::)\w+)+|\w+!|@ts-[\w-]+")
_FILE_ENDINGS = word_set("js ts jsx tsx py rb go rs sh md txt json toml yaml yml lock cfg ini env io com net")


class Ban(NamedTuple):
    action: BanAction
    target: str
    """A command's first words and flags, a glob, or a piece of code."""


def bans_in(text: str, paths: Sequence[str] = ()) -> Iterator[Ban]:
    """`paths` are a fact's globs. They say what may not be edited, and make a command's ban conditional."""
    for statement in statements_in(text):
        for ban in bans_of(statement):
            if ban.action == "edit" and paths:
                yield from (Ban("edit", glob) for glob in paths)
            elif ban.action != "run" or not paths:
                yield ban


def bans_of(statement: StatementWords) -> list[Ban]:
    found = list(_verdict(statement))
    for at, word in enumerate(statement.words):
        if statement.opens_condition(at):
            break
        if word == "never":
            found += _order(statement, at + 1)
        elif word == "forbidden" and at == 0 and statement.words[1:3] == [":", CODE]:
            found += map(_use_ban, statement.names(2)[0] if statement.ends_at(3) else [])
        found += _choice(statement, at)
    return [] if statement.has_exception else list(dict.fromkeys(found))


def commands_asked_for(text: str) -> list[str]:
    """What a text names as code, or says to use, other than to warn against it."""
    asked = []
    for statement in statements_in(text):
        bans = {ban.target for ban in bans_of(statement)}
        is_warning = False
        for at, word in enumerate(statement.words):
            if word in ("never", "no") or _REJECT.opening(statement.words, at):
                is_warning = True
            elif statement.is_break(at) and word != ",":
                is_warning = is_warning and statement.words[at - 1] == "never"
            elif word == CODE and not is_warning:
                asked.append(statement.written[at])
            elif _CHOOSE.opening(statement.words, at) and (not is_warning or statement.words[at - 1] == ","):
                is_warning = False
                asked += statement.names(at + 1)[0]
        asked = [command for command in asked if command not in bans]
    return list(dict.fromkeys(asked))


def _order(statement: StatementWords, at: int) -> Iterator[Ban]:
    """Read what follows a "never"."""
    words = statement.words
    at = statement.past(_EMPHASIS, at + (words[at : at + 1] == [":"]))
    if length := _FORCE_PUSH.opening(words, at):
        if statement.ends_at(at + length):
            yield Ban("run", "git push --force")
    elif length := _PUSH_TO.opening(words, at):
        branches = _whole_names(statement, at + length)
        yield from (Ban("run", f"git push {name}") for name in branches if name in _MAIN_BRANCHES)
    elif length := _EDIT.opening(words, at):
        names = _generated_subjects(statement) if statement.ends_at(at + length) else []
        for name in names or _whole_names(statement, at + length):
            yield from _edit_bans(name)
    elif length := _RUN.opening(words, at):
        yield from map(_use_ban, _whole_names(statement, at + length))
    elif at < len(words) and (words[at] in (CODE, "git") or words[at].startswith("--")):
        yield from map(_use_ban, _whole_names(statement, at))


def _verdict(statement: StatementWords) -> Iterator[Ban]:
    """Read a statement that opens with the thing that it forbids."""
    words = statement.words
    names, at = _names(statement, _RUN.opening(words))
    at += _IS_GENERATED.opening(words, at)
    at += words[at : at + 1] in (["and"], [","])
    if (length := _NOT_TO_BE_RUN.opening(words, at)) and statement.ends_at(at + length):
        yield from map(_use_ban, names)
    elif (length := _NOT_TO_BE_EDITED.opening(words, at)) and statement.ends_at(at + length):
        yield from (ban for name in names for ban in _edit_bans(name))


def _choice(statement: StatementWords, at: int) -> Iterator[Ban]:
    """Read what is turned down, if "instead of" or the like stands at `at` after a "use"."""
    if not (length := _REJECT.opening(statement.words, at)):
        return
    earlier = statement.words[:at]
    stands_apart = length > 1 or statement.is_break(at - 1)
    reach = earlier if stands_apart else earlier[-3:]  # A bare "not" further on may deny anything.
    if "never" not in earlier and not _CHOOSING.isdisjoint(reach):
        names, end = _names(statement, at + length + _RUN.opening(statement.words, at + length))
        if statement.ends_at(end) or statement.words[end] == "for":
            yield from map(_use_ban, names)


def _generated_subjects(statement: StatementWords) -> list[str]:
    """What "it" is in "src/api.ts is generated; never edit it"."""
    names, at = _names(statement, 0)
    return names if _IS_GENERATED.opening(statement.words, at) else []


def _names(statement: StatementWords, at: int) -> tuple[list[str], int]:
    start = statement.past(_BEFORE_A_NAME, at)
    names, end = statement.names(start)
    if not names and statement.words[at:start][-1:] == ["generated"]:  # As in "generated code".
        names = ["generated"]
    return names, statement.past(_AFTER_A_NAME, end)


def _whole_names(statement: StatementWords, at: int) -> list[str]:
    """The names at `at`, unless what follows them may be a condition."""
    names, end = _names(statement, at)
    return names if statement.ends_at(end) else []


def _use_ban(name: str) -> Ban:
    """A name such as `console.log` or `dbg!` is code. Any other is taken for a command."""
    bare = name.removesuffix("()").removesuffix("(...)")
    is_file = bare == name and (name.startswith(".") or name.rpartition(".")[2] in _FILE_ENDINGS)
    if _CODE_NAME.fullmatch(bare) and not is_file:
        return Ban("add", bare if bare == name else f"{bare}(")
    program, space, rest = name.partition(" ")
    return Ban("run", f"{program.lower()}{space}{rest}" if program.isalpha() else name)


def _edit_bans(name: str) -> list[Ban]:
    """A word such as "migration" also stands for the folder `migrations`."""
    if " " in name:
        return []
    if not name.isalpha():
        return [Ban("edit", name)]
    word = name.lower() if name.istitle() and name.endswith("s") else name
    return [Ban("edit", glob) for glob in ([word] if word.endswith("s") else [word, f"{word}s"])]
