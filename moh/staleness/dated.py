"""Whether what a line says of the code was true when it was written, and is not now."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from functools import cached_property
from typing import Any, NamedTuple

from moh.base.digest import sha256
from moh.base.progress import track
from moh.git.runner import GitRunner, git_fields
from moh.git.tree import Tree
from moh.secrets.detect import find_secrets
from moh.staleness.blame import blame
from moh.staleness.gone import StaleReference
from moh.staleness.manifests import is_manifest
from moh.staleness.readings import UNKNOWN, Assertion, has_word
from moh.staleness.removals import BlobChange, file_changes
from moh.staleness.sources import MOST_HOLDERS, Blobs, Holders, SourceFiles

_LONGEST_VALUE = 80
_MAX_MOVES = 4
_MAX_CHANGES = 400
_CHANGES_AT_ONCE = 20


class Asserted(NamedTuple):
    """An assertion, and the line that makes it."""

    assertion: Assertion
    file: str
    line: int
    text: str
    written: str = ""
    """The commit to judge it by, where that is not the one which `git blame` gives."""

    @property
    def key(self) -> str:
        parts = (*self.assertion, self.file, self.text, self.written)
        return sha256("\0".join(parts).encode(errors="replace")).hexdigest()[:20]


class Groundwork(NamedTuple):
    """What earlier runs found out from commits, and so need not be found out again."""

    head: str
    holders: Holders
    """At `head`."""
    origins: dict[str, tuple[str, list[str]]]
    """By a line's key: the commit that wrote it, and the files that bore it out then."""
    endings: dict[str, tuple[str, str | None]]
    """By a line's key: the commit before `head` that made it false, and the new name."""

    @classmethod
    def from_json(cls, fields: Mapping[str, Any]) -> "Groundwork":
        holders = {word: list(map(str, paths)) for word, paths in fields["holders"].items()}
        origins = {key: (str(at), list(map(str, paths))) for key, (at, paths) in fields["origins"].items()}
        endings = {key: (str(at), name and str(name)) for key, (at, name) in fields["endings"].items()}
        if not all(map(str.isalnum, (fields["head"], *(at for at, _ in origins.values())))):
            raise ValueError("not a commit")
        return cls(fields["head"], holders, origins, endings)


