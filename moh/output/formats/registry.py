"""Every output format, by the name that `--format` takes."""

from collections.abc import Callable

from moh.output.formats import github, json, markdown, sarif, text
from moh.output.formats.report import CommandReport

DEFAULT = "text"
FORMATS: dict[str, Callable[[CommandReport], None]] = {
    "text": text.write,
    "json": json.write,
    "markdown": markdown.write,
    "github": github.write,
    "sarif": sarif.write,
}


def emit(format: str, report: CommandReport) -> None:
    """Print a command's result in the named format."""
    FORMATS[format](report)
