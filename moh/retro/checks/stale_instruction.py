"""An instruction file that names a script or path which is gone, or that is too long to be read whole."""

import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, cached_property
from typing import NamedTuple

from moh.base.errors import MohError, warn
from moh.base.text import counted
from moh.git.tree import Tree
from moh.retro.checks.protocol import Check, CheckInput
from moh.retro.findings.finding import AGENTS, STANDARDS, Finding
from moh.staleness.gone import StaleFinder
from moh.staleness.mentions import references
from moh.staleness.removals import History
from moh.syntax.markdown import scan
from moh.tasks.names import RUNNERS, may_define, runner_of

CATEGORY = "stale-instruction"
CODEX_LIMIT = 32 * 1024

_ANYWHERE = (AGENTS, "CLAUDE.md", "GEMINI.md")
_AT_THE_ROOT = (STANDARDS, ".claude/CLAUDE.md", ".cursorrules", ".github/copilot-instructions.md")
_NOT_FOR_THIS_PROJECT = re.compile(
    r"(?:^|/)(?:\.[^/]+|templates?|examples?|fixtures|testdata|samples|vendor|node_modules|skills|openspec)/"
)
# Source and documents are tracked. Data, secrets and build output often are not, ignored or not.
_TRACKED = re.compile(
    r"/[^/]+\.(?:md|[cm]?[jt]sx?|py|go|rs|rb|java|kt|swift|php|cs|c|cpp|h|sh|sql|vue)$|/.+/$"
)
_UNTRACKED = re.compile(r"/(?:build|dist|out|target|data|tmp|logs?|cache|coverage|generated|\.[^/]+)/")
_SHELLS = ("", "sh", "bash", "shell", "zsh", "console", "powershell")
_PLACEHOLDER = re.compile(
    r"(?i)(?:^|[/_.-])(?:foo|bar|my|your|new|some|example|name|path|x+|n+|y{4})(?:$|[/_.-])|my[A-Z]|\.\.\.|[\[(]"
)
_YET_TO_EXIST = re.compile(
    r"(?i)\b(?:creat|generat|add\b|writ|output|sav|produc|put\b|place|copy|cp\b|mkdir|touch|new\b|example|e\.g"
    r"|if\b|when\b|once\b|optional|planned|future|will\b|todo|ignored|legacy|branch)"
)


class _Missing(NamedTuple):
    name: str
    line: int
    reason: str
    confidence: float


class StaleInstruction(Check):
    category = CATEGORY
    description = "An instruction file names something that is gone, or is too long to be read whole"
    stage = "files"

    def find(self, given: CheckInput) -> Iterable[Finding]:
        if given.tracked_only:
            return find(given.tree, given.records)
        project = given.project
        history = History(project.root, cache=lambda: project.private_folder("retro") / "removals.json")
        return find(given.tree, given.records, StaleFinder(given.tree, history))


def find(tree: Tree, records: Iterable[Finding], history: StaleFinder | None = None) -> Iterator[Finding]:
    """`history` finds more, and says what became of each thing. A shallow clone has none to give."""
    subjects = [
        r.subject.partition(": ") for r in records if r.category == CATEGORY and r.status == "dismissed"
    ]
    dismissed = {(head, name) for head, _, names in subjects for name in names.split()}
    present = _Present(tree)
    for file, text in _instruction_files(tree):
        if file.endswith(AGENTS) and (size := len(text.encode(errors="replace"))) > CODEX_LIMIT:
            yield _too_long(file, text, size)
        missing: dict[str, _Missing] = {}
        for number, said in _statements(text):
            for item in _missing_in(said, number, posixpath.dirname(file), present, history):
                if (f"gone from {file}", item.name) not in dismissed:
                    missing.setdefault(item.name, item)
        if missing:
            yield _gone(file, list(missing.values()))


def _instruction_files(tree: Tree) -> Iterator[tuple[str, str]]:
    """Each once, however many links lead to it."""
    named = (path for path in tree.paths if path.rpartition("/")[2] in _ANYWHERE)
    names = [*(path for path in named if not _NOT_FOR_THIS_PROJECT.search(path)), *_AT_THE_ROOT]
    read: set[str] = set()
    for name in sorted(names, key=lambda name: not name.endswith(AGENTS)):
        try:
            if (target := tree.resolve(name)) not in read:
                read.add(target)
                yield name, tree.read(name) or ""
        except MohError as error:
            warn(f"{error} (skipped)")


