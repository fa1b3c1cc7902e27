"""Reading files as people save them, and replacing them whole or not at all."""

import codecs
import errno
import os
import stat
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from moh.base.errors import MohError
from moh.base.hints import NamedTuple

MAX_FILE_BYTES = 10 * 1024 * 1024
TEMPORARY_SUFFIX = ".moh-tmp"
# Windows replaces no file that a reader has open: "access is denied", or a sharing or lock violation.
_HELD_OPEN = (5, 32, 33)
_READER_SECONDS = 2
_BOMS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}


class Decoded(NamedTuple):
    """A file's text, and what it takes to write it back as it was."""

    text: str
    encoding: str = "utf-8"
    bom: bytes = b""

    def encode(self, text: str) -> bytes:
        return self.bom + text.encode(self.encoding, _error_handler(self.encoding))


def _error_handler(encoding: str) -> str:
    return "surrogateescape" if encoding in ("utf-8", "cp1252") else "surrogatepass"


def decode(data: bytes, name: object = "the file") -> Decoded:
    """A file's text, read as UTF-8, UTF-16 or UTF-32, else as Windows-1252.

    Bytes that fit none of them survive a round trip. No one codec reads all that editors on Windows save.
    """
    bom = next((mark for mark in _BOMS if data.startswith(mark)), b"")
    encoding = _BOMS.get(bom) or _unmarked_encoding(data)
    try:
        return Decoded(data[len(bom) :].decode(encoding, _error_handler(encoding)), encoding, bom)
    except UnicodeDecodeError:
        raise MohError(f"{name} is not valid {encoding.upper()}; save it again as UTF-8") from None


def _unmarked_encoding(data: bytes) -> str:
    if len(data) % 2 == 0 and data[:2].count(0) == 1:
        return "utf-16-be" if data[0] == 0 else "utf-16-le"
    only_stray_bytes = not data.isascii() and data.decode(errors="ignore").isascii()
    return "cp1252" if only_stray_bytes else "utf-8"


def too_large(name: object) -> MohError:
    return MohError(f"{name} is over the limit of 10 MB a file; split it")


def read_bytes(path: Path) -> bytes | None:
    """A regular file within the size limit, or None where there is no file."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise MohError(f"{path} is not a regular file; move it out of the way")
        if status.st_size > MAX_FILE_BYTES:
            raise too_large(path)
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return None


def read_text(path: Path) -> str:
    """The file's text with its own line ends; empty where there is no file."""
    return decode(read_bytes(path) or b"", path).text


def inside(root: Path, path: Path) -> Path:
    """Where `path` really is. A repository is untrusted, so a link out of `root` or into .git is an error."""
    real, top = os.path.realpath(path), os.path.realpath(root)
    enters_git = _is_within(real, os.path.join(top, ".git")) and ".git" not in path.parts
    if enters_git or not _is_within(real, top):
        raise MohError(f"{os.path.relpath(path, root)} links out of {root}; moh follows no such link")
    return Path(real)


def _is_within(path: str, folder: str) -> bool:
    """What `Path.is_relative_to` says, which is too slow to ask of each file that a check reads."""
    return os.path.normcase(os.path.join(path, "")).startswith(os.path.normcase(os.path.join(folder, "")))


def make_private_folder(folder: Path) -> Path:
    """Create a folder, and any missing parent, for its owner alone."""
    if not folder.is_dir():
        make_private_folder(folder.parent)
        folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def write_atomically(path: Path, data: bytes, mode: int = 0o666, *, durable: bool = True) -> None:
    """Replace one of moh's private files. A file of the user's is written by `edits.apply_edits`."""
    with Drafts(mode, durable=durable) as drafts:
        drafts.prepare(path, data)
        drafts.publish(path)


class Drafts:
    """New contents, put on disk before any file is replaced, so that a full disk changes nothing.

    `mode` is for files that are new. Unless `durable`, a power cut may leave one empty, and no one waits
    for the disk.
    """

    def __init__(self, mode: int = 0o666, *, durable: bool = True) -> None:
        self._mode = mode
        self._is_durable = durable
        self._drafts: dict[Path, Path] = {}

    def __enter__(self) -> "Drafts":
        return self

    def __exit__(self, *_: object) -> None:
        for path in list(self._drafts):
            self._discard(path)

    def prepare(self, path: Path, data: bytes | None, scratch: Path | None = None) -> None:
        """Draft a file, or for None its deletion.

        The draft goes into `scratch` if that is on the file's disk, so that a kill leaves none beside it.
        """
        self._discard(path)
        if data is None:
            return
        with _naming_failure(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            with suppress(OSError):
                if scratch and scratch.stat().st_dev == path.parent.stat().st_dev:
                    self._write(path, data, scratch / os.urandom(6).hex())
                    return
            self._discard(path)
            self._write(path, data, path.with_name(f".{os.urandom(6).hex()}{TEMPORARY_SUFFIX}"))

    def publish(self, path: Path, is_current: Callable[[], bool] = lambda: True) -> bool:
        """Put the draft in the file's place, unless `is_current`, asked at the last moment, says no."""
        deadline = time.monotonic() + _READER_SECONDS
        with _naming_failure(path):
            while is_current():
                draft = self._drafts.get(path)
                try:
                    if draft:
                        os.replace(draft, path)
                    else:
                        path.unlink(missing_ok=True)
                except OSError as error:
                    if error.errno == errno.EXDEV and draft and draft.parent != path.parent:
                        self.prepare(path, draft.read_bytes())  # Two mounts of one disk.
                    elif getattr(error, "winerror", 0) in _HELD_OPEN and time.monotonic() < deadline:
                        time.sleep(0.01)
                    else:
                        raise
                else:
                    self._drafts.pop(path, None)
                    return True
        return False

    def _write(self, path: Path, data: bytes, draft: Path) -> None:
        self._drafts[path] = draft
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, self._mode)) as file:
            file.write(data)
            file.flush()
            if self._is_durable:
                os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            draft.chmod(stat.S_IMODE(path.stat().st_mode))

    def _discard(self, path: Path) -> None:
        if draft := self._drafts.pop(path, None):
            with suppress(OSError):
                draft.unlink()


def sweep(folder: Path, seconds: float, suffix: str = "") -> None:
    """Delete a folder's files that end in `suffix` and are older than `seconds`."""
    with suppress(OSError), os.scandir(folder) as files:
        for file in files:
            if file.name.endswith(suffix) and time.time() - os.lstat(file).st_mtime > seconds:
                os.unlink(file)


@contextmanager
def _naming_failure(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise MohError(
            f"cannot write {path}: {error.strerror}; nothing was lost, so mend that and retry"
        ) from error
