"""A stale line with the new name, or the new value, in place of the old."""

import posixpath
import re

from moh.staleness.gone import StaleReference
from moh.staleness.mentions import PATH_KINDS, TASK_KINDS, Reference, mentions


def mended(text: str, gone: StaleReference) -> str:
    """The text with what took a thing's place. It is unchanged where nothing is known to have."""
    name, new = re.escape(gone.name), gone.new_name
    if gone.new_value:
        stated = rf"({name}\b\W.{{0,20}}?|{name}\W)(?<![\w.]){re.escape(gone.value)}(?!\w|\.\d)"
        return re.sub(stated, lambda match: match[1] + gone.new_value, text, count=1)
    if not new:
        return text
    if gone.kind in TASK_KINDS:  # Its name may be an ordinary word of the sentence too.
        starts = {one.start for one in mentions(text) if one.reference == Reference(gone.kind, gone.name)}
        return re.sub(name, lambda match: new if match.start() in starts else match[0], text)
    if gone.kind not in PATH_KINDS:
        return re.sub(rf"(?<!\w){name}(?!\w)", lambda _: new, text)
    (old_folder, old_end), (new_folder, new_end) = (posixpath.split(p.rstrip("/")) for p in (gone.name, new))
    if gone.kind == "entry":  # To move it to another folder would be to draw the diagram again.
        is_in_place = f"/{old_folder}".endswith(f"/{new_folder}")
        return _swapped(text, old_end, new_end, ending="") if is_in_place else text
    titled = text.replace(f"[{old_end}](", f"[{new_end}](") if gone.kind == "link" else text
    return _swapped(titled, gone.name, new)


def _swapped(text: str, old: str, new: str, ending: str = "/") -> str:
    return re.sub(rf"(?<![\w/.-]){re.escape(old)}(?![\w{ending}-]|\.\w)", lambda _: new, text)
