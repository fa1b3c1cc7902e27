"""What moh withholds from an instruction file, and an agent that loads the file is given all the same."""

from collections.abc import Iterator

from moh.base.targets.generated import warns_off
from moh.instructions.finder import own_text
from moh.lint.problem import Problem
from moh.lint.rules import unsafe_text
from moh.syntax.markdown import scan

# Shorter comments are the marks that tools leave in these files.
_WORDS_IN_A_MESSAGE = 4


def instruction_problems(file: str, text: str) -> Iterator[Problem]:
    """The problems of one instruction file. They are notes, which `--fix` leaves alone."""
    text = own_text(text)
    lines = scan(text)
    for problem in unsafe_text(file, text, lines):
        hidden = " ".join(line.hidden for line in lines[problem.line - 1 : problem.end_line])
        is_a_mark = len(hidden.split()) < _WORDS_IN_A_MESSAGE or warns_off(hidden)
        if problem.code != "hidden-text" or not is_a_mark:
            yield problem.at_level("note")._replace(fixable=False)
