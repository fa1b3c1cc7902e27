"""Index lines whose fact was edited or deleted by hand in its topic.

Such a line only ever repeated the topic, so it is no fact. Git's history tells it from a fact that lives in
the index alone. Until the first commit only this machine can tell, by a record of the index lines that moh
wrote here. The record holds digests, and no text.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from moh.base.digest import sha256
from moh.base.errors import MohError
from moh.base.project import Project
from moh.memory.fact import Fact
from moh.memory.identity import match_key
from moh.memory.markdown.layout import MEMORY_FOLDERS, MemoryFile, memory_file_at
from moh.memory.markdown.line import summary

_RECORD = "indexed-1.txt"  # The number is the format's version.
_PATCH = (
    "--patch", "--unified=0", "--no-renames", "--no-color", "--no-ext-diff", "--no-textconv", "--relative",
    "--src-prefix=a/", "--dst-prefix=b/",
)  # fmt: skip
_WORD = r"[^\W_]{1,8}"


def record_indexed(project: Project, facts: Iterable[Fact]) -> None:
    """Note that these facts were given lines in the index. A sandbox may forbid it, and the save stands."""
    if digests := "".join(f"{_digest(summary(fact.text), fact.private)}\n" for fact in facts):
        with suppress(OSError, MohError), (project.private_folder() / _RECORD).open("a") as record:
            record.write(digests)


def without_left_behind(lines: Sequence[Fact], root: Path, commit: str | None = None) -> list[Fact]:
    """The resolved lines, in which those left behind are echoes of a retired fact."""
    left = set(left_behind(lines, root, commit))
    return [
        line._replace(shadow="echo", status="replaced") if left and line in left else line for line in lines
    ]


def left_behind(lines: Sequence[Fact], root: Path, commit: str | None = None) -> list[Fact]:
    """Those of the resolved lines that were left behind, as this checkout knows it or as a commit does."""
    alone = [line for line in lines if _points_to_a_topic(line) and line.status == "active"]
    if not alone:
        return []
    project = Project(root)
    history = _IndexHistory(line for line in alone if not line.private)
    if project.in_git:
        history.replay(root, commit)
    recorded: set[str] = set()
    with suppress(OSError):
        recorded.update(() if commit else (project.home / _RECORD).read_text(errors="replace").split())

    def repeated_its_topic(line: Fact) -> bool:
        known = None if line.private else history.repeated.get(match_key(line.text))
        return _digest(line.text, line.private) in recorded if known is None else known

    return list(filter(repeated_its_topic, alone))


def _points_to_a_topic(line: Fact) -> bool:
    return line.origin == "index" and line.shadow != "echo" and line.topic.lower() != "memory"


def _digest(text: str, private: bool) -> str:
    return sha256(f"{private:d}{match_key(text)}".encode(errors="replace")).hexdigest()[:16]


class _IndexHistory:
    """What became of some index lines, commit by commit."""

    def __init__(self, lines: Iterable[Fact]) -> None:
        self.repeated: dict[str, bool] = {}
        """True once a line stood in a topic and the index at once, and False again once it left the index."""
        self._clues = {_clue(line.text) for line in lines}
        self._counts: dict[str, Counter[str]] = {"index": Counter(), "topic": Counter()}

    def replay(self, root: Path, commit: str | None) -> None:
        from moh.git.runner import ask_git

        if not self._clues:
            return
        git, folders = ("-c", "core.quotePath=false", "-c", "log.showRoot=true"), ("--", *MEMORY_FOLDERS)
        order = ("--reverse", "--topo-order", "--no-show-signature", "--format=%x00")
        patches = (ask_git(root, *git, "log", *order, *_PATCH, commit or "HEAD", *folders) or b"").split(
            b"\0"
        )
        if commit is None:
            patches.append(ask_git(root, *git, "diff", "--cached", *_PATCH, *folders) or b"")
        for patch in patches:
            self._apply(patch.decode(errors="replace"))

    def _apply(self, patch: str) -> None:
        from moh.memory.markdown.parse import parse_file

        touched, was_indexed = set(), set()
        for file, sign, text in _changes(patch):
            if file.origin not in self._counts or self._clues.isdisjoint(re.findall(_WORD, text)):
                continue
            for line in parse_file(file, text):
                keys = {match_key(line.text), match_key(summary(line.text))}
                self._counts[file.origin].update(dict.fromkeys(keys, sign))
                touched |= keys
                if file.origin == "index" and sign < 0:
                    was_indexed |= keys
        for key in touched:
            if self._counts["index"][key] > 0 and self._counts["topic"][key] > 0:
                self.repeated[key] = True
            elif self._counts["index"][key] <= 0 and key in was_indexed:
                self.repeated[key] = False


def _clue(text: str) -> str:
    """A word that any line with this text has, so that no other need be parsed. The last may be cut short."""
    words = re.findall(_WORD, text.rpartition(".md)")[2] or text)
    return max(words[:-1] or words, key=len, default="")


def _changes(patch: str) -> Iterator[tuple[MemoryFile, int, str]]:
    """Each run of lines that a patch removes (-1) or adds (1) in a file of memory."""
    for part in f"\n{patch}".split("\ndiff --git ")[1:]:
        header, *hunks = part.split("\n@@ ")
        name = re.search(r"(?m)^(?:--- a|\+\+\+ b)/(.*?)\t?$", header)
        if file := name and memory_file_at(name[1]):
            for hunk in hunks:
                lines = hunk.split("\n")[1:]
                for mark, sign in (("-", -1), ("+", 1)):
                    yield file, sign, "\n".join(line[1:] for line in lines if line.startswith(mark))
