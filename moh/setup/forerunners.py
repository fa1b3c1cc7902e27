"""What the user had before `init`, and `uninstall` could take for moh's: equal settings, and empty files.

`init` notes them for this checkout. In any other clone, git's history tells.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from moh.base.edits import Edit
from moh.base.errors import MohError
from moh.base.files import decode, read_text
from moh.base.project import Project
from moh.base.state import read_state, state_line
from moh.clients.install import ConfigPatch
from moh.git.repo import Git
from moh.setup.plan import Plan, PlannedEdit

_VERSION = 1
_SIGNATURE = "moh:begin|Written by .moh init"
"""Matches some file of every project that `init` has wired."""
_NO_VALUES = re.compile(r'(?:[\s{}\[\],]|"\w+"\s*:)*')
"""Matches a file such as `{"hooks": {}}`, which can be noted whole, as it holds no secret."""


class Forerunners(NamedTuple):
    pieces: set[tuple[str, ...]]
    texts: Mapping[str, str]
    """Files as they were, where that is known."""


def plan_noting(project: Project, patches: Sequence[ConfigPatch]) -> Plan:
    """Note the user's own, if this is the first `init` here."""
    texts = {patch.file: _on_disk(project, patch.file) for patch in patches}
    if _record(project).exists() or any(re.search(_SIGNATURE, text) for text in texts.values()):
        return Plan()
    theirs = sorted(_present(patches, texts))
    empty = {
        f: text for f, text in texts.items() if _NO_VALUES.fullmatch(text) and (project.root / f).is_file()
    }
    line = state_line(_VERSION, {"theirs": theirs, "empty": empty}).decode()
    return Plan((PlannedEdit(Edit(_record(project), lambda _: line), ""),) if theirs or empty else ())


def plan_forgetting(project: Project) -> Plan:
    return Plan((PlannedEdit(Edit(_record(project), lambda _: None), ""),))


def forerunners(project: Project, patches: Sequence[ConfigPatch]) -> Forerunners:
    def build(fields: dict[str, Any]) -> Forerunners:
        return Forerunners(set(map(tuple, fields["theirs"])), dict(fields.get("empty", {})))

    texts = _before_init(project, {patch.file for patch in patches})
    noted = read_state(_record(project), _VERSION, build) or Forerunners(_present(patches, texts), {})
    return noted._replace(texts={**texts, **noted.texts})


def added_by_init(patches: Sequence[ConfigPatch], theirs: Forerunners) -> list[ConfigPatch]:
    """The pieces of these patches that are moh's to take out."""
    return [piece for key, piece in _pieces(patches) if key not in theirs.pieces]


def committed(project: Project, file: str, commit: str = "HEAD") -> str | None:
    if not project.in_git:
        return None
    found = Git(project.root).attempt("cat-file", "blob", f"{commit}:{file}")
    return None if found.status else decode(found.output, file).text


def _before_init(project: Project, files: set[str]) -> dict[str, str]:
    """The files as they were committed before any had moh's signature."""
    if not project.in_git:
        return {}
    search = ("log", "--format=%H", "--no-show-signature", "--no-textconv", f"-G{_SIGNATURE}", "--", *files)
    commits = Git(project.root).attempt(*search).output.decode().split()
    before = f"{commits[-1]}^" if commits else "HEAD"
    texts = {file: committed(project, file, before) for file in files if (project.root / file).exists()}
    return {file: text for file, text in texts.items() if text is not None}


def _present(patches: Iterable[ConfigPatch], texts: dict[str, str]) -> set[tuple[str, ...]]:
    found: set[tuple[str, ...]] = set()
    for key, piece in _pieces(patches):
        text = texts.get(piece.file, "")
        with suppress(MohError):
            if piece.is_in(text) and not piece.is_signed(text):
                found.add(key)
    return found


def _pieces(patches: Iterable[ConfigPatch]) -> Iterator[tuple[tuple[str, str, str], ConfigPatch]]:
    for patch in patches:
        for name, remove in (patch.pieces or {"": patch.remove}).items():
            yield (patch.file, patch.purpose, name), patch._replace(remove=remove)


def _on_disk(project: Project, file: str) -> str:
    try:
        return read_text(project.path(file))
    except (MohError, OSError):
        return ""


def _record(project: Project) -> Path:
    return (project.git_dir or project.home) / "moh-before-init.json"
