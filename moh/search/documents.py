"""What goes into the text index and comes out, apart from it, as a tool hook searches nothing."""

from moh.base.hints import NamedTuple

VERSION = 6
"""Raise it with any change to the tables, or to the terms that a text gives."""


class Document(NamedTuple):
    """A text to find, with the headings above it as its context."""

    number: int
    """The caller's to choose, below 2**55."""
    text: str
    context: str = ""


class Match(NamedTuple):
    """A document that a search found."""

    number: int
    score: float
    """1 is about what one rare word earns."""
    weak: bool
    """Once a match is weak, so is every later one."""
