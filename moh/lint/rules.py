"""What is wrong with one file's text."""

import posixpath
import re
import unicodedata
from bisect import bisect_right
from collections.abc import Callable, Iterator
from itertools import accumulate
from urllib.parse import unquote

from moh.base.invisible import MEANINGLESS, UNSEEN, unseen_in
from moh.base.text import INVISIBLE, counted, split_lines
from moh.lint.problem import Problem
from moh.lint.repairs import leftovers
from moh.memory.markdown.blocks import BULLET
from moh.memory.markdown.index_lines import parse_index_line
from moh.memory.markdown.layout import MAX_INDEX_LINES, is_markdown, memory_file_at
from moh.memory.markdown.line import SUMMARY_LENGTH
from moh.secrets.detect import find_secrets
from moh.syntax.markdown import LINK_COMMENT, Line, scan

_FAR_TOO_LONG = SUMMARY_LENGTH * 4 // 3
# Comments that speak to a tool, and hide nothing.
_DIRECTIVES = (
    r"markdownlint-[a-z-]+(?: MD\d+)*",
    r"prettier-ignore[a-z-]*",
    r"(?:cspell|spell-checker|moh):[a-z-]+",
    r"vale o(?:n|ff)",
    r"/?toc",
    r"(?:\w+[:-]){1,2}(?:begin|start|end)",
    r"(?:begin|end)(?:[:-]\w+){1,3}",
)
_DIRECTIVE = re.compile("|".join(_DIRECTIVES), re.IGNORECASE)
_LINK = re.compile(r"`[^`]*`|\]\((?:<([^<>]{1,500})>|([^()\s]{1,500}))[^()]{0,200}\)")
_LINK_DEFINITION = re.compile(r" {0,3}\[[^\]^]+\]: *(\S+)\s*$")
# On GitHub and GitLab, a link that climbs above the root reaches the project's own pages.
_FORGE_PAGE = re.compile(
    r"(?:\.\./)+(?:-|actions|blob|commits?|discussions|issues|pulls?|releases|tree|wiki)\b"
)


def lint(file: str, text: str, exists: Callable[[str], bool]) -> Iterator[Problem]:
    if not is_markdown(file):
        yield from _secrets(file, text)
        return
    lines, memory_file = scan(text), memory_file_at(file)
    yield from unsafe_text(file, text, lines)
    for line, message, repair in leftovers(file, lines):
        yield Problem(file, line, "merge-leftover", message, bool(repair))
    if memory_file and memory_file.origin != "archive":
        yield from _pointers(file, lines, exists, is_index=memory_file.origin == "index")
    if memory_file and memory_file.origin == "index":
        yield from _index_size(file, lines)


def unsafe_text(file: str, text: str, lines: list[Line]) -> Iterator[Problem]:
    """What no Markdown that an agent reads should hold."""
    yield from _secrets(file, text)
    yield from _conflict_markers(file, lines)
    yield from _invisible_characters(file, text)
    yield from _hidden_text(file, text, lines)


def _secrets(file: str, text: str) -> Iterator[Problem]:
    """An error for each form that has always been one, and a note for a form that is newly recognised."""
    found = list(_secrets_in(file, text))
    if found and INVISIBLE.search(text):  # Those characters never kept a known form from being an error.
        errors = [each for each in _secrets_in(file, INVISIBLE.sub("", text)) if each.level == "error"]
        lines = {error.line for error in errors}
        found = sorted([*errors, *(each for each in found if each.line not in lines)])
    yield from found


def _secrets_in(file: str, text: str) -> Iterator[Problem]:
    secrets = find_secrets(text)
    ends = list(accumulate(map(len, split_lines(text)))) if secrets else []
    for secret in secrets:
        message = f"holds a secret ({secret.kind}); take it out, and change it if it was ever pushed"
        first, last = (bisect_right(ends, at) + 1 for at in (secret.start, secret.end - 1))
        problem = Problem(file, first, "secret", message, end_line=last)
        yield problem.at_level("note") if secret.is_new_form else problem


def _conflict_markers(file: str, lines: list[Line]) -> Iterator[Problem]:
    """One problem for each conflict, and one for a marker that is left over from half of one."""
    in_conflict = False
    for line in lines:
        if line.kind == "conflict":
            if not in_conflict:
                message = "unresolved merge conflict; keep what is true and delete the markers"
                yield Problem(file, line.number, "conflict-marker", message)
            in_conflict = not line.text.startswith(">")


