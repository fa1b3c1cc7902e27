"""The source files of a repository, now and at any commit, and which of them have a word.

A file is read once, however many commits share it. Splitting it into words finds a thousand names as quickly
as one, which `git grep` does not.
"""

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from string import ascii_letters, digits

from moh.base.errors import MohError
from moh.git.runner import GitRunner, git_fields
from moh.git.tree import Tree
from moh.instructions.files import kind_of
from moh.staleness.readings import COMMENT

Blobs = Mapping[str, str]
"""From a file's path to its blob's ID. That is empty where the file differs from what git has."""
Holders = dict[str, list[str]]
"""From a word to the files that have it."""

MOST_HOLDERS = 12
_MAX_BYTES = 2**20
_MOST_NULS = 8  # Code may have a few in its strings, and binary data has many.
_FILES_AT_ONCE = 200
_SPACED = bytes(byte if chr(byte) in f"{ascii_letters}{digits}_" else ord(" ") for byte in range(256))
_COMMENTS = re.compile(rf"\n{COMMENT}.*".encode())
_NOT_SOURCE = {
    *("md", "mdc", "mdx", "markdown", "rst", "adoc", "txt", "lock", "sum", "snap", "map", "log", "cast"),
    *("svg", "png", "jpg", "jpeg", "gif", "webp", "ico", "pdf", "mp4", "woff", "woff2", "ttf", "zip", "gz"),
    *("csv", "jsonl", "po", "patch", "diff"),
}


class SourceFiles:
    """Finds `words`, and no others. `now` is a working tree's listing, an index's or a commit's."""

    def __init__(self, tree: Tree, words: Collection[str]) -> None:
        self._tree = tree
        self._git = GitRunner(tree.git.root)
        self._words = {word.encode() for word in words}
        self._found: dict[str, set[bytes]] = {}
        self._listings: dict[str, Blobs] = {}
        self._texts: dict[str, str] = {}

    @cached_property
    def now(self) -> Blobs:
        return self._tree.blob_ids()

    def at(self, commit: str) -> Blobs:
        if commit == self._tree.commit:
            return self.now
        if commit not in self._listings:
            rows = (row.partition("\t") for row in git_fields(self._git.root, "ls-tree", "-rz", commit))
            self._listings[commit] = {path: row[12:] for row, _, path in rows if row.startswith("100")}
        return self._listings[commit]

    def texts(self, listing: Blobs, paths: Collection[str]) -> dict[str, str]:
        """The texts of those of the files that can be read."""
        wanted = {path: listing[path] or path for path in paths if path in listing}
        self.load([listing[path] for path in wanted if listing[path]])
        for path in (path for path in wanted if not listing[path] and path not in self._texts):
            self._texts[path] = self._from_disk(path).decode("utf-8-sig", errors="replace")
        return {path: self._texts[key] for path, key in wanted.items() if key in self._texts}

    def load(self, blobs: Collection[str]) -> None:
        for blob, data in self._git.blobs({blob for blob in blobs if blob not in self._texts}).items():
            self._texts[blob] = data.decode("utf-8-sig", errors="replace")

    def text_of(self, blob: str) -> str:
        """The text of a blob that was loaded."""
        return self._texts.get(blob, "")

    def holders(self, listing: Blobs, words: Collection[str]) -> Holders:
        """The first few files that have each word."""
        holders: Holders = {word: [] for word in words}
        if not words:
            return holders
        wanted = {word.encode() for word in words}
        files = {path: blob for path, blob in listing.items() if is_source(path)}
        for key, data in self._unread(files):
            is_text = data.count(0) <= _MOST_NULS
            code = _COMMENTS.sub(b"", b"\n" + data) if is_text else b""
            self._found[key] = self._words.intersection(code.translate(_SPACED).split())
        for path, blob in files.items():
            for word in self._found[blob or path] & wanted:
                holders[word.decode()].append(path)
        return {word: paths[:MOST_HOLDERS] for word, paths in holders.items()}

    def holders_since(self, known: Holders, old: Blobs, new: Blobs) -> Holders:
        """Bring what is known of one listing up to another, by the files that differ if they will do."""
        changed = {path: blob for path, blob in new.items() if not blob or old.get(path) != blob}
        in_changed = self.holders(changed, known)
        holders, unsure = {}, []
        for word, paths in known.items():
            kept = [path for path in paths if path in new and path not in changed]
            holders[word] = (kept + in_changed[word])[:MOST_HOLDERS]
            if len(holders[word]) < len(paths) == MOST_HOLDERS:  # Others may have it, that were not listed.
                unsure.append(word)
        return holders | self.holders(new, unsure)

    def _unread(self, files: Blobs) -> Iterator[tuple[str, bytes]]:
        """The contents that have not been searched yet. A large file is data, and counts as empty."""
        yield from ((p, self._from_disk(p)) for p, blob in files.items() if not blob and p not in self._found)
        blobs = list({blob for blob in files.values() if blob and blob not in self._found})
        if not blobs:
            return
        sizes = self._git.attempt(
            "cat-file", "--batch-check", stdin="\n".join(blobs).encode()
        ).output.decode()
        small = [blob for blob, size in re.findall(r"(\w+) blob (\d+)", sizes) if int(size) <= _MAX_BYTES]
        yield from ((blob, b"") for blob in blobs)
        for start in range(0, len(small), _FILES_AT_ONCE):
            yield from self._git.blobs(small[start : start + _FILES_AT_ONCE]).items()

    def _from_disk(self, path: str) -> bytes:
        with suppress(MohError):
            data = self._tree.read_bytes(path) or b""
            return data if len(data) <= _MAX_BYTES else b""
        return b""


def is_source(path: str) -> bool:
    """Whether a file is code or settings. Prose goes stale along with the line, and so proves nothing."""
    if path.rpartition(".")[2].lower() in _NOT_SOURCE or path.endswith(("-lock.json", "-lock.yaml")):
        return False
    return not ("rules" in path and kind_of(path))
