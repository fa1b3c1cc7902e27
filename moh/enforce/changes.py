"""The lines that a commit or a branch adds and that a rule forbids."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from moh.base.errors import MohError
from moh.base.files import MAX_FILE_BYTES, decode, read_text
from moh.base.text import bare_lines
from moh.enforce.lines import watches
from moh.enforce.rule import ALLOW, EnforcedRule
from moh.git.runner import GitRunner

_REGULAR_FILE = "100"


class Violation(NamedTuple):
    rule: EnforcedRule
    file: str
    line: int
    text: str
    """The rule's text that the line has."""
    is_allowed: bool
    """Whether the line has `moh:allow`."""


class _ObjectIds(NamedTuple):
    """A changed file's object IDs. A renamed file's old one is that of its old name."""

    old: str | None
    new: str


def staged_violations(git: GitRunner, rules: Sequence[EnforcedRule]) -> list[Violation]:
    """Judge the index. A line that any side of a merge has is not added."""
    if not any(rule.contains for rule in rules):
        return []
    diffs = [_changed(git, "--cached"), *(_changed(git, "--cached", head) for head in _being_merged(git))]
    return list(_violations(git, rules, diffs))


def violations_since(git: GitRunner, rules: Sequence[EnforcedRule], commit: str) -> list[Violation]:
    if not any(rule.contains for rule in rules):
        return []
    return list(_violations(git, rules, [_changed(git, commit, "HEAD")]))


def _being_merged(git: GitRunner) -> list[str]:
    """The commits that are being merged or squashed into HEAD."""
    # Git runs the pre-merge-commit hook before it writes MERGE_HEAD, and names them in its environment.
    names = [name.removeprefix("GITHEAD_") for name in os.environ if name.startswith("GITHEAD_")]
    names += read_text(git.git_path("MERGE_HEAD")).split()
    names += re.findall(r"^commit (\w+)", read_text(git.git_path("SQUASH_MSG")), re.MULTILINE)[:1]
    return [commit for name in dict.fromkeys(names) if (commit := git.resolve(name))]


def _changed(git: GitRunner, *sides: str) -> dict[str, _ObjectIds]:
    options = ("--raw", "-z", "--no-abbrev", "--find-renames", "--diff-filter=AMRT")
    fields = iter(git.fields("diff", *options, *sides, "--"))
    changed = {}
    for details in fields:
        _, mode, old, new, status = details.split()
        names = [next(fields) for _ in range(2 if status.startswith("R") else 1)]
        if mode.startswith(_REGULAR_FILE):
            changed[names[-1]] = _ObjectIds(None if status == "A" else old, new)
    return changed


def _violations(
    git: GitRunner, rules: Sequence[EnforcedRule], diffs: Sequence[dict[str, _ObjectIds]]
) -> Iterator[Violation]:
    """Judge the files that differ from every parent, given a diff from each."""
    for file, blobs in diffs[0].items():
        watching = [rule for rule in rules if watches(rule, file)]
        if not watching or not all(file in diff for diff in diffs):
            continue
        new = _text(git, blobs.new)
        suspects = [(rule, text) for rule in watching for text in rule.contains if text in new]
        if not suspects:
            continue
        added = _added([bare_lines(_text(git, diff[file].old)) for diff in diffs], bare_lines(new))
        for number, line in sorted(added):
            found = {rule: text for rule, text in reversed(suspects) if text in line}
            yield from (Violation(rule, file, number, text, ALLOW in line) for rule, text in found.items())


def _text(git: GitRunner, object_id: str | None) -> str:
    """A blob's text. One that is binary or over the limit has none."""
    data = object_id and git.blob(object_id, MAX_FILE_BYTES)
    with suppress(MohError):
        text = decode(data or b"").text
        if "\0" not in text:
            return text
    return ""


def _added(parents: Sequence[list[str]], new: list[str]) -> Iterator[tuple[int, str]]:
    """The lines that `new` has more often than its parents do, with their numbers."""
    surplus = Counter(new) - Counter(line for parent in parents for line in parent)
    neighbours = {pair for parent in parents for pair in zip(("", *parent), (*parent, ""), strict=True)}
    padded = ["", *new, ""]

    def familiarity(number: int) -> tuple[int, int]:
        """Of equal lines, the added one is the one with new neighbours, or else the last."""
        before, line, after = padded[number - 1 : number + 2]
        return ((before, line) in neighbours) + ((line, after) in neighbours), -number

    for number in sorted((n for n, line in enumerate(new, 1) if line in surplus), key=familiarity):
        surplus[padded[number]] -= 1
        if surplus[padded[number]] >= 0:
            yield number, padded[number]
