"""Offers for the files that `.gitattributes`, or their own header, marks as generated."""

import os
import posixpath
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

from moh.base.errors import MohError
from moh.base.targets.generated import generator_of
from moh.enforce.folder import MAX_RULE_BYTES
from moh.enforce.rule import EnforcedRule
from moh.enforce.suggest.offer import Offer, is_own
from moh.git.runner import git_fields
from moh.git.view import View
from moh.syntax.globs import matching

_ATTRIBUTE = "linguist-generated"
_HEADER_BYTES = 1024
_MOST_HEADERS = 20_000
_MOST_GLOB_BYTES = MAX_RULE_BYTES // 2 - 200
_LINE_BYTES = len("never edit: \n")
_HANDS_OFF = re.compile(
    rb"(?:do not|don't|never|not be) (?:\w+ |hand-)?(?:edit|modif|change)|@generated|overwritten|of editing"
)
_LOCK_FILE = re.compile(r"[.-]lock(?:\.\w+|b|file)?$")
# A generator and its templates hold the header that they write, and are the very files to edit.
_TEMPLATE = re.compile(r"\.(?:in|tmpl|tpl|template|j2|jinja2?|hbs|mustache|ejs|erb|tt)(?:\.\w+)?$")
_OPENS_A_STRING = re.compile(
    rb"""(?m)^[ \t]*\w.*(?:(?:[=(]|return) *[a-z]*(?:`|#"|"{3}|'{3})|<<[-~]? *['"]?\w)"""
)


def generated_offers(root: Path, view: View, protected: Sequence[str]) -> list[Offer]:
    """`protected` are the globs that other rules cover."""
    offers = list(_by_attribute(root, view))
    globs = [*protected, *(glob for offer in offers for glob in offer.rule.edit)]
    covered = {path for glob in globs for path in matching(glob, view.paths)}
    return [*offers, *_by_header(root, view, covered)]


def _by_attribute(root: Path, view: View) -> Iterator[Offer]:
    for file in matching(".gitattributes", view.paths):
        marked = dict(_marked_globs(view, file)) if is_own(file) else {}
        globs = [glob for glob in marked if _are_all_marked(root, list(matching(glob, view.paths)))]
        if globs:
            text = f"Never edit what {file} marks as generated; regenerate it"
            yield Offer(EnforcedRule(text, edit=tuple(globs)), "generated", file, marked[globs[0]])


def _marked_globs(view: View, file: str) -> Iterator[tuple[str, int]]:
    """Each glob, from the root, that a line of an attributes file marks, and that line's number."""
    folder = posixpath.dirname(file)
    with suppress(MohError, OSError):
        for number, line in enumerate((view.read(file) or "").splitlines(), 1):
            glob, *attributes = line.split() or [""]
            if not glob.startswith("#") and {_ATTRIBUTE, f"{_ATTRIBUTE}=true"}.intersection(attributes):
                below = glob.lstrip("/") if "/" in glob else f"**/{glob}"
                yield f"{folder}/{below}" if folder else glob, number


def _are_all_marked(root: Path, files: Sequence[str]) -> bool:
    """Git is asked, since a later line may take the mark off some."""
    asked = os.fsencode("\0".join(files))
    values = git_fields(root, "check-attr", "-z", "--stdin", _ATTRIBUTE, stdin=asked)[2::3]
    return bool(files) and bool(values) and set(values) <= {"set", "true"}


def _by_header(root: Path, view: View, covered: set[str]) -> Iterator[Offer]:
    """One offer for all the files whose header says so, or for as many as a rule can hold."""
    lines: dict[str, int] = {}
    own = [path for path in view.paths if path not in covered and is_own(path)]
    for file in sorted(own, key=lambda path: path.count("/"))[:_MOST_HEADERS]:
        line = _line_of_warning(os.path.join(root, file))
        if (
            line
            and not (_LOCK_FILE.search(file) or _TEMPLATE.search(file))
            and generator_of(root, root / file)
        ):
            lines[file] = line
    if lines:
        text = "Never edit generated files by hand; regenerate them from their source"
        yield Offer(
            EnforcedRule(text, edit=_globs_for(set(lines), view.paths)), "generated", *min(lines.items())
        )


def _line_of_warning(path: str) -> int:
    """The line that says "generated" in a header that also warns against edits; 0 if there is none."""
    header = b""
    with suppress(OSError):
        if os.path.isfile(path) and not os.path.islink(path):
            with open(path, "rb", buffering=0) as file:
                header = file.read(_HEADER_BYTES).lower()
    before, found, _ = header.partition(b"generated")
    is_warning = found and _HANDS_OFF.search(header) and not _OPENS_A_STRING.search(before)
    return before.count(b"\n") + 1 if is_warning else 0


def _globs_for(files: set[str], paths: Sequence[str]) -> tuple[str, ...]:
    """Globs that name these files and no other, the widest first. They stop where a rule is full."""
    counts: dict[str, int] = {}
    left, room = set(files), _MOST_GLOB_BYTES
    named_by = cache(partial(_named_alone, files, paths))
    while left:
        file = min(left)
        glob, named = re.sub(r"[*?\[{]", "?", file if "/" in file else f"/{file}"), {file}
        for wider in _wider_globs(file):
            if len(covered := named_by(wider)) > 1:
                glob, named = wider, covered
                break
        if (room := room - len(os.fsencode(glob)) - _LINE_BYTES) < 0:
            break
        counts[glob] = len(named)
        left -= named | {file}
    return tuple(sorted(counts, key=lambda glob: -counts[glob]))


def _named_alone(files: set[str], paths: Sequence[str], glob: str) -> set[str]:
    """The files that a glob names; none if it names another path too."""
    named = set()
    for path in matching(glob, paths):
        if path not in files:
            return set()
        named.add(path)
    return named


def _wider_globs(file: str) -> Iterator[str]:
    """Globs that a file may share with others, widest first: `*.pb.go`, `gen/**`, `api/*.go`."""
    *folders, name = file.split("/")
    endings = [name[mark.start() :] for mark in re.finditer(r"[._]", name)][::-1]
    yield from (f"*{ending}" for ending in endings[1:])
    yield from (f"**/{folder}/**" for folder in folders if "generated" in folder)
    yield from (f"{'/'.join(folders[:length])}/**" for length in range(1, len(folders) + 1))
    yield from (f"{'/'.join(folders)}/*{ending}" for ending in endings)
    for place in reversed(range(len(folders))):  # The same file in each of some packages.
        yield "/".join([*folders[:place], "*", *folders[place + 1 :], name])
