"""A stand-in for Cursor's transcript, which may be turned off: the messages that its hooks were told."""

import os
import time
from collections.abc import Callable
from pathlib import Path

from moh.base.files import make_private_folder, sweep, write_atomically
from moh.base.hints import Any
from moh.base.state import parse_state, state_line
from moh.clients.cursor.hook import journals_folder
from moh.clients.dialect import Call

_VERSION = 1
_KEPT_SECONDS = 24 * 3600


def log_for(call: Call, reply: str, file: str) -> str:
    """Cursor's own transcript where moh can read it. Else the journal, with this call's message added."""
    journal = Path(file)
    sweep(journal.parent, _KEPT_SECONDS)
    if _is_transcript(Path(call.log)):
        journal.unlink(missing_ok=True)
        return call.log
    if call.conversation and (text := call.prompt or reply):
        from moh.secrets.detect import redact

        role = "user" if call.prompt else "assistant"
        record = {"role": role, "message": {"content": redact(text)}, "timestamp": time.time()}
        make_private_folder(journal.parent)
        with open(journal, "ab", buffering=0, opener=lambda name, flags: os.open(name, flags, 0o600)) as log:
            log.write(state_line(_VERSION, record))
    return str(journal)


def reword(file: Path, change: Callable[[str], str]) -> None:
    """Change the text of each message of a journal. Any other file is left alone."""
    if not file.is_file() or file.parent.resolve() != Path(journals_folder()).resolve():
        return

    def reworded(record: dict[str, Any]) -> bytes:
        return state_line(_VERSION, record | {"message": {"content": change(record["message"]["content"])}})

    old = file.read_bytes()
    new = b"".join(parse_state(line, _VERSION, reworded) or line for line in old.splitlines(keepends=True))
    if new != old:
        write_atomically(file, new, 0o600)


def mark(file: str) -> None:
    """Leave an empty file beside the journal, as a sign for a later hook."""
    make_private_folder(Path(file).parent)
    Path(file).touch(0o600)


def _is_transcript(path: Path) -> bool:
    if path.suffix != ".jsonl" or not path.is_file():
        return False
    from moh.clients.logs import open_log

    return open_log(path, client="cursor") is not None
