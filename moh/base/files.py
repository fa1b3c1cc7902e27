"""Reading files as people save them, and replacing them whole or not at all."""

import codecs
import os
import stat
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from moh.base.errors import MohError

MAX_FILE_BYTES = 10 * 1024 * 1024
TEMPORARY_SUFFIX = ".moh-tmp"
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
    real = Path(os.path.realpath(path))
    top = Path(os.path.realpath(root))
    enters_git = real.is_relative_to(top / ".git") and ".git" not in path.parts
    if enters_git or not real.is_relative_to(top):
        raise MohError(f"{os.path.relpath(path, root)} links out of {root}; moh follows no such link")
    return real


def make_private_folder(folder: Path) -> Path:
    """Create a folder, and any missing parent, for its owner alone."""
    if not folder.is_dir():
        make_private_folder(folder.parent)
        folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def write_atomically(path: Path, data: bytes, mode: int = 0o666) -> None:
    replace_files({path: data}, mode)


def replace_files(contents: Mapping[Path, bytes | None], mode: int = 0o666) -> None:
    """Write each file, or delete it for None, in order. `mode` is for files that are new.

    Everything is on disk before the first file is replaced, so a full disk changes nothing.
    """
    drafts: dict[Path, Path] = {}
    try:
        for path, data in contents.items():
            if data is not None:
                drafts[path] = path.with_name(f".{os.urandom(6).hex()}{TEMPORARY_SUFFIX}")
                _write_draft(drafts[path], path, data, mode)
        for path in contents:
            if path in drafts:
                os.replace(drafts[path], path)
            else:
                path.unlink(missing_ok=True)
    except OSError as error:
        raise MohError(
            f"cannot write {path}: {error.strerror}; nothing was lost, so mend that and retry"
        ) from error
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()


def _write_draft(draft: Path, path: Path, data: bytes, mode: int) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    with suppress(FileNotFoundError):
        draft.chmod(stat.S_IMODE(path.stat().st_mode))
