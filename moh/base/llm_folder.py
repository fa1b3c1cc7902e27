"""The folder in which `model.command` runs. There a client finds no project's hooks or instructions."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from os import environ
from pathlib import Path

from moh.base.files import make_private_folder, write_atomically
from moh.base.project import moh_home

GEMINI_POLICY = "moh-no-tools.toml"
"""A command that names this file finds it in its folder."""

# One harmless tool is left, as the client would otherwise send an empty list of them.
_POLICY = b"""\
[[rule]]
toolName = "*"
decision = "deny"
priority = 998

[[rule]]
toolName = "list_directory"
decision = "allow"
priority = 999
"""


@contextmanager
def folder_for(command: tuple[str, ...]) -> Iterator[str]:
    """An empty temporary folder. Gemini CLI lists each folder that it runs in, so it keeps to one."""
    if GEMINI_POLICY not in command:
        with tempfile.TemporaryDirectory(prefix="moh-model-", ignore_cleanup_errors=True) as temporary:
            yield temporary
        return
    folder = make_private_folder(moh_home() / "moh-model")
    write_atomically(folder / GEMINI_POLICY, _POLICY)
    try:
        yield str(folder)
    finally:
        _delete_gemini_chats(folder)


def _delete_gemini_chats(folder: Path) -> None:
    """Delete a folder's conversations, as Gemini CLI has no switch against saving them."""
    home = Path(environ.get("GEMINI_CLI_HOME") or Path.home())
    for marker in home.glob(f".gemini/tmp/{folder.name}*/.project_root"):
        with suppress(OSError, ValueError):
            if folder.samefile(marker.read_text(encoding="utf-8").strip()):
                for chat in marker.parent.glob("chats/session-*"):
                    chat.unlink()
