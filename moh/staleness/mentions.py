"""Which scripts, tasks and paths a sentence relies on.

These are candidates: `Node.js` and `and/or` look like paths too. `gone.py` keeps only those that the
repository once had.
"""

import re
from collections.abc import Callable, Iterable, Iterator

from moh.base.hints import NamedTuple
from moh.staleness.wording import SentencePart, clauses
from moh.syntax.globs import is_glob


class Reference(NamedTuple):
    kind: str
    """One of `PATH_KINDS`, `TASK_KINDS` or `DATED_KINDS`, or `test`."""
    name: str


class Citation(NamedTuple):
    """A reference, where a text makes it."""

    reference: Reference
    start: int = 0
    is_plain: bool = False
    """Whether it is a path, a glob or a task that the sentence is sure of. Only these may fail a check."""
    value: str = ""
    """What a setting or a version is said to be."""


PATH_KINDS = ("path", "glob", "link", "entry")
"""A link is also an `@import`. An entry is a line of a tree diagram."""
DATED_KINDS = ("symbol", "value", "version", "extra", "group", "dependency")
"""The kinds that are stale only if they were true when their line was written."""


_LAUNCHERS = {
    "npm": ("npm run", "npm run-script", "npm", "pnpm run", "pnpm", "yarn run", "yarn", "bun run", "bun"),
    "deno": ("deno task",),
    "composer": ("composer run", "composer run-script", "composer"),
    "make": ("make",),
    "just": ("just",),
    "task": ("task",),
    "mise": ("mise run",),
    "python": ("uv run", "poetry run", "pdm run", "poe"),
    "rake": ("rake",),
    "nox": ("nox -s", "nox --session"),
}
TASK_KINDS = tuple(_LAUNCHERS)
"""The runners, of those in `moh.tasks`, whose commands are recognised in a sentence."""
_ONLY_NOTED = ("rake", "nox")
_RUNNER_OF = {launcher: runner for runner, launchers in _LAUNCHERS.items() for launcher in launchers}
_PROGRAMS = {f"{launcher.split()[0]} " for launcher in _RUNNER_OF}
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
    "rake": rf"{_TOLD_TO_RUN}|exec $",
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


def references(text: str, unless: Callable[[Reference], bool] | None = None) -> list[Reference]:
    """The paths, globs and tasks that a text relies on, each once. `unless` spares weighing the wording."""
    return list(dict.fromkeys(mention.reference for mention in mentions(text, unless)))


def mentions(text: str, unless: Callable[[Reference], bool] | None = None) -> Iterator[Citation]:
    """Each place where a text relies on a path, a glob or a task."""
    for clause in clauses(text):
        found = (*_commands(clause.text), *_paths(clause.text))
        yield from _relied_on(clause, (one for one in found if not (unless and unless(one[0]))))


def _relied_on(clause: SentencePart, found: Iterable[tuple[Reference, int, int]]) -> Iterator[Citation]:
    for reference, start, end in found:
        if reliance := clause.reliance(start, end):
            name_at = max(start, clause.text.rfind(reference.name, start, end))
            is_plain = reliance == "plain" and reference.kind not in _ONLY_NOTED
            yield Citation(reference, clause.start + name_at, is_plain)


def _commands(clause: str) -> Iterator[tuple[Reference, int, int]]:
    if any(map(clause.__contains__, _PROGRAMS)):
        for match in re.finditer(_COMMAND, clause):
            launcher, run, name = match.groups("")
            if launcher + run in _RUNNER_OF and _is_command(launcher + run, name, clause[: match.start()]):
                yield Reference(_RUNNER_OF[launcher], name), *match.span()
    if any(f" {noun}" in clause for noun in _RUNNER_OF_NOUN):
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
        bare = re.sub(r"(?::\d+|::|#).*", "", word) if ":" in word or "#" in word else word
        name = bare.replace("\\", "/")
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
    may_be_a_file = ("." in name or name.endswith("file")) and not is_glob(name)
    return may_be_a_file and bool(re.search(r"\.[A-Za-z]\w*$|^[A-Z][a-z]+file$", name))
