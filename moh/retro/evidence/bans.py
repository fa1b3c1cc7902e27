"""What a sentence forbids, where that is plain enough to be told from a command or a path."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from moh.clients.events import Event
from moh.language.rules import with_plain_bans
from moh.language.sentences import sentences_of
from moh.retro.evidence.commands import bare, program, simple_commands
from moh.syntax.globs import matches
from moh.syntax.shell import Argv

_NEVER = "never"  # As `with_plain_bans` words every ban.
_USE = r"(?:us(?:e|ing)|run(?:ning)?|call(?:ing)?|pass(?:ing)?)"
_EDIT = r"(?:hand-edit|edit(?:ing)?|modify(?:ing)?|touch(?:ing)?|chang(?:e|ing)|writ(?:e|ing) (?:in)?to)"
_EDITED = r"(?:edited|modified|changed|touched)"
_FORBIDDEN = r"(?:is|are) forbidden"
_MUST_NOT_BE = "never be"
_CONDITION = r"(?:if|when|whenever|unless|while|before|after|with|without|against|for|on|in(?! this\b))\b"
_COMMAND = rf"(?:`(?P<code>[^`]+)`|(?P<plain>[\w./-]*\w(?: (?!{_CONDITION})[\w./-]*\w){{0,3}}?))"
# After the thing itself only a reason or an emphasis may follow. Anything else may be a condition.
_EMPHASIS = (
    r"directly|by hand|manually|yourself|locally|here|anywhere|ever|again|commands?"
    r"|in this (?:repo|repository|project|codebase)"
)
_BREAK = (
    r"\s*(?:$|[.;:!](?!\w)|[(—–]|- |,(?! (?:unless|except|but|if|when)\b))"
    r"| (?:because|since|as|so|and use) "
)
_END = rf"(?: (?:{_EMPHASIS}))*(?={_BREAK})"
_INSTEAD = r"(?: instead of| rather than|,? not|, never| over)"
_RUN_BANS = (
    rf"\b{_NEVER} {_USE} {_COMMAND}{_END}",
    rf"\b{_NEVER} (?=`|git |--){_COMMAND}{_END}",
    rf"\b{_NEVER} (?:commit|push)(?:t?ing)? with (?=`?--){_COMMAND}{_END}",
    rf"^(?:{_USE} )?{_COMMAND} (?:{_FORBIDDEN}|{_MUST_NOT_BE} (?:used|run)){_END}",
    rf"\b(?:use|uses|run|prefer)\b.+?{_INSTEAD} (?:{_USE} )?{_COMMAND}(?:{_END}| for )",
)
_PLACE = (
    r"(?:(?:any |the )?(?:generated )?(?:files?|anything|code) (?:in|under) )?(?:the |any |these )?"
    r"`?(?P<path>[\w.*/-]*[\w*/])`?(?: (?:files?|code|folder|directory))?"
)
_EDIT_BANS = (
    rf"^{_PLACE} (?:(?:is|are) generated(?: and|,) )?{_MUST_NOT_BE} {_EDITED}{_END}",
    rf"^{_PLACE} (?:is|are) generated\W+(?:so )?{_NEVER} {_EDIT}(?: it| them)?{_END}",
    rf"\b{_NEVER} (?:manually |directly )?{_EDIT} {_PLACE}{_END}",
)
_IDIOMS = {
    rf"\b{_NEVER} force[- ]push(?:ing)?{_END}": "git push --force",
    rf"\b{_NEVER} push(?:ing)? (?:directly |straight )?to `?main`?{_END}": "git push main",
    rf"\b{_NEVER} push(?:ing)? (?:directly |straight )?to `?master`?{_END}": "git push master",
}


class Ban(NamedTuple):
    action: str
    """`run` or `edit`."""
    target: str
    """A command's first words and flags, or a glob."""

    def is_broken_by(self, event: Event) -> bool:
        if self.action == "edit":
            return event.kind == "edit" and matches(self.target, event.text)
        first, *rest = self.target.split() or [""]
        may_hold_it = event.kind == "shell" and first in event.text
        return may_hold_it and any(_runs(command, first, rest) for command in simple_commands(event.text))


def bans_in(text: str, paths: Sequence[str] = ()) -> Iterator[Ban]:
    """`paths` are a fact's globs. They say what may not be edited, and make any other ban conditional."""
    for sentence in map(with_plain_bans, _statements(text[:2000])):
        if re.match(_CONDITION, sentence, re.IGNORECASE):
            continue
        if edit := next(filter(None, (re.search(ban, sentence, re.I) for ban in _EDIT_BANS)), None):
            yield from (Ban("edit", glob) for glob in paths or _globs(edit["path"]))
        if paths:
            continue
        yield from (
            Ban("run", command) for idiom, command in _IDIOMS.items() if re.search(idiom, sentence, re.I)
        )
        for pattern in _RUN_BANS:
            if found := re.search(pattern, sentence, re.IGNORECASE):
                yield Ban("run", found["code"] or found["plain"].lower())


def _statements(text: str) -> list[str]:
    """The parts of each sentence. "X is generated" stays with the "do not edit it" that follows."""
    statements: list[str] = []
    for line in text.splitlines():
        for sentence in sentences_of(line):
            for part in re.split(r"(?<=;)\s+", sentence):
                if statements and statements[-1][:-1].endswith("generated"):
                    part = f"{statements.pop()} {part}"
                statements.append(part)
    return statements


def _runs(command: Argv, first: str, rest: Sequence[str]) -> bool:
    """Whether it has this program or flag, and the rest among its arguments."""
    name, *arguments = bare(command)
    given = {"--force" if word == "-f" and first == "git" else word for word in arguments}
    programs = {command[0], name, program(command)}
    if rest and name in ("npx", "bunx"):  # Without a subcommand, the launcher may be what the fact asks for.
        programs.update(arguments[:1])
    return first in (given if first.startswith("-") else programs) and given.issuperset(rest)


def _globs(path: str) -> list[str]:
    """A word such as "migration" also stands for the folder `migrations`."""
    if not path.isalpha():
        return [path]
    word = path.lower() if path.istitle() and path.endswith("s") else path
    return [word] if word.endswith("s") else [word, f"{word}s"]
