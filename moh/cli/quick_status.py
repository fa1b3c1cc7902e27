"""`moh status --line` as a status bar calls it, without loading Typer."""

from moh.base.project import Project
from moh.output.views.status import status_line
from moh.setup.status import brief_status_of


def print_status_line() -> int:
    print(status_line(brief_status_of(Project())))
    return 0
