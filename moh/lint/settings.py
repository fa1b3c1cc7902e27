"""The settings that `moh check` goes by."""

from moh.base.config import Config
from moh.base.errors import MohError, explain, warn
from moh.base.files import read_text
from moh.base.project import Project


def settings_of(project: Project) -> Config:
    """The project's settings, or the defaults if they are broken and ask nothing of `check`.

    0.1 checked without reading any, so a slip elsewhere in them must not stop a commit or a build.
    """
    try:
        return project.config
    except MohError as error:
        if _asks_for_failures(project):
            raise
        warn(f"{explain(error)} (checking with the default settings)")
        return Config()


def _asks_for_failures(project: Project) -> bool:
    try:
        return '"check"' in read_text(project.path("moh.json"))
    except MohError:
        return False
