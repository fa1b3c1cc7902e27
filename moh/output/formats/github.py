"""GitHub Actions: annotations on the changed files, and the job's summary page."""

import os
from collections.abc import Iterable

from moh.output.formats.diagnostic import Diagnostic
from moh.output.formats.plain import plain
from moh.output.formats.report import CommandReport

_COMMANDS = {"error": "error", "warning": "warning", "note": "notice"}
_IN_MESSAGE = str.maketrans({"%": "%25", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})
_MAX_SUMMARY_BYTES = 1_000_000  # GitHub drops a step's whole summary above 1 MiB.


def write(report: CommandReport) -> None:
    print_github(report.diagnostics, report.page)


def annotation(diagnostic: Diagnostic) -> str:
    """One workflow command, which no text in the diagnostic can end or add to."""
    properties = {
        "file": diagnostic.file,
        "line": diagnostic.file and diagnostic.line,
        "title": f"moh {diagnostic.rule}",
    }
    listed = ",".join(f"{key}={_escaped(str(v), _IN_PROPERTY)}" for key, v in properties.items() if v)
    return f"::{_COMMANDS[diagnostic.level]} {listed}::{_escaped(diagnostic.message, _IN_MESSAGE)}"


def print_github(diagnostics: Iterable[Diagnostic], summary: Iterable[str]) -> None:
    """Print the annotations and, inside a job, add the lines of Markdown to its summary."""
    for diagnostic in diagnostics:
        print(annotation(diagnostic))
    if path := os.environ.get("GITHUB_STEP_SUMMARY"):
        data = plain(summary).encode()
        if len(data) > _MAX_SUMMARY_BYTES:
            data = data[:_MAX_SUMMARY_BYTES].rpartition(b"\n")[0] + b"\n\nThe rest is left out.\n"
        with open(path, "ab") as file:
            file.write(data + b"\n")


def _escaped(text: str, escapes: dict[int, str]) -> str:
    return plain([text]).removesuffix("\n").translate(escapes)
