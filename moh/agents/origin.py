"""Which project a conversation belongs to: the one where it began, wherever the agent goes."""

import os
from contextlib import suppress

from moh.base.digest import conversation_key
from moh.base.locate import moh_folder, named_home, root_of, uses_moh
from moh.base.quick_imports import load_pathlib
from moh.base.state import read_state, write_state
from moh.clients.dialect import Call, HookDialect

_VERSION = 1
_KEPT_SECONDS = 90 * 24 * 3600


def root_of_call(call: Call, dialect: HookDialect, *, must_use_moh: bool = False) -> str | None:
    """Find a call's project, and as a conversation starts, note it for the calls to come.

    With `must_use_moh`, a project that does not use moh gives None, and nothing is noted.
    """
    root = root_of(call.folder if os.path.isdir(call.folder) else os.curdir)
    noted = _noted(call, dialect, root)
    began = noted or os.environ.get(dialect.project_variable)
    if began and began != root and os.path.isdir(began):
        first = root_of(began)
        if home_of(first) != home_of(root):  # Another worktree of the same repository is the same project.
            root = first
    if must_use_moh and not uses_moh(root):
        return None
    if call.moment == "start" and call.conversation and not noted:
        _note(call, dialect, root)
    return root


def home_of(root: str) -> str:
    """A project's private folder, by the short way if there is one."""
    if home := named_home(root):
        return home
    from moh.base.project import Project

    return str(Project(root).home)


def _note(call: Call, dialect: HookDialect, root: str) -> None:
    load_pathlib()
    from pathlib import Path

    from moh.base.errors import MohError
    from moh.base.files import make_private_folder, sweep

    with suppress(MohError, OSError):
        file = Path(_file(call, dialect))
        sweep(make_private_folder(file.parent), _KEPT_SECONDS)
        write_state(file, _VERSION, {"root": root, "log": _log_digest(call)})


def _noted(call: Call, dialect: HookDialect, here: str) -> str | None:
    if call.moment == "start" and call.source in ("startup", "clear"):
        return None
    beginning = read_state(_file(call, dialect), _VERSION, lambda fields: (fields["root"], fields["log"]))
    if beginning is None:
        return None
    root, log = beginning
    # Another log means another conversation with the same ID, though a resume may name a stub, and a
    # sub-agent a log of its own.
    is_other = call.moment != "start" and not call.agent and call.log and log and _log_digest(call) != log
    # No agent leaves its project before its client has written the log.
    is_unwritten = call.log and not os.path.exists(call.log) and not here.startswith(os.path.join(root, ""))
    return None if is_other or is_unwritten else str(root)


def _log_digest(call: Call) -> str:
    """Tell one log from another without keeping its path, which may hold a secret."""
    return call.log and conversation_key("", call.log)


def _file(call: Call, dialect: HookDialect) -> str:
    return os.path.join(moh_folder(), "began", f"{conversation_key(dialect.name, call.conversation)}.json")
