"""Which files git ignores, by which rule, and the change that makes git take them."""

import os
from collections.abc import Iterator, Sequence
from itertools import dropwhile
from pathlib import Path, PurePosixPath

from moh.base.files import read_text
from moh.base.git_process import answers_of
from moh.base.hints import NamedTuple


class IgnoreRule(NamedTuple):
    source: str
    line: str
    pattern: str


def ignore_rules(root: Path, names: Sequence[str]) -> Iterator[tuple[str, IgnoreRule]]:
    """Each of the files that `git add` would pass over, with the rule. A tracked file is never ignored."""
    asked = os.fsencode("\0".join(f"./{name}" for name in names))
    fields = answers_of(root, "check-ignore", "--verbose", "-z", "--stdin", stdin=asked) if names else []
    for start in range(0, len(fields), 4):
        source, line, pattern, name = fields[start : start + 4]
        if not pattern.startswith("!"):
            yield name.removeprefix("./"), IgnoreRule(source, line, pattern)


def whole_of(name: str) -> str:
    """What to keep in git for a file's sake: its folder of `.agents/`, with a last slash, or the file."""
    parts = name.split("/")
    return f".agents/{parts[1]}/" if parts[0] == ".agents" and len(parts) > 2 else name


def cure(root: Path, wholes: Sequence[str], rule: IgnoreRule) -> str:
    """Say how to make git take `wholes`, and go on ignoring all else that the rule covers."""
    # A .gitignore outranks those above it, .git/info/exclude and the user's own list.
    is_in_tree = PurePosixPath(rule.source).name == ".gitignore" and not os.path.isabs(rule.source)
    file = rule.source if is_in_tree else ".gitignore"
    folder = file.removesuffix(".gitignore")
    if any(folder.startswith(whole) for whole in wholes):
        return f"delete line {rule.line} of {rule.source}"
    # Saying again that a folder's content is ignored would undo the exceptions that follow it.
    text = read_text(root / file)
    said = {line for line in text.splitlines() if not line.startswith("!")}
    needed = (line for whole in wholes for line in _exceptions(whole.removeprefix(folder), rule.pattern))
    lines = [line for line in dict.fromkeys(needed) if line not in said]
    if text and not text.endswith("\n"):
        lines.insert(0, "")
    return f"to mend that, run in the project's root: `{_appending(lines, file)}`"


def _appending(lines: Sequence[str], file: str) -> str:
    """A shell command, of one line, that adds lines to a file."""
    from shlex import quote

    escaped = "".join(line.replace("\\", "\\\\").replace("%", "%%") + "\\n" for line in lines)
    return f"printf {quote(escaped)} >> {quote(file)}"


def _exceptions(whole: str, pattern: str) -> Iterator[str]:
    bare = pattern.removeprefix("**/").strip("/") or "*"
    # git does not look into an ignored folder, so open each one on the way and ignore its content.
    parents = reversed(PurePosixPath(whole).parents[:-1])
    for parent in dropwhile(lambda parent: not parent.match(bare), parents):
        yield f"!/{parent}/"
        yield f"/{parent}/*"
    yield f"!/{whole}"
    stops_at_folder = f"/{whole}".startswith(f"/{bare.removesuffix('/*')}/") and bare != f"{whole}*"
    if whole.endswith("/") and not stops_at_folder:
        yield f"!/{whole}**"
