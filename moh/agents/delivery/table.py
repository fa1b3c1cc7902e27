"""The table of every fact's triggers, from which most tool calls are answered without opening the store.

Its first line is JSON that says what it was made from. Each further line is a trigger: key, kind, pattern,
label, scope and the fact's ID, between tabs. The table is never parsed whole, only searched for keys.
It may hold facts that no longer stand, so a match is only a reason to ask the catalog.
"""

import os
from collections.abc import Iterator, Sequence

from moh import __version__
from moh.agents.delivery.activity import Activity, plain_words
from moh.base.digest import sha256
from moh.base.hints import TYPE_CHECKING, Any, NamedTuple
from moh.base.stamps import stamp_of
from moh.base.state import parse_state, state_line

if TYPE_CHECKING:
    from moh.syntax.command_line import CommandRun

VERSION = 1
SUFFIX = ".triggers"
ERROR_KEY = "!"
GAP = " … "
"""Stands for the part of a message that varies."""

_LARGEST_SKIMMED = 200_000


class Occasion(NamedTuple):
    """Why a call may get a fact."""

    id: str
    reason: str
    rank: tuple[int, ...]
    """The highest comes first: an error, then a command, then the narrowest scope."""


class TriggerTable:
    """One checkout's table. A missing or damaged one is empty, and never current."""

    def __init__(self, root: str, home: str) -> None:
        self.root = root
        self.file = os.path.join(home, "cache", sha256(os.fsencode(root)).hexdigest()[:12] + SUFFIX)
        self.memory: dict[str, str | None] = {}
        """The stamp of each file and folder of memory."""
        self.settings: dict[str, str | None] = {}
        """The stamp of each instruction file, and of all that decides which of them count."""
        self.places: list[str] = []
        """Where in a folder an instruction file may appear."""
        self.sizes: dict[str, int] = {}
        """How many bytes of `rows` each file has, in order."""
        self.rows = b""
        self.keys = "\t"
        """Every key that a row has or had, between tabs. It is much quicker to search than the rows."""
        try:
            with open(self.file, "rb") as file:
                parse_state(file.readline(), VERSION, lambda fields: self._load(fields, file.read()))
        except OSError:
            pass

    def _load(self, fields: dict[str, Any], rows: bytes) -> None:
        if fields["moh"] == __version__ and sum(fields["sizes"].values()) == len(rows):
            parts = dict(fields["memory"]), dict(fields["settings"]), list(fields["places"])
            self.sizes, self.keys, self.rows = fields["sizes"], str(fields["keys"]), rows
            self.memory, self.settings, self.places = parts

    def to_bytes(self) -> bytes:
        sources = {"memory": self.memory, "settings": self.settings, "places": self.places}
        contents = {"sizes": self.sizes, "keys": self.keys}
        return state_line(VERSION, {"moh": __version__, **sources, **contents}) + self.rows

    def covers(self, activity: Activity) -> bool:
        """Whether the table is known to hold every trigger that could fit this activity."""
        if not self.places or self.changed(self.settings) or self.unseen_places(activity):
            return False
        return not any(self._may_add(name, activity) for name in self.changed(self.memory))

    def changed(self, stamps: dict[str, str | None]) -> list[str]:
        return [name for name, stamp in stamps.items() if not stamp or stamp != self.stamp(name)]

    def stamp(self, name: str, as_of: int | None = None) -> str | None:
        stamp = stamp_of(self.root, name, as_of)
        return stamp or (None if os.path.exists(os.path.join(self.root, name)) else "absent")

    def unseen_places(self, activity: Activity) -> list[str]:
        """New instruction files and rule folders above what the activity touched."""
        folders = {""}
        for path in near(activity):
            while path := path.rpartition("/")[0]:
                folders.add(f"{path}/")
        names = (folder + place for folder in folders for place in self.places)
        return [
            name for name in names if name not in self.settings and os.access(f"{self.root}/{name}", os.F_OK)
        ]

    def occasions(self, activity: Activity) -> list[Occasion]:
        """The facts that the activity calls for: the most pressing first, then in the order written."""
        found = [
            *self._for_error(activity.error),
            *self._for_commands(activity),
            *self._for_paths(activity.paths),
        ]
        found.sort(key=lambda each: (each[1].rank, -each[0]), reverse=True)
        best: dict[str, Occasion] = {}
        for _, occasion in found:
            best.setdefault(occasion.id, occasion)
        return list(best.values())

    def _for_error(self, error: str) -> Iterator[tuple[int, Occasion]]:
        words = set(error.split())
        for at, (_, message, label, _, id) in self._rows(ERROR_KEY) if error else ():
            is_possible = message.rpartition(" ")[2] in words or not message.isascii()
            if is_possible and _has_message(error, message):
                yield at, Occasion(id, f'a command failed with "{label}"', (2,))

    def _for_commands(self, activity: Activity) -> Iterator[tuple[int, Occasion]]:
        for program in {command.program for command in activity.commands}:
            runs = [command for command in activity.commands if command.program == program]
            for at, (kind, wanted, label, scope, id) in self._rows(program):
                if kind == "command" and any(_is_run(run, wanted.split(), scope) for run in runs):
                    yield at, Occasion(id, f"a command like `{label}` ran", (1, len(wanted.split())))

    def _for_paths(self, paths: Sequence[str]) -> Iterator[tuple[int, Occasion]]:
        by_key: dict[str, list[str]] = {}
        for path in paths:
            for key in {"", *path.split("/"), "*." + path.rpartition(".")[2]}:
                by_key.setdefault(key, []).append(path)
        for key, candidates in by_key.items():
            fits: dict[tuple[str, str], Occasion | None] = {}  # Many facts share a glob.
            for at, (kind, pattern, _, _, id) in self._rows(key):
                if (kind, pattern) not in fits:
                    fits[kind, pattern] = _fit(kind, pattern, candidates)
                if occasion := fits[kind, pattern]:
                    yield at, occasion._replace(id=id)

    def _rows(self, key: str) -> Iterator[tuple[int, list[str]]]:
        """The place and the other fields of each row with this key."""
        if "\t" in key or f"\t{key}\t" not in self.keys:
            return
        start, at = f"\n{key}\t".encode(errors="replace"), -1
        while (at := self.rows.find(start, at + 1)) >= 0:
            row = self.rows[at + len(start) : self.rows.find(b"\n", at + 1)]
            yield at, row.decode(errors="replace").split("\t")

    def _may_add(self, name: str, activity: Activity) -> bool:
        """Whether a changed file or folder of memory could have a trigger for the activity.

        Most changes, such as an agent's own `remember`, have nothing to do with the next call.
        """
        path = os.path.join(self.root, name)
        if not os.path.exists(path):
            return False
        if os.path.isdir(path):
            new = [inner for entry in os.listdir(path) if (inner := f"{name}/{entry}") not in self.memory]
            return any(os.path.isdir(os.path.join(self.root, n)) or self._may_add(n, activity) for n in new)
        if os.path.islink(path) or not os.path.isfile(path) or os.path.getsize(path) > _LARGEST_SKIMMED:
            return True
        with open(path, encoding="utf-8", errors="replace") as file:
            return _may_mention(file.read(), activity)


