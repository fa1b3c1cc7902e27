"""What a code block says, on single lines: commands with their comments, a tree's entries, or an example."""

import re
from collections.abc import Iterator

from moh.base.text import one_line, shorten
from moh.memory.labels import NEW_LINE
from moh.memory.markdown.blocks import Block
from moh.memory.markdown.cues import turns_meaning
from moh.syntax.markdown import Line

_SHELLS = ("sh", "bash", "zsh", "fish", "shell", "console", "powershell", "pwsh", "bat", "cmd")
_COMMAND = r"(?:\$ |[A-Z_]+=\S* )*[a-z./][\w./-]*(?: [^=({:]|$)"
_BRANCH = r"([\s│|]*(?:[├└][─-]+|[|`+\\]--)\s*|\s*)(\S+)\s*(?:(?:#|//|<?-+>?|←|→|—|–)\s*)?(.*)"
_COMMENT = r"\s*(?:#|//|--|/\*)+\s*(.*)"
_VERDICT = r"(?i)\W*(good|correct|right|do|prefer|better|instead)\b|.{0,3}[✅✓✔]"
_LONGEST_EXAMPLE = 280


def code_passages(block: Block, lines: list[Line], room: int) -> Iterator[Block]:
    """The passages in a code block's lines, each about `room` characters at most."""
    language = lines[0].text.strip("`~ \t").lower().partition(" ")[0] if lines[0].kind == "fence" else ""
    code = [line for line in lines if line.kind != "fence"]
    written = [line.text.strip() for line in code if line.text.strip() and line.text.strip()[0] != "#"]
    is_shell = language in _SHELLS or (not language and all(re.match(_COMMAND, text) for text in written))
    if (
        any("├─" in text or "└─" in text or text.startswith("|--") for text in written[:5])
        and "/" in block.text
    ):
        found = _tree(code)
    elif (
        is_shell
        and written
        and not any("<<" in text or text.endswith(("{", " do", " then")) for text in written)
    ):
        found = _commands(code, room)
    else:
        found = _examples(code, min(max(room, _LONGEST_EXAMPLE // 2), _LONGEST_EXAMPLE))
    return (block._replace(text=text, line=first, end_line=last) for text, first, last in found)


def _quoted(code: str) -> str:
    code = one_line(code)
    return f"`` {code} ``" if "`" in code else f"`{code}`"


def _commands(code: list[Line], room: int) -> Iterator[tuple[str, int, int]]:
    """Commands under their comment, in order. One with a comment of its own stands alone."""
    place = ""
    for comment, group in _commented_groups(code):
        if len(group) == 1 and not comment and re.fullmatch(r"cd \S+", group[0].text):
            place = f"In {_quoted(group[0].text[3:])}: "  # It holds for all the commands below.
            continue
        pending: list[Line] = []
        title = f"{place}{comment}: " if comment else place
        for line in group:
            command, _, remark = line.text.replace("\t", " ").partition(" # ")
            if command.count('"') % 2 or command.count("'") % 2:
                command, remark = line.text, ""
            command = _quoted(shorten(command.strip().removeprefix("$ "), max(room - len(title), 80)))
            is_full = len(title) + sum(len(other.text) + 2 for other in pending) + len(command) > room
            if pending and (remark.strip() or is_full):
                yield (
                    title + "; ".join(other.text for other in pending),
                    pending[0].number,
                    pending[-1].number,
                )
                pending = []
            if remark.strip():
                yield f"{title}{command} ({one_line(remark)})", line.number, line.number
            else:
                pending.append(line._replace(text=command))
        if pending:
            yield title + "; ".join(other.text for other in pending), pending[0].number, pending[-1].number


def _commented_groups(code: list[Line]) -> Iterator[tuple[str, list[Line]]]:
    """Runs of commands, each with the comment above it. A command that goes on after a backslash is one."""
    comments: list[str] = []
    group: list[Line] = []
    for line in code:
        text = line.text.strip()
        if text.startswith("#"):
            if group:
                yield " ".join(comments).rstrip(".:"), group
                comments, group = [], []
            if not text.startswith("#!") and (words := one_line(text.strip("#=- "))):
                comments.append(words)
        elif group and group[-1].text.endswith("\\"):
            group[-1] = group[-1]._replace(text=group[-1].text[:-1] + text)
        elif text:
            group.append(line._replace(text=text))
    if group:
        yield " ".join(comments).rstrip(".:"), group


def _tree(code: list[Line]) -> Iterator[tuple[str, int, int]]:
    """The entries of a diagram of folders that have a description, each with its whole path."""
    parents: list[tuple[int, str]] = []
    for line in code:
        entry = re.match(_BRANCH, line.text[:400])
        if not entry or not re.search(r"\w", entry[2]):
            continue
        depth = len(entry[1])
        parents = [parent for parent in parents if parent[0] < depth]
        path = "".join(f"{name.rstrip('/')}/" for _, name in parents) + entry[2]
        parents.append((depth, entry[2]))
        if re.search(r"\w", entry[3]):
            yield f"{_quoted(path)}: {one_line(entry[3]).rstrip(':')}", line.number, line.number


def _examples(code: list[Line], room: int) -> Iterator[tuple[str, int, int]]:
    """The start of each example. A comment that calls the code under it good or bad begins a new one."""
    examples: list[list[Line]] = [[]]
    for line in code:
        comment = re.match(_COMMENT, line.text)
        is_verdict = comment and (turns_meaning(comment[1][:12]) or re.match(_VERDICT, comment[1]))
        if is_verdict and any(not re.match(_COMMENT, earlier.text) for earlier in examples[-1]):
            examples.append([])
        if line.text.strip():
            examples[-1].append(line)
    for example in filter(None, examples):
        text = shorten(NEW_LINE.join(one_line(line.text) for line in example), room)
        # A warning that the cut would lose must not leave the code looking like advice.
        warnings = [line.text for line in example if re.search(r"(?i)(#|//)\s*(bad|wrong|❌)", line.text)]
        if all(one_line(warning) in text for warning in warnings[:1]):
            yield _quoted(text), example[0].number, example[-1].number
