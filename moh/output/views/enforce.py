"""Enforced rules, and what a new one would have done."""

from collections.abc import Iterator, Sequence

from moh.base.text import counted, one_line, shorten
from moh.enforce.replay import Replay
from moh.enforce.rule import EnforcedRule, as_written
from moh.enforce.suggest.offer import Offer, command_that_adds
from moh.output.formats.plain import HANG, Copyable, Row

_EXAMPLES = 3


def rule_rows(rule: EnforcedRule) -> Iterator[Row]:
    yield [(rule.id, "yellow"), "  ", HANG, (one_line(rule.text), "bold")]
    for label, value in rule.matchers():
        yield [(f"  {label:<10}  ", "dim"), (as_written(value), "cyan")]


def rulebook_rows(rules: Sequence[EnforcedRule]) -> Iterator[Row]:
    for rule in rules:
        yield from rule_rows(rule)
    if not rules:
        yield "No rule is enforced. To add one:"
        yield [('  moh enforce "Use pnpm, not npm" --run "npm install"', "cyan")]
        yield [("  moh enforce --suggest", "cyan")]


def offer_rows(offer: Offer) -> Iterator[Row]:
    yield from rule_rows(offer.rule)
    yield [(f"  {'from':<10}  ", "dim"), f"{offer.file}:{offer.line}"]


def offers_rows(offers: Sequence[Offer]) -> Iterator[Row]:
    for offer in offers:
        yield from offer_rows(offer)
        yield Copyable([f"  {command_that_adds(offer.rule)}"])
        yield ""
    if offers:
        yield f"{counted(len(offers), 'rule')} could be enforced. Nothing was written."
    else:
        yield "Nothing to suggest: no plain ban, lock file or generated file calls for a new rule."


def replay_rows(rule: EnforcedRule, replay: Replay) -> Iterator[Row]:
    """What there is to know before agreeing to a rule."""
    yield ""
    if replay.conversations:
        calls, conversations = (
            counted(len(replay.calls), "call"),
            counted(replay.conversations, "conversation"),
        )
        yield f"It would have stopped {calls} in {conversations}."
        yield from _examples(replay.calls)
    else:
        yield "No conversation is archived yet, so there are no calls to try it on."
    if rule.edit:
        yield f"It protects {counted(len(replay.files), 'file')} today."
        yield from _examples(replay.files)
        if not replay.files:
            yield "  Check the glob, unless the files are still to come. It starts at the project's root."
    if rule.contains:
        have = counted(len(replay.lines), "line has", "lines have")
        yield f"{have} it today." + (" Only added lines are stopped." if replay.lines else "")
        yield from _examples([f"{file}:{line}" for file, line in replay.lines])


def written_rows(
    verb: str, rule: EnforcedRule, commit: str | None, *, is_local: bool = False
) -> Iterator[Row]:
    advice = "." if is_local else ". Commit that to share it with the team."
    ending = f" (commit {commit})" if commit else advice
    yield [(f"{verb} ", "bold"), rule.file, ending]


def _examples(texts: Sequence[str]) -> Iterator[Row]:
    distinct = list(dict.fromkeys(texts))
    for text in distinct[:_EXAMPLES]:
        yield [(f"  {shorten(one_line(text), 100)}", "dim")]
    if more := len(distinct[_EXAMPLES:]):
        yield [(f"  and {more:,} more", "dim")]
