"""What a project's instructions already say about running a check."""

import re
from collections.abc import Iterable, Sequence

from moh.language.rules import Cue, cues_in
from moh.language.sentences import masked, sentences_of
from moh.memory.fact import Fact

_MOMENT = re.compile(
    r"(?i)\b(?:before|prior to|after|when (?:you are )?(?:done|finished))\b|\balways run|\bmust pass"
    r"|\b(?:every|each|any) (?:change|edit|push|PR|pull request)|\brun\b.*\bfor (?:all )?changes\b"
    r"|\bpre-?(?:push|pr)\b|\bchecklist|definition of done"
    r"|commit|提交|コミット|커밋|коммит"  # Most languages have borrowed the English word.
)
_EXPECTED = re.compile(r"(?i)\b(?:make sure|ensure|must|should|required|mandatory)\b")
_DISCOURAGED = re.compile(
    r"(?i)\b(?:only (?:runs? )?(?:in|on|for)|is for|leave\b.* to|(?:handled|done) (?:by|in)) CI\b"
    r"|\bCI[ -](?:only\b|handles|takes care)|^skip\b|\bno need\b|\binstead of\b|\brather than\b"
    r"|\bis (?:currently )?(?:broken|deprecated|obsolete)|\b(?:when|if|unless) (?:\w+ ){0,3}ask"
)
_IN_WORDS = {
    "lint": r"lint(?:ers?|ing|s)?",
    "test": r"tests|test suite",
    "typecheck": r"type[ -]?check(?:er|ing|s)?",
    "format": r"formatters?|formatting",
}
_LAUNCHERS = re.compile(
    r"^(?:cd \S+ && )?(?:(?:uv|poetry|pdm|pipenv) run (?:--\S+ )*|(?:bundle|pnpm) exec |(?:np|bun|uv)x )?"
)


def is_settled(kind: str, command: str, others: Sequence[str], instructions: Iterable[Fact]) -> bool:
    """Whether "run this before you commit" would repeat or contradict an instruction.

    `others` are the other commands that make the same check. A mere list of commands settles nothing.
    """
    any_way = _naming([command, *others])
    words = _IN_WORDS[kind]
    in_words = re.compile(
        rf"(?i)(?:\b(?:run|running) (?:[\w,]+ ){{0,4}}|^(?:skip|leave|do not|don['’]t|never) )(?:{words})\b"
        rf"|^(?:{words}) (?:is|are) (?:handled|done)"
    )
    # A ban on another task that makes the check, such as `lint:fix`, leaves this one free.
    this = _naming([command, *(other for other in others if " " not in other)])
    banned_program = _banning(command.rpartition("&& ")[2].partition(" ")[0])
    for instruction in instructions:
        text = f"{instruction.context}: {instruction.text}"
        if _MOMENT.search(text) and (any_way.search(_plain(text)) or in_words.search(masked(text))):
            return True
        is_under_a_ban = Cue.BAN in cues_in(instruction.context)
        for sentence in sentences_of(instruction.text):
            if this.search(_plain(sentence)) or in_words.search(masked(sentence)):
                is_ruled_on = _EXPECTED.search(sentence) or _DISCOURAGED.search(sentence)
                if is_under_a_ban or is_ruled_on or Cue.BAN in cues_in(sentence):
                    return True
            if banned_program.search(sentence):
                return True
    return False


def _naming(commands: Iterable[str]) -> re.Pattern[str]:
    """Finds one of the commands, and not a longer task's name that starts the same way."""
    cores = (re.escape(_plain(_LAUNCHERS.sub("", command)).removesuffix(" .")) for command in commands)
    return re.compile(rf"(?a)(?<![\w-])(?:{'|'.join(cores)})(?![\w-]|:\w)")


def _banning(program: str) -> re.Pattern[str]:
    """Finds a ban on a program as a whole, and not on one of its subcommands."""
    return re.compile(
        r"(?i)(?:\b(?:not|never|avoid|instead of)|n['’]t)(?: (?:use|using|run|running))?(?: any)?"
        rf" `?{re.escape(program)}`?(?:[.,;!]|$| (?:commands|scripts|directly|for|here|in|or)\b)"
    )


def _plain(text: str) -> str:
    """`npm run lint` and `pnpm lint` start the same script."""
    return re.sub(
        r"(?a)\b(?:npm|pnpm|yarn|bun|(mise)) (?:run(?:-script)? )?", lambda m: f"{m[1] or 'npm'} ", text
    )