class DatedJudge:
    """Judges many lines at once, as each question to git serves them all. `known` is brought up to date."""

    def __init__(self, tree: Tree, head: str, lines: Sequence[Asserted], known: Groundwork | None) -> None:
        self._tree = tree
        self._git = GitRunner(tree.git.root)
        self._lines = lines
        earlier = known or Groundwork(head, {}, {}, {})
        words = {line.assertion.name for line in lines if line.assertion.is_of_code}
        self._sources = SourceFiles(tree, words | earlier.holders.keys())
        self.known = self._brought_to(head, earlier, words)
        self.verdicts = self._verdicts()

    def _verdicts(self) -> dict[Asserted, StaleReference]:
        origins = self._origins()
        found = {}
        for line in self.doubted:
            written, holders = origins[line.key]
            if holders:
                found[line] = self._verdict(line, written, holders)
        return found

    @cached_property
    def doubted(self) -> list[Asserted]:
        """The lines that the files do not bear out now."""
        is_false = {one: self._is_false(one) for one in {line.assertion for line in self._lines}}
        return [line for line in self._lines if is_false[line.assertion]]

    def texts_with(self, symbol: str) -> Iterable[str]:
        """The first few source files that have a symbol which one of the lines names."""
        return self._texts_now(self._holders_now[symbol])

    def _brought_to(self, head: str, known: Groundwork, words: set[str]) -> Groundwork:
        holders, listing = known.holders, self._sources.at(head)
        if known.head != head:
            holders = self._sources.holders_since(holders, self._sources.at(known.head), listing)
        holders = holders | self._sources.holders(listing, words - holders.keys())
        return Groundwork(
            head, holders, dict(known.origins), dict(known.endings) if known.head == head else {}
        )

    @cached_property
    def _holders_now(self) -> Holders:
        names = {line.assertion.name for line in self._lines if line.assertion.is_of_code}
        at_head = {name: self.known.holders[name] for name in names}
        return self._sources.holders_since(at_head, self._sources.at(self.known.head), self._sources.now)

    @cached_property
    def _words_in_paths(self) -> set[str]:
        return set(re.findall(r"\w+", "\n".join(self._tree.paths)))

    @cached_property
    def _manifests_now(self) -> dict[str, str]:
        return self._sources.texts(self._sources.now, list(filter(is_manifest, self._sources.now)))

    def _is_false(self, assertion: Assertion) -> bool:
        if assertion.kind == "symbol":
            return not self._holders_now[assertion.name] and assertion.name not in self._words_in_paths
        if assertion.kind == "value" and len(self._holders_now[assertion.name]) == MOST_HOLDERS:
            return False
        says_otherwise = False
        for reading in self._readings_now(assertion):
            if reading in (assertion.value, UNKNOWN):
                return False
            says_otherwise = True
        return says_otherwise or not assertion.value

    def _readings_now(self, assertion: Assertion) -> Iterator[str]:
        if assertion.is_of_code:
            texts = self._sources.texts(self._sources.now, self._holders_now[assertion.name])
        else:
            texts = self._manifests_now
        return (reading for path, text in texts.items() for reading in assertion.readings(path, text))

    def _origins(self) -> dict[str, tuple[str, list[str]]]:
        origins, by_commit = dict(self.known.origins), defaultdict(list)
        for line, commit in self._dates([line for line in self.doubted if line.key not in origins]):
            by_commit[commit].append(line)
        for commit, lines in track(list(by_commit.items()), "Dating lines"):
            written = commit or self.known.head
            holders = self._bearing_out({line.assertion for line in lines}, self._sources.at(written))
            owned = {one: paths for one, paths in holders.items() if self._is_ours(one, written, paths)}
            found = {line.key: (written, owned.get(line.assertion, [])) for line in lines}
            origins |= found
            if commit:
                self.known.origins.update(found)
        return origins

    def _is_ours(self, assertion: Assertion, commit: str, holders: list[str]) -> bool:
        texts = self._sources.texts(self._sources.at(commit), holders).values()
        is_common = len(holders) == MOST_HOLDERS and not assertion.name.islower()
        return assertion.kind != "symbol" or is_common or any(map(assertion.is_defined_in, texts))

    def _dates(self, lines: Iterable[Asserted]) -> Iterator[tuple[Asserted, str | None]]:
        """Each line with the commit that wrote it. None where it is not committed yet."""
        by_file = defaultdict(list)
        for line in lines:
            if line.written:
                yield line, line.written
            else:
                by_file[line.file].append(line)
        for file, own in by_file.items():
            commits = blame(self._tree, file, {line.line for line in own})
            yield from ((line, commits.get(line.line)) for line in own)

    def _bearing_out(self, assertions: set[Assertion], listing: Blobs) -> dict[Assertion, list[str]]:
        """The files of a listing in which each assertion is true."""
        holders = self._sources.holders(listing, {one.name for one in assertions if one.is_of_code})
        manifests = [] if all(one.is_of_code for one in assertions) else list(filter(is_manifest, listing))
        found = {}
        for one in assertions:
            texts = self._sources.texts(listing, holders[one.name] if one.is_of_code else manifests)
            found[one] = [path for path, text in texts.items() if one.value in one.readings(path, text)]
        return found

    def _verdict(self, line: Asserted, written: str, holders: list[str]) -> StaleReference:
        assertion = line.assertion
        commit, new_name = self.known.endings.get(line.key) or self._ending(line, written, holders)
        if new_name and not self._is_a_word_now(new_name, holders):
            new_name = None
        readings = sorted(set(self._readings_now(assertion)))
        new_value = readings[0] if len(readings) == 1 and _may_be_shown(assertion.name, readings[0]) else ""
        gone = StaleReference(assertion.kind, assertion.name, commit or None, new_name)
        return gone._replace(value=assertion.value, new_value=new_value, holders=tuple(holders))

    def _is_a_word_now(self, word: str, likely: Sequence[str]) -> bool:
        if any(has_word(text, word) for text in self._texts_now(likely)):
            return True
        return bool(SourceFiles(self._tree, [word]).holders(self._sources.now, [word])[word])

    def _texts_now(self, paths: Sequence[str]) -> Iterable[str]:
        return self._sources.texts(self._sources.now, paths).values()

    def _ending(self, line: Asserted, written: str, holders: list[str]) -> tuple[str, str | None]:
        """The commit that made a line false, which is empty if there is none yet, and the new name."""
        assertion, sources = line.assertion, self._sources
        at_head = sources.at(self.known.head)
        lately = self.known.holders[assertion.name] if assertion.is_of_code else filter(is_manifest, at_head)
        for path, text in sources.texts(at_head, list(lately)).items():
            if assertion.may_hold_in(path, text):
                return "", _renamed_to(assertion, text, "".join(self._texts_now([path])))
        ending: tuple[str, str | None] = (self.known.head, None)
        for _ in range(_MAX_MOVES):
            change = self._last_loss(assertion, written, holders)
            if change is None:
                break
            old, new = sources.text_of(change.old_blob), sources.text_of(change.new_blob or "")
            written, ending = change.commit, (change.commit, _renamed_to(assertion, old, new))
            holders = self._bearing_out({assertion}, sources.at(written))[assertion]
            if not holders:  # Otherwise that commit only moved it.
                break
        self.known.endings[line.key] = ending
        return ending

    def _last_loss(self, assertion: Assertion, since: str, paths: list[str]) -> BlobChange | None:
        """The latest change after which one of the files no longer bears an assertion out."""
        literal = [f":(literal){path}" for path in paths]
        commits = self._git.attempt("rev-list", f"{since}..{self.known.head}", "--", *literal).output
        options = ("--stdin", "-r", "-z", "-m", "--diff-filter=DM")
        fields = git_fields(self._git.root, "diff-tree", *options, "--", *literal, stdin=commits)
        changes = list(file_changes(fields))[:_MAX_CHANGES]
        for index, change in enumerate(changes):
            if index % _CHANGES_AT_ONCE == 0:
                batch = changes[index : index + _CHANGES_AT_ONCE]
                self._sources.load([blob for one in batch for blob in (one.old_blob, one.new_blob) if blob])
            old, new = self._sources.text_of(change.old_blob), self._sources.text_of(change.new_blob or "")
            if assertion.may_hold_in(change.path, old) and not assertion.may_hold_in(change.path, new):
                return change
        return None


def _may_be_shown(name: str, value: str) -> bool:
    return not value or (len(value) <= _LONGEST_VALUE and not find_secrets(f'{name} = "{value}"'))


def _renamed_to(assertion: Assertion, old: str, new: str) -> str | None:
    """The one new word that took a symbol's place, on lines that are otherwise as they were."""
    if assertion.kind != "symbol":
        return None
    before, after = old.splitlines(), new.splitlines()
    successors: Counter[str] = Counter()
    for change, start, end, new_start, new_end in SequenceMatcher(None, before, after).get_opcodes():
        if change != "replace" or end - start != new_end - new_start:
            continue
        for was, now in zip(before[start:end], after[new_start:new_end], strict=True):
            old_words, new_words = re.split(r"(\w+)", was), re.split(r"(\w+)", now)
            swaps = {pair for pair in zip(old_words, new_words, strict=False) if pair[0] != pair[1]}
            if len(old_words) == len(new_words) and len(swaps) == 1:
                successors.update(word for gone, word in swaps if gone == assertion.name)
    fresh = [word for word in successors if not has_word(old, word)]
    return fresh[0] if len(fresh) == 1 else None
