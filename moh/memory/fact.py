"""A fact, and the metadata in brackets that ends its line."""

from moh.base.hints import Final, Literal, NamedTuple

TYPES = ("user", "feedback", "project", "reference")
PERSONAL_TYPES = ("user", "feedback")
INSTRUCTION: Final = "instruction"
"""The type and the origin of a fact that is read from an instruction file."""
USUAL_TOPICS = {
    "user-preferences": "user",
    "feedback-history": "feedback",
    "project-conventions": "project",
    "tech-decisions": "project",
    "infrastructure-notes": "reference",
}

FactStatus = Literal["active", "replaced", "archived"]
Shape = Literal["item", "paragraph", "row", "code", "heading", "front"]
Origin = Literal["topic", "index", "new", "archive", "notes", "instruction"]


class Replaces(NamedTuple):
    """A fact that another supersedes: its ID, and its words for a reader."""

    id: str
    quote: str = ""


class FactMeta(NamedTuple):
    """The metadata that ends a fact's line.

    It is written as `(2026-04-09; by Ada; replaces 3f9a1c2 "Use npm")`.
    """

    date: str | None = None
    type: str | None = None
    by: str | None = None
    paths: tuple[str, ...] = ()
    replaces: tuple[Replaces, ...] = ()
    again: int = 0
    """How many times the same fact was retired before this one was saved."""
    captured: bool = False
    archived: str | None = None
    afterword: str = ""
    """Words that someone added after the brackets. They end the fact's text, and are no part of its ID."""


class Fact(NamedTuple):
    """One entry of memory, with where it is written and whether it still stands."""

    id: str
    text: str
    """Empty for the marker that a purge leaves."""
    context: str
    type: str
    topic: str
    private: bool
    file: str
    line: int
    end_line: int
    origin: Origin
    movable: bool
    """Whether its lines can be taken out without harm to their neighbours."""
    note: FactMeta = FactMeta()
    shape: Shape = "item"
    status: FactStatus = "active"
    replaced_by: str | None = None
    outvoted: bool = False
    """It replaced the same fact as `replaced_by` did, on another branch, and lost."""
    shadow: Literal["copy", "echo"] | None = None
    """Set where this is a further copy of a fact, or an index line that only repeats one."""
    is_global: bool = False
    """It is private, and holds in all of the user's projects."""

    @property
    def date(self) -> str | None:
        return self.note.date

    @property
    def paths(self) -> tuple[str, ...]:
        return self.note.paths

    @property
    def by(self) -> str | None:
        return self.note.by

    @property
    def location(self) -> str:
        return f"{self.file}:{self.line}"

    def to_json(self) -> dict[str, object]:
        return {
            "id": self.id,
            "text": self.text,
            "context": self.context,
            "type": self.type,
            "topic": self.topic,
            "date": self.date,
            "paths": list(self.paths),
            "status": self.status,
            "private": self.private,
            "global": self.is_global,
            "file": self.file,
            "line": self.line,
            "by": self.by,
            "captured": self.note.captured,
            "replaces": [old.id for old in self.note.replaces],
            "replaced_by": self.replaced_by,
        }
