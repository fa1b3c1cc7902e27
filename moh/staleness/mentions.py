"""Which scripts, tasks and paths a sentence relies on.

These are candidates: `Node.js` and `and/or` look like paths too. `gone.py` keeps only those that the
repository once had.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from moh.syntax.globs import is_glob


class Reference(NamedTuple):
    kind: str
    """`path`, `glob`, or one of `TASK_KINDS`."""
    name: str


_LAUNCHERS = {
    "npm": ("npm run", "npm run-script", "npm", "pnpm run", "pnpm", "yarn run", "yarn", "bun run", "bun"),
    "deno": ("deno task",),
    "composer": ("composer run", "composer run-script", "composer"),
    "make": ("make",),
    "just": ("just",),
    "task": ("task",),
    "mise": ("mise run",),
    "python": ("uv run", "poetry run", "pdm run", "poe"),
}
TASK_KINDS = tuple(_LAUNCHERS)
"""The runners, of those in `moh.tasks`, whose commands are recognised in a sentence."""
_RUNNER_OF = {launcher: runner for runner, launchers in _LAUNCHERS.items() for launcher in launchers}
_PROGRAMS = {launcher.split()[0] for launcher in _RUNNER_OF}
# Without `run`, these are the tool's own commands, whatever scripts there are.
_BUILT_IN = r"add|audit|create|exec|init|install|link|outdated|pack|publish|remove|run|update"
_OPTION = r"(?:--filter|--prefix|--cwd|--workspace|workspace|-C|-F)[ =]\S+|--silent|-[srw]|-j\d*"
_LAUNCHER = "|".join(sorted(_RUNNER_OF, key=len, reverse=True))
_TASK_NAME = r"[A-Za-z](?:[\w:.-]*\w)?"
# What makes a word the start of a path, an assignment or a placeholder, as in `test:<name>`.
_GOES_ON = r"[\w/=*<{]|[:.-][\w*<{]"
_COMMAND = rf"(?<![\w./-])({_LAUNCHER})(?:(?: (?:{_OPTION}))+( run)?)? ({_TASK_NAME})(?!{_GOES_ON})"
# These programs are English words too, as in "make sure" or "just test the parser". Each has its cues.
_TOLD_TO_RUN = r"\b(?:run|runs|running|use|using|with|via|call|execute) $"
_COMMAND_CUES = {
    "make": rf"{_TOLD_TO_RUN}|^$|(?:[:&]|\bthen|\bis) $|[(\"']$",
    "just": _TOLD_TO_RUN,
    "task": _TOLD_TO_RUN,
}
_RUNNER_OF_NOUN = {"script": "npm", "target": "make", "recipe": "just"}
_OWNER = r"(?:npm|pnpm|yarn|package\.json|[Mm]ake|Makefile|just)"
_NOUN = r"(?:script|target|recipe)\b"
# As in "`seed` script", "the seed script" and "npm script seed". A bare "the main target" is plain English.
_NAMED_TASK = (
    rf"[`\"']([\w:-]+)[`\"'] (?:{_OWNER} )?{_NOUN}"
    rf"|\b[Tt]he (?!{_OWNER} )([\w:-]+) (?:{_OWNER} |(?=script|target in the Makefile)){_NOUN}"
    rf"|\b{_OWNER} {_NOUN} [`\"']?([\w:-]*\w)"
)
_WORD = r"`([^`\s]+)`|((?:[\w@.*?\[\]$<>~/\\:+%\u00c0-\u024f-]|\{[^{}\s]*\})+)"

# A sentence may name a thing because it is gone, unwanted, someone else's or only an example.
_UNWANTED = r"instead of|rather than|in place of|\bnot|\bno|without|\bold|former|legacy|replace[sd]"
_AN_EXAMPLE = r"e\.g\.,?|for example,?|such as|\blike"
_BRING_IN = r"add|commit|(?:re-?)?create|restore|reintroduce|bring back|check in|look for"
_KEPT_OUT = rf"(?:never|not|n['’]t) (?:{_BRING_IN})"
_NOT_RELIED_ON = rf"(?:{_UNWANTED}|{_AN_EXAMPLE}|{_KEPT_OUT})(?: an?| the| any)? [`*\"']*$"
_WARNED_OFF = r"(?:never|not|n['’]t|avoid)(?: use| run| call)? [`*\"']*$"
_OF_THE_PAST = r"\b(?:used to|formerly|previously|no longer|any ?more)\b"
_OF_A_CHANGE = r"\b(?:(?:re)?moved|deleted|dropped|renamed|replaced|retired|gone|migrated|switched|became)\b"
_OF_THE_PRESENT = r"\b(?:to|into|by|with|in|now|use|see|run|became) [`*\"']*$"
_OF_ANOTHER_PROJECT = r"(?<!\bthis)(?<!\bthe)(?<!\bour) repo(?:sitory)?\b|\bupstream\b"
_STAND_IN = r"foo|bar|my|your|new|some|example|name|path|x+|n+|y{4}"


def references(text: str) -> list[Reference]:
    """What a text names and relies on, each once."""
    found: list[Reference] = []
    for clause in re.split(r"; |(?<!e\.g)\. | — ", text[:4000]):
        for reference, start, end in (*_commands(clause), *_paths(clause)):
            if _is_relied_on(clause[:start].lower(), clause[end:].lower()):
                found.append(reference)
    return list(dict.fromkeys(found))


def is_placeholder(name: str) -> bool:
    """Whether a name only stands in for a real one, as `src/foo.js` does."""
    return bool(re.search(rf"(?i)(?:^|[/_.-])(?:{_STAND_IN})(?:$|[/_.-])|my[A-Z]|\.\.\.|[\[(]", name))


def _commands(clause: str) -> Iterator[tuple[Reference, int, int]]:
    if any(f"{program} " in clause for program in _PROGRAMS):
        for match in re.finditer(_COMMAND, clause):
            launcher, run, name = match.groups("")
            if launcher + run in _RUNNER_OF and _is_command(launcher + run, name, clause[: match.start()]):
                yield Reference(_RUNNER_OF[launcher], name), *match.span()
    if any(noun in clause for noun in _RUNNER_OF_NOUN):
        for match in re.finditer(_NAMED_TASK, clause):
            noun = next(word for word in reversed(match[0].split()) if word in _RUNNER_OF_NOUN)
            yield Reference(_RUNNER_OF_NOUN[noun], "".join(match.groups(""))), *match.span()


def _is_command(launcher: str, name: str, before: str) -> bool:
    if cue := _COMMAND_CUES.get(launcher):
        in_code = before.count("`") % 2 == 1
        return in_code or not name.isalpha() or bool(re.search(cue, before.lower()))
    if launcher == "npm":
        return name in ("test", "start")
    if launcher == "bun" and name in ("test", "build"):
        return False
    return " " in launcher or not re.fullmatch(_BUILT_IN, name)


def _paths(clause: str) -> Iterator[tuple[Reference, int, int]]:
    if "/" not in clause and "." not in clause[:-1] and "file" not in clause and "\\" not in clause:
        return
    for match in re.finditer(_WORD, clause, re.ASCII):
        word = match[1] or _without_markup(match[2])
        # A line number, an anchor or a test's name may follow the path.
        name = re.sub(r"(?::\d+|::|#).*", "", word).replace("\\", "/")
        if _is_path(name):
            yield Reference("glob" if is_glob(name) else "path", name), *match.span()


def _without_markup(word: str) -> str:
    word = word.rstrip(".:?")
    is_bold = word.startswith("**") and word.endswith("**") and not word.startswith("**/")
    return word[2:-2] if is_bold else word.strip("[]")


def _is_path(name: str) -> bool:
    if name.startswith(("/", "~", "../", "@", "-", "e.g", "i.e")) or any(mark in name for mark in ":$<>%"):
        return False
    if "/" in name:
        return bool(name.strip("./*"))
    return not is_glob(name) and bool(re.search(r"\.[A-Za-z]\w*$|^[A-Z][a-z]+file$", name))


def _is_relied_on(before: str, after: str) -> bool:
    near, whole = before[-60:], f"{before}…{after}"
    if re.search(_NOT_RELIED_ON, near) or re.search(f"{_OF_THE_PAST}|{_OF_ANOTHER_PROJECT}", whole):
        return False
    if re.search(_WARNED_OFF, near) and not after.partition(",")[0].strip("`*\"'.! "):
        return False
    return not re.search(_OF_A_CHANGE, whole) or bool(re.search(_OF_THE_PRESENT, near))
