"""Wording what several conversations had to find out."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from moh.base.text import counted, one_line, shorten
from moh.retro.evidence.commands import fits_a_rule
from moh.retro.lessons.changes import CommandChange
from moh.retro.lessons.errors import GAP, with_gaps
from moh.retro.lessons.mends import Mend

_FEWEST_CONVERSATIONS = 2
_LONGEST_EXAMPLE = 80
_MOST_ERRORS_A_FIX = 3
"""One cause, such as the wrong Python, shows in many errors. A person should have to judge it once."""

Mended = Mapping[str, Mend]
"""One error as each conversation mended it, the oldest first."""


class Lesson(NamedTuple):
    errors: list[str]
    fix: str
    text: str
    evidence: str
    conversation: str
    log_line: int


def lessons_from(mends: Mapping[str, Sequence[Mend]], offered: Mapping[str, str]) -> Iterator[Lesson]:
    """The new lessons. `mends` has the oldest conversation first; `offered`, each quoted error's fix."""
    by_error: dict[str, dict[str, Mend]] = defaultdict(dict)
    for conversation, own in mends.items():
        for mend in own:
            by_error[mend.error][conversation] = mend
    by_fix: dict[str, list[Mended]] = defaultdict(list)
    for error, met in sorted(by_error.items(), key=lambda entry: -len(entry[1])):
        if len(met) >= _FEWEST_CONVERSATIONS and error not in offered:
            by_fix[_usual_fix(met)].append(met)
    quoted = Counter(offered.values())
    for fix, group in by_fix.items():
        room = _MOST_ERRORS_A_FIX - quoted[fix]
        if room > 0 and (lesson := _lesson(fix, group[:room])):
            yield lesson


def _usual_fix(met: Mended) -> str:
    """The fix that worked most often, or else the shortest."""
    fixes = Counter(mend.change.fix for mend in met.values())
    return min(fixes, key=lambda fix: (-fixes[fix], len(fix)))


def _lesson(fix: str, group: Sequence[Mended]) -> Lesson | None:
    every = [pair for met in group for pair in met.items()]
    alike = [(conversation, mend) for conversation, mend in every if mend.change.fix == fix]
    conversation, (_, change, line) = alike[-1]
    compared = [mend.change.after for _, mend in (alike if alike[1:] else every)]
    before, after = _spelt(change, set(change.after).intersection(*compared))
    if not (fits_a_rule(before) and fits_a_rule(after)) or before == after:
        return None
    errors = [next(iter(met.values())).error for met in group]
    either = " or ".join(f'"{error}"' for error in errors)
    failed, worked = (shorten(one_line(" ".join(words)), _LONGEST_EXAMPLE) for words in change[:2])
    evidence = f"in {counted(len(dict(every)), 'conversation')}; `{failed}` failed, then `{worked}` worked"
    return Lesson(
        errors, fix, f"If `{before}` fails with {either}, run `{after}`", evidence, conversation, line
    )


def _spelt(change: CommandChange, usual: set[str]) -> tuple[str, str]:
    """Both commands, with a gap for what differed between the conversations, such as a test's name."""
    kept = {word for word in (*usual, *change.removed, *change.added) if "\n" not in word}
    before, after = (with_gaps([word if word in kept else GAP for word in words]) for words in change[:2])
    return before, after
