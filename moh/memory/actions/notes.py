"""The project's shared notes: free text that only people write."""

import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from moh.base.edits import Edit, apply_edits
from moh.base.errors import MohError, Refused
from moh.base.files import decode, read_bytes, read_text
from moh.base.invisible import without_meaningless
from moh.base.text import insert_lines, printable, split_lines
from moh.memory.actions.history import served_text
from moh.memory.markdown.layout import NOTES
from moh.memory.screening import refuse_secrets
from moh.memory.store import Store
from moh.secrets.detect import find_secrets
from moh.syntax.markdown import scan, unclosed

TITLE = "# Notes\n"


def served_notes(store: Store) -> str:
    return served_text(read_text(store.path(NOTES)))


def add_note(store: Store, text: str) -> int:
    """Append a paragraph, and give the number of its first line."""
    paragraph = without_meaningless(printable(text)).strip("\n").rstrip().split("\n")
    refuse_secrets("\n".join(paragraph))
    if not paragraph[0].strip() and len(paragraph) == 1:
        raise Refused("the note is empty; give it some text, or none at all to open the editor")

    def change(old: str) -> str:
        old = old or TITLE
        lines = scan(old)
        gap = []
        if closer := unclosed(lines):
            gap.append(closer)
        if lines[-1].kind != "blank":
            gap.append("")
        return insert_lines(old, len(lines), [*gap, *paragraph])

    with store.writing():
        apply_edits([Edit(store.path(NOTES), change)])
        return len(split_lines(read_text(store.path(NOTES)))) - len(paragraph) + 1


def edit_notes(store: Store, editor: Callable[[Path], None]) -> bool:
    """Let the person edit a copy, which replaces the notes if it is fit to. Says whether anything changed."""
    path = store.path(NOTES)
    before = read_bytes(path)
    copy = Path(tempfile.mkdtemp(prefix="moh-")) / "NOTES.md"
    offered = before or TITLE.encode()
    copy.write_bytes(offered)
    try:
        editor(copy)
        after = read_bytes(copy)
        changed = after is not None and after != offered
        if changed:
            _replace_notes(store, before, after or b"")
    except MohError as error:
        if read_bytes(copy) != offered:
            raise type(error)(f"{error}. Your draft is in {copy}") from None
        shutil.rmtree(copy.parent, ignore_errors=True)
        raise
    shutil.rmtree(copy.parent, ignore_errors=True)
    return changed


def _replace_notes(store: Store, before: bytes | None, after: bytes) -> None:
    text, offered = decode(after).text, decode(before or b"").text
    # One that was there already is for `check`, where the team may have accepted it.
    if any(text[secret.start : secret.end] not in offered for secret in find_secrets(text)):
        refuse_secrets(text)

    def change(old: str) -> str:
        if old != offered:
            raise MohError("the notes changed while you were editing them")
        return text

    with store.writing():
        apply_edits([Edit(store.path(NOTES), change)])
