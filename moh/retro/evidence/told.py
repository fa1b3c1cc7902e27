"""What a project's instructions already say about running a check."""

import re
from collections.abc import Iterable

from moh.language.rules import Cue, cues_in
from moh.language.sentences import masked, sentences_of
from moh.memory.fact import Fact

_MOMENT = re.compile(
    r"(?i)\b(?:before|prior to|after|when (?:you are )?(?:done|finished))\b|\balways run|\bmust pass"
    r"|\bpre-?(?:commit|push|pr)\b|\bchecklist|definition of done"
)
_RESERVED = re.compile(r"(?i)\bCI[ -]only\b|\b(?:only (?:runs? )?(?:in|on|for)|is for|leave\b.* to) CI\b")
_IN_WORDS = {
    "lint": r"lint(?:ers?|ing|s)?",
    "test": r"tests|test suite",
    "typecheck": r"type[ -]?check(?:er|ing|s)?",
    "format": r"formatters?|formatting",
}
_LAUNCHERS = re.compile(
    r"^(?:cd \S+ && )?(?:(?:uv|poetry|pdm|pipenv) run |(?:bundle|pnpm) exec |npx |bunx )?"
)


def is_settled(kind: str, command: str, others: Iterable[str], instructions: Iterable[Fact]) -> bool:
    """Whether "run this before you commit" would repeat or contradict an instruction.

    `others` are the other commands that make the same check. A mere list of commands settles nothing.
    """
    this, any_way = _naming([command]), _naming([command, *others])
    in_words = re.compile(rf"(?i)\b(?:run|running) (?:[\w,]+ ){{0,4}}(?:{_IN_WORDS[kind]})\b")
    program = re.escape(command.rpartition("&& ")[2].partition(" ")[0])
    banned_program = re.compile(
        rf"(?i)\b(?:not|never|n't|avoid|instead of)(?: us(?:e|ing))? `?{program}`?(?:[.,;!]|$)"
    )
    for instruction in instructions:
        text = f"{instruction.context}: {instruction.text}"
        if _MOMENT.search(text) and (any_way.search(_plain(text)) or in_words.search(masked(text))):
            return True
        is_under_a_ban = Cue.BAN in cues_in(instruction.context)
        for sentence in sentences_of(instruction.text):
            is_named = this.search(_plain(sentence)) or in_words.search(masked(sentence))
            if is_named and (is_under_a_ban or Cue.BAN in cues_in(sentence) or _RESERVED.search(sentence)):
                return True
            if banned_program.search(sentence):
                return True
    return False


def _naming(commands: Iterable[str]) -> re.Pattern[str]:
    """Finds one of the commands, and not a longer task's name that starts the same way."""
    cores = (re.escape(_plain(_LAUNCHERS.sub("", command)).removesuffix(" .")) for command in commands)
    return re.compile(rf"(?<![\w-])(?:{'|'.join(cores)})(?![\w-]|:\w)")


def _plain(text: str) -> str:
    """`pnpm run lint` and `pnpm lint` are one command."""
    return re.sub(r"\b(npm|pnpm|yarn|bun|mise) run ", r"\1 ", text)
