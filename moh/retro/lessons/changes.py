"""How a command that worked differs from one that failed, if it is the same job done another way."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from moh.language.phrases import word_set
from moh.retro.evidence.commands import bare, only_looks, program
from moh.syntax.shell import Argv
from moh.syntax.shell_tokens import shell_tokens

AND = "&&"

_LONGEST_SCRIPT = 4000
_MOST_WORDS = 40
_MOST_CHANGED = 8
_NO_SUCH_THING = r"(?i)unknown|invalid|missing|no such|not (?:a|found|match|exist)\b|deprecated"
_SHOW_MORE_OR_LESS = word_set("-v -vv -vvv -q -s -x -xvs -xv --verbose --verbosity --quiet --tb --no-header")
# With these a command passes by doing less, or by getting round a guard. No agent should be taught that.
_EVASIONS = word_set("""
    -k -run -t --deselect --ignore --exclude --grep --filter --collect-only --dry-run --help -h --version
    --force --force-with-lease --no-verify --no-gpg-sign --insecure --admin --break-system-packages -D
    --passWithNoTests --exit-zero sudo rm kill pkill stash reset SKIP HUSKY LEFTHOOK GIT_SSL_NO_VERIFY
    NODE_TLS_REJECT_UNAUTHORIZED
""")


class CommandChange(NamedTuple):
    """Two commands as words, and the words that only one of them has."""

    before: Argv
    after: Argv
    removed: Argv
    added: Argv

    @property
    def fix(self) -> str:
        """A name that is the same wherever the same change is made."""
        return f"{' '.join(self.removed)} → {' '.join(self.added)}"


def work_of(script: str) -> Argv:
    """The words of the commands that do something, joined by `&&`. Empty for a long script.

    Where all of them only look around, the first stands for the script.
    """
    commands: list[list[str]] = [[]]
    is_a_target = False
    for kind, text, _ in shell_tokens(script) if len(script) <= _LONGEST_SCRIPT else ():
        if kind == "separator":
            commands.append([])
        elif kind == "word" and not is_a_target:
            commands[-1].append(_as_typed(text, script))
        is_a_target = kind == "redirection"
    every = [tuple(command) for command in commands if command]
    working = [command for command in every if not only_looks(command)] or [
        command for command in every if command[0] != "cd"
    ][:1]
    words = [word for command in working for word in (AND, *command)]
    return tuple(words[1:]) if len(words) <= _MOST_WORDS else ()


def change_between(failed: Argv, worked: Argv, error: str) -> CommandChange | None:
    """None where the second command is the same, has another target, or only dodges the failure."""
    removed: list[str] = []
    added: list[str] = []
    before, after = _essentials(failed), _essentials(worked)
    matcher = SequenceMatcher(None, before, after, autojunk=False)
    for verdict, start, end, new_start, new_end in matcher.get_opcodes():
        old, new = before[start:end], after[new_start:new_end]
        if verdict == "equal":
            continue
        if not _changes_how(before[:start], old, new, error):
            return None
        removed += old
        added += new
    is_related = len(removed) < len(before) and 0 < len(removed) + len(added) <= _MOST_CHANGED
    if not is_related or evades(added) or sorted(removed) == sorted(added):
        return None
    if AND not in worked and only_looks(worked) != only_looks(failed):
        return None
    if only_looks(failed) and not (removed and failed[0] == worked[0]):
        return None  # Such a command goes wrong only in its own words.
    return CommandChange(failed, worked, tuple(removed), tuple(added))


def change_of_folder(failed: str, worked: str) -> CommandChange | None:
    """The change where the same work succeeds after a `cd` to a folder of the project."""
    entered = re.match(r"cd (?:\./)?(\w[\w./-]*) *(?:&&|;)", worked)
    work = work_of(worked)
    if not entered or failed.startswith("cd ") or not is_same_work(work, work_of(failed)):
        return None
    step = ("cd", entered[1], AND)
    return CommandChange(work, (*step, *work), (), step)


def is_same_work(one: Argv, other: Argv) -> bool:
    return _essentials(one) == _essentials(other)


def evades(words: Sequence[str]) -> bool:
    forces = any(word == "-f" and "." not in value for word, value in pairwise([*words, ""]))  # Or a file.
    return forces or any(_name(word) in _EVASIONS for word in words)


def _essentials(work: Argv) -> Argv:
    return tuple(word for word in work if _name(word) not in _SHOW_MORE_OR_LESS)


def _changes_how(ahead: Argv, old: Argv, new: Argv, error: str) -> bool:
    """Whether `new` in place of `old` changes how a job is done, and not which job it is."""
    if AND in old:
        return False
    if list(map(_unquoted, old)) == list(map(_unquoted, new)):
        return True
    is_at_a_start = not bare(ahead) or ahead[-1] == AND
    if is_at_a_start and len(bare(old)) <= 1:  # A variable, a launcher, a step before, or another program.
        return not bare(old) or _is_another_program(old, new, error)
    blamed = [_name(word).strip("-'.,:;") for word in error.split()]
    if len(old) == len(new) == 1 and old[0] in blamed and re.search(_NO_SUCH_THING, error):
        return True  # `git push origin master`, then `main`.
    are_blamed = all(_name(word).lstrip("-") in blamed for word in old if word.startswith("-"))
    return are_blamed and _are_options(old) and _are_options(new)


def _is_another_program(old: Argv, new: Argv, error: str) -> bool:
    """Whether it is another version or install of the program, or stands in for one that is blamed."""
    name = program(old)
    namesakes = (re.sub(r"[\d.]+$", "", program((word,))) for word in new)
    return bool(bare(new)) and (re.sub(r"[\d.]+$", "", name) in namesakes or name in error)


def _are_options(words: Argv) -> bool:
    """Whether words are flags, with their values."""
    return not words or (words[0].startswith("-") and not {AND, "--"}.intersection(words))


def _as_typed(word: str, script: str) -> str:
    """A word in quotes if it had some that matter, since adding them is often the fix."""
    is_quoted = word not in script or f"{word}'" in script or f'{word}"' in script
    if not (is_quoted and any(mark in word for mark in " \n*?[;|&<>(")):
        return word
    quote = '"' if "$" in word or "'" in word else "'"
    name, equals, value = word.partition("=")
    if equals and re.fullmatch(r"[\w-]+", name):
        return f"{name}={quote}{value}{quote}"
    return f"{quote}{word}{quote}"


def _unquoted(word: str) -> str:
    return word.replace("'", "").replace('"', "")


def _name(word: str) -> str:
    return word.partition("=")[0]
