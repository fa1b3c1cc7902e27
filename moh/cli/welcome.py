"""`moh` with no command."""

from moh.base.errors import MohError, warn
from moh.base.project import Project
from moh.cli.terminal import show
from moh.output.views.welcome import welcome_rows
from moh.setup.agents import is_set_up
from moh.setup.found import instructions_in
from moh.setup.status import status_of


def show_welcome() -> bool:
    """Show the status and the next step, and say whether there was a project to show."""
    try:
        project = Project()
        if not (project.in_git or (project.root / ".agents").is_dir()):
            return False
        rows = list(welcome_rows(status_of(project), instructions_in(project), is_set_up=is_set_up(project)))
    except MohError as error:
        warn(str(error))
        return False
    show(rows)
    return True
