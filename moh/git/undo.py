"""Taking one change out of a text, and keeping the changes made after it."""

from difflib import SequenceMatcher


def without_change(now: str, before: str, after: str) -> str:
    """Take the change from `before` to `after` out of a text that someone has changed further."""
    lines, old, new = (text.splitlines(keepends=True) for text in (now, before, after))
    kept = SequenceMatcher(None, new, lines, autojunk=False).get_matching_blocks()
    place = {a + step: b + step for a, b, size in kept for step in range(size)}
    for kind, old_start, old_end, start, end in reversed(SequenceMatcher(None, old, new).get_opcodes()):
        if kind != "equal":
            for number in reversed(range(start, end)):
                if number in place:
                    del lines[place[number]]
            at = next((place[number] + 1 for number in reversed(range(start)) if number in place), 0)
            lines[at:at] = old[old_start:old_end]
    return "".join(lines)