def near(activity: Activity) -> list[str]:
    """The paths above which an instruction file could apply to the activity."""
    return [*activity.paths, *{f"{command.folder}/" for command in activity.commands if command.folder}]


def _may_mention(text: str, activity: Activity) -> bool:
    if "\0" in text or "\ufffd" in text:  # It is in another encoding.
        return True
    signs = [path.rpartition("/")[2] for path in activity.paths]
    if activity.paths:
        signs += ["path", "Path", "PATH", "/*", "/{"]
    if activity.error:
        signs += "`\"“「'‘"
    if any(sign in text for sign in signs):
        return True
    programs = [command.program for command in activity.commands if command.program in text]
    words = f" {plain_words(text)} " if programs and "`" in text else ""
    return any(f" {plain_words(program)} " in words for program in programs)


def _fit(kind: str, pattern: str, paths: Sequence[str]) -> Occasion | None:
    if kind == "name":
        is_rooted = pattern.startswith(("./", "/"))
        name = pattern.removeprefix(".").removeprefix("/") if is_rooted else pattern
        for path in paths:
            if path == name or (path.endswith(f"/{name}") and not is_rooted):
                return Occasion("", f"it names {path}", (0, path.count("/") + 1, len(path)))
    elif kind == "glob":
        from moh.syntax.globs import matching, narrowness

        for path in matching(pattern, paths):
            return Occasion("", f"{path} is in {pattern}", (0, *narrowness(pattern, path)))
    return None


def _is_run(command: "CommandRun", wanted: list[str], scope: str) -> bool:
    """Whether a command has these words in order, with only options and their values between them."""
    pending = [word.removeprefix("./").rstrip("/") for word in wanted]
    for before, word in zip(command.words, command.words[1:], strict=False):
        if not pending:
            break
        if word.removeprefix("./").rstrip("/") == pending[0]:
            pending.pop(0)
        elif not (word.startswith("-") or before.startswith("-") or pending[0].startswith("-")):
            return False
    return not pending and (not scope or _fit("glob", scope, [f"{command.folder}/"]) is not None)


def _has_message(error: str, message: str) -> bool:
    edge = " " if message.isascii() else ""  # Chinese has no spaces between its words.
    text, at = f" {error} ", 0
    for piece in message.split(GAP):
        if (at := text.find(edge + piece + edge, at)) < 0:
            return False
        at += len(piece)
    return True
