"""Which project a conversation belongs to: the one where it began, wherever the agent goes."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from moh.base.digest import sha256
from moh.base.errors import MohError
from moh.base.files import make_private_folder, sweep
from moh.base.project import Project, moh_home
from moh.base.state import read_state, write_state
from moh.clients.dialect import Call, HookDialect

_VERSION = 1
_KEPT_SECONDS = 90 * 24 * 3600


class Beginning(NamedTuple):
    root: str
    log: str


def project_of_call(call: Call, dialect: HookDialect) -> Project:
    """Find a call's project, and as a conversation starts, note it for the calls to come."""
    here = Project(call.folder if os.path.isdir(call.folder) else os.curdir)
    noted = _noted(call, dialect)
    began = noted or os.environ.get(dialect.project_variable)
    project = here
    if began and began != str(here.root) and os.path.isdir(began):
        first = Project(began)
        if first.home != here.home:  # Another worktree of the same repository is the same project.
            project = first
    if call.moment == "start" and call.conversation and not noted:
        with suppress(MohError, OSError):
            file = _file(call, dialect)
            sweep(make_private_folder(file.parent), _KEPT_SECONDS)
            write_state(file, _VERSION, Beginning(str(project.root), call.log)._asdict())
    return project


def _noted(call: Call, dialect: HookDialect) -> str | None:
    if call.moment == "start" and call.source in ("startup", "clear"):
        return None
    beginning = read_state(_file(call, dialect), _VERSION, lambda fields: Beginning(**fields))
    if beginning is None:
        return None
    # Another log means another conversation with the same ID, though a resume may name a stub.
    is_other = call.moment != "start" and call.log and beginning.log and call.log != beginning.log
    return None if is_other else beginning.root


def _file(call: Call, dialect: HookDialect) -> Path:
    name = sha256(f"{dialect.name} {call.conversation}".encode(errors="replace")).hexdigest()[:16]
    return moh_home() / "began" / f"{name}.json"
