"""What a problem is known by: the same wherever its line moves, and another once the line changes."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from moh.base.errors import MohError
from moh.base.files import decode
from moh.base.text import split_lines
from moh.git.view import View
from moh.lint.problem import Problem
from moh.memory.markdown.layout import memory_file_at
from moh.secrets.in_files import without_secrets

_ID_LENGTH = 8
_SEAL_BYTES = 3


class Excerpt(NamedTuple):
    """The lines that a problem is about."""

    written: str
    redacted: str


class Fingerprints:
    """Works out the IDs of problems from the files of one view."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._lines: dict[str, tuple[list[str], list[str]]] = {}

    def identified(self, problems: Iterable[Problem]) -> Iterator[Problem]:
        """Give each problem its ID. Of those with one key, the first has the key itself."""
        seen: Counter[str] = Counter()
        for problem in problems:
            key = self.key(problem)
            yield problem._replace(id=_digest(key, str(seen[key])) if seen[key] else key)
            seen[key] += 1

    def key(self, problem: Problem) -> str:
        """A hash of the problem and its redacted line. It is printed, so no secret goes into it."""
        excerpt = self.excerpt(problem)
        # Facts move between the files of memory as they are filed and archived.
        place = "" if excerpt and memory_file_at(problem.file) else problem.file
        return _digest(problem.code, problem.subject, place, excerpt.redacted if excerpt else "")

    def seal(self, problem: Problem) -> str:
        """A check on what the key leaves out, which changes with the secret. Empty if the line has none.

        Whatever notices a change can test a guess. So this is slow, salted, and too short to confirm one
        among many millions.
        """
        excerpt = self.excerpt(problem)
        if excerpt is None or excerpt.written == excerpt.redacted:
            return ""
        salt = self.key(problem).encode()
        return hashlib.scrypt(_bytes(excerpt.written), salt=salt, n=2**14, r=8, p=1, dklen=_SEAL_BYTES).hex()

    def excerpt(self, problem: Problem) -> Excerpt | None:
        """The problem's lines, without their indents and line ends. None if they cannot be read."""
        if problem.file not in self._lines:
            text = self._read(problem.file)
            self._lines[problem.file] = split_lines(text), split_lines(without_secrets(text))
        span = slice(problem.line - 1, max(problem.line, problem.end_line))
        written, redacted = ("\n".join(map(str.strip, lines[span])) for lines in self._lines[problem.file])
        return Excerpt(written, redacted) if written else None

    def _read(self, file: str) -> str:
        try:
            return decode(self._view.read_bytes(self._view.real(file)) or b"", file).text
        except (MohError, OSError):
            return ""


def _digest(*parts: str) -> str:
    return hashlib.sha256(_bytes("\0".join(parts))).hexdigest()[:_ID_LENGTH]


def _bytes(text: str) -> bytes:
    return text.encode(errors="surrogatepass")
