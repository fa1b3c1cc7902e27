"""A change to a file as a function of its text, so that it can be previewed, written and committed."""

from collections.abc import Callable, Iterable
from pathlib import Path

from moh.base.errors import MohError
from moh.base.files import TEMPORARY_SUFFIX, Drafts, decode, make_private_folder, read_bytes, sweep
from moh.base.hints import NamedTuple
from moh.base.project import Project, moh_home

_ATTEMPTS = 50
_ABANDONED_SECONDS = 60


class Edit(NamedTuple):
    path: Path
    """Absolute, with links resolved by `files.inside`."""
    change: Callable[[str], str | None]
    """From the old text, empty for a missing file, to the new. None deletes the file."""

    def applied_to(self, data: bytes | None) -> bytes | None:
        """The new bytes, in the old encoding."""
        old = decode(data or b"", self.path)
        new = self.change(old.text)
        try:
            return None if new is None else old.encode(new)
        except UnicodeEncodeError as error:
            character = error.object[error.start]
            raise MohError(
                f"{self.path} is saved as Windows-1252, which has no {character!r}; save it as UTF-8"
            ) from None


def edited(
    edits: Iterable[Edit], read: Callable[[Path], bytes | None] = read_bytes
) -> dict[Path, bytes | None]:
    """What each file would hold after the edits. Several may change one file."""
    contents: dict[Path, bytes | None] = {}
    for edit in edits:
        contents[edit.path] = edit.applied_to(
            contents[edit.path] if edit.path in contents else read(edit.path)
        )
    return contents


def apply_edits(edits: Iterable[Edit], *, check: bool = True) -> list[Path]:
    """Write the edits, and name the files that changed. Every write to a user's file comes through here.

    A target that the write would damage is an error, and one that git ignores earns a warning; `check=False`
    is for a caller that has asked `targets.check` itself. If someone saves a file meanwhile, its edits are
    made again on what they saved.
    """
    from moh.base.targets.check import project_of, require_writable  # Readers import this module too.

    by_file: dict[Path, list[Edit]] = {}
    for edit in edits:
        by_file.setdefault(edit.path, []).append(edit)
    before = {path: read_bytes(path) for path in by_file}
    after = {path: edited(by_file[path], before.get)[path] for path in by_file}
    changed = {path: after[path] for path in by_file if after[path] != before[path]}
    if check:
        require_writable(changed)
    scratch = {folder: _scratch(folder, project_of(folder)) for folder in {path.parent for path in changed}}
    with Drafts() as drafts:
        for path, data in changed.items():
            drafts.prepare(path, data, scratch[path.parent])
        for path in changed:
            _publish(drafts, by_file[path], before[path], scratch[path.parent])
    return list(changed)


def _publish(drafts: Drafts, edits: list[Edit], seen: bytes | None, scratch: Path | None) -> None:
    """Put one file's draft in place, drafting it again for as long as the file is not as it was `seen`."""
    path = edits[0].path
    for _ in range(_ATTEMPTS):
        if drafts.publish(path, lambda: read_bytes(path) == seen):  # noqa: B023
            return
        seen = read_bytes(path)
        drafts.prepare(path, edited(edits, {path: seen}.get)[path], scratch)
    raise MohError(f"another program keeps writing to {path}; try again once it has finished")


def _scratch(folder: Path, project: Project | None) -> Path | None:
    """Find a place out of the user's tree for a folder's drafts, and clear up after killed writers."""
    sweep(folder, _ABANDONED_SECONDS, TEMPORARY_SUFFIX)
    if project is None:
        return None
    try:
        scratch = (project.git_dir or make_private_folder(moh_home())) / "moh-drafts"
        scratch.mkdir(exist_ok=True)
    except OSError:
        return None
    sweep(scratch, _ABANDONED_SECONDS)
    return scratch
