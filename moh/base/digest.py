"""SHA-256 from CPython's own module, as `random` does it: `hashlib` loads OpenSSL, a twentieth of a hook."""

import sys
from io import BufferedIOBase

from moh.base.hints import TYPE_CHECKING

__all__ = ["conversation_key", "digest_of_ends", "sha256"]

if TYPE_CHECKING:
    from hashlib import sha256
else:
    try:
        sha256 = __import__("_sha2" if sys.version_info >= (3, 12) else "_sha256").sha256
    except ImportError:
        from hashlib import sha256


def conversation_key(client: str, conversation: str) -> str:
    """A name for a conversation's files."""
    return sha256(f"{client} {conversation}".encode(errors="replace")).hexdigest()[:16]


def digest_of_ends(file: BufferedIOBase, size: int) -> str:
    """Tell a file's first `size` bytes from others, by reading only their start and end."""
    head = file.read(min(size, 4096))
    file.seek(size - len(head))
    return sha256(head + file.read(len(head))).hexdigest()[:16]