def _statements(text: str) -> Iterator[tuple[int, str]]:
    """Prose, and each line of a shell block as a code span."""
    language = ""
    for line in scan(text):
        if line.kind == "fence":
            language = line.text.strip("`~ \t").lower()
        elif line.kind == "text":
            yield line.number, line.text
        elif line.kind == "code" and language in _SHELLS and (command := line.text.partition("#")[0].strip()):
            yield line.number, f"`{command}`"


def _missing_in(
    said: str, line: int, folder: str, present: "_Present", history: StaleFinder | None
) -> Iterator[_Missing]:
    for gone in history.named_in(said, folder=folder) if history else ():
        yield _Missing(gone.name, line, gone.reason, 0.65)
    for kind, name in references(said):
        if kind in RUNNERS and _surely_a_task(said, name) and present.lacks_task(kind, name):
            yield _Missing(name, line, f"there is no {RUNNERS[kind].noun} `{name}`", 0.65)
        elif kind == "path" and _surely_a_path(said, name) and present.lacks_path(name, folder):
            yield _Missing(name, line, f"there is no `{name}`", 0.55)


def _surely_a_task(said: str, name: str) -> bool:
    """`pnpm tsc` and `uv run pytest` start programs, which no file need define."""
    launchers = r"\b(?:npm run|pnpm run|yarn run|make|just)" if ":" not in name else r"\w"
    is_supposed = _PLACEHOLDER.search(name) or re.search(r"(?i)\b(?:if|once|planned|will)\b", said)
    return bool(re.search(rf"{launchers} {re.escape(name)}(?![\w:.-])", said)) and not is_supposed


def _surely_a_path(said: str, name: str) -> bool:
    is_marked = (f"`{name}`" in said and said != f"`{name}`") or f"]({name})" in said
    is_supposed = _PLACEHOLDER.search(name) or _YET_TO_EXIST.search(said.replace(name, ""))
    return is_marked and bool(_TRACKED.search(name)) and not (is_supposed or _UNTRACKED.search(name))


class _Present:
    """What the files alone say is missing."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree

    def lacks_task(self, runner: str, name: str) -> bool:
        texts = self._task_files.get(runner, [])
        # Targets can come from a file that is included or generated.
        is_open_ended = any(re.search(r"(?m)^(?:-?include |import |mod |%:|\$[({])", text) for text in texts)
        return bool(texts) and not is_open_ended and not any(may_define(runner, text, name) for text in texts)

    def lacks_path(self, name: str, folder: str) -> bool:
        """Only a path that starts in a folder which exists; any other may be another project's."""
        name = posixpath.normpath(name)
        bases = [b for b in {folder, ""} if posixpath.join(b, name.split("/")[0]) in self._tree.folders]
        if not bases or f"/{name}\0" in self._listing or f"/{name}/" in self._listing:
            return False
        paths = [posixpath.join(base, name) for base in bases]
        # Nothing is known of what lies behind a link or in a submodule.
        if any(path[: slash.start()] in self._tree for path in paths for slash in re.finditer("/", path)):
            return False
        asked = "\0".join(path + end for path in paths for end in ("", "/")).encode(errors="replace")
        return self._tree.git.attempt("check-ignore", "--no-index", "-z", "--stdin", stdin=asked).status == 1

    @cached_property
    def _listing(self) -> str:
        return "".join(f"/{path}\0" for path in self._tree.paths)

    @cached_property
    def _task_files(self) -> dict[str, list[str]]:
        runner = cache(runner_of)
        texts: dict[str, list[str]] = {}
        for path in self._tree.paths:
            if found := runner(path.rpartition("/")[2]):
                with suppress(MohError):
                    texts.setdefault(found, []).append(self._tree.read(path) or "")
        return texts


def _gone(file: str, missing: Sequence[_Missing]) -> Finding:
    what = (
        f"`{missing[0].name}`, which is" if len(missing) == 1 else f"{len(missing)} scripts or paths that are"
    )
    return Finding(
        CATEGORY,
        f"gone from {file}: {' '.join(sorted(item.name for item in missing))}",
        max(item.confidence for item in missing),
        f"{file} names {what} gone",
        tuple(f"{file}:{item.line}: {item.reason}" for item in missing),
        advice=f"Correct or remove {'that line' if len(missing) == 1 else 'those lines'}.",
        file=file,
        line=missing[0].line,
    )


def _too_long(file: str, text: str, size: int) -> Finding:
    cut = text.encode(errors="replace")[:CODEX_LIMIT].count(b"\n") + 1
    return Finding(
        CATEGORY,
        f"too long {file}",
        0.60,
        f"{file} is too long to be read whole",
        (f"{file}:{cut}: Codex stops reading here, at 32 KiB of {counted(size, 'byte')}",),
        advice="Move the detail into files of its own, and leave a line that points to each.",
        file=file,
        line=cut,
    )