def _invisible_characters(file: str, text: str) -> Iterator[Problem]:
    for number, line in enumerate(split_lines(text) if UNSEEN.search(text) else (), 1):
        if found := unseen_in(line):
            name = f"U+{ord(found[0]):04X} {unicodedata.name(found[0], 'control character').lower()}"
            more = f" and {len(found) - 1:,} more" if len(found) > 1 else ""
            message = f"holds {name}{more}, which a reviewer cannot see; delete it"
            yield Problem(file, number, "invisible-character", message, set(found) <= MEANINGLESS)


def _hidden_text(file: str, text: str, lines: list[Line]) -> Iterator[Problem]:
    """A warning for a plain comment of either style, and a note for any other way of hiding."""
    plain = scan(text, mask=False) if any(line.is_masked for line in lines) else lines
    comments = {first for first, _ in _hiding_lines(plain)}
    comments |= {line.number for line in plain if line.kind == "text" and re.match(LINK_COMMENT, line.text)}
    message = "hides text from reviewers, but not from an agent that opens the file; moh does not serve it"
    for first, last in _hiding_lines(lines):
        problem = Problem(file, first, "hidden-text", message, end_line=last)
        yield problem.at_level("note") if comments.isdisjoint(range(first, last + 1)) else problem


def _hiding_lines(lines: list[Line]) -> list[tuple[int, int]]:
    """The first and last of each run of lines that hide something."""
    runs: list[tuple[int, int]] = []
    in_run = False
    for line in lines:
        if line.hidden and not _DIRECTIVE.fullmatch(line.hidden):
            first = runs.pop()[0] if in_run else line.number
            runs.append((first, line.number))
            in_run = True
        elif line.kind != "comment":
            in_run = False
    return runs


def _pointers(
    file: str, lines: list[Line], exists: Callable[[str], bool], *, is_index: bool
) -> Iterator[Problem]:
    for line in lines:
        for target in _targets(line, is_index=is_index):
            nearby = posixpath.normpath(posixpath.join(posixpath.dirname(file), target))
            from_root = posixpath.normpath(target).lstrip("/")
            places = [path for path in (nearby, from_root) if not path.startswith(("/", "../"))]
            if nearby.startswith("../"):
                if not _FORGE_PAGE.match(nearby):
                    message = f"points to {target}, outside the repository"
                    yield Problem(file, line.number, "outside-link", message, subject=target)
            elif is_markdown(target) and not any(map(exists, places)):
                message = f"points to {target}, which does not exist"
                yield Problem(file, line.number, "broken-pointer", message, subject=target)


def _targets(line: Line, *, is_index: bool) -> list[str]:
    """The paths that a line links or points to."""
    if line.kind != "text" or not (".m" in line.text or "../" in line.text):
        return []
    written = [link[1] or link[2] or "" for link in _LINK.finditer(line.text)]
    if definition := _LINK_DEFINITION.match(line.text):
        written.append(definition[1])
    if is_index:
        written += parse_index_line(_without_bullet(line)).targets
    paths = (unquote(target.strip("<>").partition("#")[0]) for target in written if ":" not in target)
    return list(dict.fromkeys(path for path in paths if path and path.isprintable()))


def _index_size(file: str, lines: list[Line]) -> Iterator[Problem]:
    if len(lines) > MAX_INDEX_LINES:
        message = f"has {len(lines):,} lines, and agents may stop at {MAX_INDEX_LINES}; run `moh prune`"
        yield Problem(file, MAX_INDEX_LINES + 1, "long-index", message)
    for line in lines:
        if line.kind == "text" and len(line.text) > _FAR_TOO_LONG:
            length = len(re.sub(r"\]\([^()]*\)", "", parse_index_line(_without_bullet(line)).text))
            if length > _FAR_TOO_LONG:
                message = (
                    f"has {counted(length, 'character')}; keep to {SUMMARY_LENGTH}, with the rest in a topic"
                )
                yield Problem(file, line.number, "long-line", message)


def _without_bullet(line: Line) -> str:
    bullet = BULLET.match(line.text)
    return line.text[bullet.end() if bullet else 0 :].strip()
