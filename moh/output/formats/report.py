"""A command's result, in the shapes that output formats are made from."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from moh.output.formats.diagnostic import Diagnostic
from moh.output.formats.plain import Row


class CommandReport(NamedTuple):
    command: str
    """The word after `moh`."""
    rows: Sequence[Row]
    """For a terminal or a pipe."""
    document: Mapping[str, object]
    """For programs."""
    page: Sequence[str]
    """Lines of Markdown."""
    diagnostics: Sequence[Diagnostic]
    rules: Mapping[str, str]
    """What each rule that a diagnostic can name finds, in a sentence."""
