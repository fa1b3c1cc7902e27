"""Opening the person's own editor."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from moh.base.errors import MohError


def open_editor(file: Path) -> None:
    editor = os.environ.get("VISUAL") or os.environ.get("EDITOR") or _fallback()
    # As in git, the setting is a shell command such as `code --wait`. The file's name stays out of it.
    if sys.platform == "win32":
        status = subprocess.call(f"{editor} {subprocess.list2cmdline([file])}", shell=True)
    else:
        status = subprocess.call(["sh", "-c", f'{editor} "$@"', editor, file])
    if status:
        raise MohError(f"the editor ({editor}) failed with status {status}; check $VISUAL and $EDITOR")


def _fallback() -> str:
    editor = next(filter(shutil.which, ("editor", "nano", "vi", "notepad")), None)
    if editor is None or not sys.stdin.isatty():
        raise MohError("there is no editor to open; set $EDITOR, or give the words as TEXT")
    return editor
