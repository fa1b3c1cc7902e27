"""Whether an agent's call breaks a rule.

Nearly every call breaks none, so substrings rule out what they can before a matcher is even imported.
"""

import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from moh.base.hints import TYPE_CHECKING, NamedTuple
from moh.base.locate import path_from_root
from moh.clients.tool_use import FileEdit, ToolUse
from moh.enforce.rule import ENFORCED, EnforcedRule

if TYPE_CHECKING:
    from moh.syntax.command_line import CommandRun

OWN_RULE = EnforcedRule(
    "Only a person changes or removes an enforced rule",
    run=("moh enforce --remove",),
    edit=(f"{ENFORCED}/**",),
    file="enforced-rules",
)
"""What holds in every project, or an agent could get round a rule by removing it."""

STOPPED = "moh stopped this call"
"""What tells a call that moh denied in a log, where the client calls it only failed."""

_MOST_WRITES = 2_000
_MOST_PAIRS = 200_000
"""How many times, at most, one call's writes are held against a rule."""
_MOST_SEARCHED = 20_000_000
_ESCAPED = str.maketrans(dict.fromkeys("\"'`$\\/()", " "))
_WILDCARDS = str.maketrans(dict.fromkeys("*?/\\", "\n"))


class Breach(NamedTuple):
    rule: EnforcedRule
    deed: str
    """What the call does that the rule forbids, such as "runs `npm ci`"."""

    @property
    def reason(self) -> str:
        """What the agent is told."""
        from moh.base.text import one_line
        from moh.secrets.detect import redact

        source = "" if self.rule is OWN_RULE else f" The team enforces this rule in {self.rule.file}."
        advice = "Follow the rule rather than work around it. If it cannot be followed here, tell the user."
        lines = (self.rule.text, f"{STOPPED}, as it {self.deed}.{source} {advice}")
        return redact("\n".join(map(one_line, lines)))


def first_breach(root: str, rules: Sequence[EnforcedRule], use: ToolUse) -> Breach | None:
    """The first rule that a call in the project at `root` would break."""
    return next(_breaches(root, rules, use), None)


def _breaches(root: str, rules: Sequence[EnforcedRule], use: ToolUse) -> Iterator[Breach]:
    edits: Iterable[FileEdit] = () if use.command else use.edits
    if use.command and (rules := _suspects(rules, use, root)):
        from moh.syntax.command_line import commands_run

        commands = commands_run(use.command, use.folder, strict=True)
        yield from _forbidden_runs(rules, commands)
        if any(rule.edit or rule.contains for rule in rules):
            from moh.enforce.shell_writes import writes_of

            edits = (edit for command in commands for edit in writes_of(command))
    for edit in islice(edits, min(_MOST_WRITES, _MOST_PAIRS // (len(rules) or 1))):
        for file in _names_of(edit.path, root):
            yield from _forbidden_edits(rules, file, root)
            yield from _forbidden_text(rules, file, edit)


def _suspects(rules: Sequence[EnforcedRule], use: ToolUse, root: str) -> list[EnforcedRule]:
    """The rules of which a command has the words."""
    command = use.command
    if len(command) * len(rules) > _MOST_SEARCHED:
        return list(rules)  # Parsing it once is quicker than searching it for each rule.
    places = f"{command} {use.folder.removeprefix(root)}"
    has_glob = "*" in command
    return [
        rule
        for rule in rules
        if any(all(word in command for word in plain_words(run)) for run in rule.run)
        or any(has_glob or _may_name(glob, places) for glob in rule.edit)
        or any(all(word in command for word in _unquoted(text).split()) for text in rule.contains)
    ]


def plain_words(run: str) -> list[str]:
    """The words that a command must have as they are: not flags, which combine, nor a program's folder."""
    program, *rest = run.split()
    words = [program.rpartition("/")[2], *rest]
    return [word for word in words if word.replace("-", "").isalnum() and not word.startswith("-")]


def _unquoted(text: str) -> str:
    """A text with a space for each character that a shell command may have to escape."""
    return text.translate(_ESCAPED)


def _may_name(glob: str, text: str) -> bool:
    """Whether a text has any literal piece of a glob, as a path that it covers or a folder above would."""
    pieces = glob.translate(_WILDCARDS).split()
    return not pieces or "{" in glob or "[" in glob or any(piece in text for piece in pieces)


def _forbidden_runs(rules: Sequence[EnforcedRule], commands: Sequence["CommandRun"]) -> Iterator[Breach]:
    from moh.enforce.commands import is_run, wanted_by

    by_program: dict[str, dict[tuple[object, ...], CommandRun]] = {}
    for command in commands:
        by_program.setdefault(command.program, {})[command.words, command.folder] = command
    for rule in rules:
        for run in rule.run:
            wanted = wanted_by(run)
            if wanted and any(is_run(wanted, each) for each in by_program.get(wanted.program, {}).values()):
                yield Breach(rule, f"runs `{run}`")


def _names_of(path: str, root: str) -> list[str]:
    """A file's path in its worktree, as written and with links resolved. It has none outside the project."""
    paths = dict.fromkeys([path] if "\0" in path else [path, os.path.realpath(path)])
    return [name for path in paths if (name := path_from_root(root, path))]


def _forbidden_edits(rules: Sequence[EnforcedRule], file: str, root: str) -> Iterator[Breach]:
    for rule in rules:
        if any(_may_name(glob, file) and _covers(glob, file, root) for glob in rule.edit):
            yield Breach(rule, f"changes {file}")


def _covers(glob: str, file: str, root: str) -> bool:
    """Whether a glob names a file, or what is inside it, if it is a folder that is moved or removed."""
    from moh.syntax.globs import matches

    fixed = glob.removeprefix("./").lstrip("/").partition("*")[0]
    if fixed.startswith(f"{file}/"):
        return os.path.lexists(os.path.join(root, os.path.dirname(fixed) if "*" in glob else fixed))
    return matches(glob, file)


def _forbidden_text(rules: Sequence[EnforcedRule], file: str, edit: FileEdit) -> Iterator[Breach]:
    suspects = [rule for rule in rules if any(_may_add(edit, text) for text in rule.contains)]
    if not suspects:
        return
    from moh.enforce.lines import added_lines, forbidden_in, watches

    added = added_lines(*_before_and_after(edit))
    for rule in suspects:
        for line in added if watches(rule, file) else ():
            if text := forbidden_in(rule, line):
                yield Breach(rule, f"adds `{text}` to {file}")


def _may_add(edit: FileEdit, text: str) -> bool:
    """Whether an edit has a text, or a piece of it that what stands around the edit may complete."""
    new = edit.new
    if text in new or not edit.old:
        return text in new
    pieces = range(1, len(text))
    return new in text or any(new.endswith(text[:at]) or new.startswith(text[at:]) for at in pieces)


def _before_and_after(edit: FileEdit) -> tuple[str, str]:
    """The text before an edit and after it, in whole lines where the disk shows them."""
    on_disk = _text_on_disk(edit.path)
    if edit.is_whole:
        return on_disk, edit.new
    if edit.old and edit.old in on_disk:  # It may be part of a line, with `moh:allow` beside it.
        return on_disk, on_disk.replace(edit.old, edit.new)
    return edit.old, edit.new


def _text_on_disk(path: str) -> str:
    from pathlib import Path

    from moh.base.errors import MohError
    from moh.base.files import read_text

    try:
        return read_text(Path(path)).replace("\r\n", "\n")
    except (MohError, OSError, ValueError):
        return ""
