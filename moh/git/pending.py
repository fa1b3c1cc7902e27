"""A commit under way, recorded in the git folder so that it can be finished after a kill."""

import shutil
from pathlib import Path
from typing import Any, NamedTuple

from moh.base.state import read_state, write_state

FOLDER = "moh-commit"
_VERSION = 1


class FileChange(NamedTuple):
    """A file's three copies, before and after. None is no file."""

    name: str
    in_head: bytes | None
    to_commit: bytes | None
    in_index: bytes | None
    to_stage: bytes | None
    on_disk: bytes | None
    to_write: bytes | None


class PendingCommit(NamedTuple):
    branch: str | None
    message: str
    files: list[FileChange]


def record(folder: Path, pending: PendingCommit) -> None:
    files = [
        [file.name, *(None if data is None else data.decode("latin-1") for data in file[1:])]
        for file in pending.files
    ]
    write_state(folder / "pending.json", _VERSION, {**pending._asdict(), "files": files})


def recorded(folder: Path) -> PendingCommit | None:
    def build(fields: dict[str, Any]) -> PendingCommit:
        files = [
            FileChange(name, *(None if text is None else text.encode("latin-1") for text in copies))
            for name, *copies in fields["files"]
        ]
        return PendingCommit(fields["branch"], fields["message"], files)

    return read_state(folder / "pending.json", _VERSION, build)


def drop(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
