"""What `moh check` can find."""

from typing import Literal, NamedTuple

from moh.base.level import Level
from moh.base.text import one_line, shorten
from moh.secrets.detect import redact

ERRORS = {
    "broken-rule": "An added line has text that an enforced rule forbids",
    "secret": "A credential is stored where everyone with the repository can read it",
    "conflict-marker": "A merge conflict was left unresolved",
    "invisible-character": "A character that an agent reads and a reviewer cannot see",
    "outside-link": "A link leads out of the repository",
    "unreadable": "A file cannot be read, and so cannot be checked",
}
WARNINGS = {
    "unusable-rule": "A file in .agents/enforced/ is damaged, or is from a newer moh",
    "stale-fact": "A fact names something that the repository no longer has",
    "contradiction": "Two facts disagree, and neither replaces the other",
    "rival-replacement": "Two branches replaced the same fact in different ways",
    "repeat": "A fact is stated twice",
    "merge-leftover": "A merge doubled a line or a front matter key",
    "broken-pointer": "A pointer leads to a file that does not exist",
    "hidden-text": "A comment holds text that the rendered page does not show",
    "long-index": "The index is longer than agents read",
    "long-line": "An index line is far longer than a summary",
}
NOTES = {
    "stale-instruction": "An instruction file names something that the repository no longer has",
    "possible-contradiction": "Two facts or instructions probably disagree",
    "left-behind": "An index line repeats a fact that was edited or deleted by hand",
}
CODES = ERRORS | WARNINGS | NOTES


class Problem(NamedTuple):
    file: str
    line: int
    code: str
    message: str
    fixable: bool = False
    end_line: int = 0
    """Its last line, if it has several."""
    subject: str = ""
    """What tells it from others of its code on its line, such as the path that is gone."""
    own_level: Level | Literal[""] = ""
    """Its level, where that is not its code's."""
    id: str = ""
    """Given by `Fingerprints`, once all problems are known."""

    @property
    def level(self) -> Level:
        if self.own_level:
            return self.own_level
        if self.code in ERRORS:
            return "error"
        return "warning" if self.code in WARNINGS else "note"

    def at_level(self, level: Level) -> "Problem":
        return self._replace(own_level=level)

    def printable(self) -> "Problem":
        """The problem without a secret or a control character in its file's name or its message."""
        return self._replace(file=redact(self.file), message=redact(one_line(self.message)))

    def to_json(self) -> dict[str, object]:
        keys = ("id", "code", "level", "file", "line", "message", "fixable")
        return {key: getattr(self, key) for key in keys}


def quoted(text: str) -> str:
    """Quote a text briefly, for a message.

    It is redacted before it is cut, as half a secret would no longer look like one.
    """
    return f'"{shorten(redact(one_line(text)), 80)}"'
