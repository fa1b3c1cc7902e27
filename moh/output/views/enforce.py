"""Enforced rules, and what a new one would have done."""

from collections.abc import Iterator, Sequence

from moh.base.text import counted, one_line, shorten
from moh.enforce.replay import Replay
from moh.enforce.rule import EnforcedRule, as_written
from moh.enforce.suggest.offer import Offer
from moh.output.formats.plain import HANG, Copyable, Row, Span

_EXAMPLES = 3


def rule_rows(rule: EnforcedRule) -> Iterator[Row]:
    yield _title_row(rule)
    yield from _matcher_rows(rule)


def rulebook_rows(rules: Sequence[EnforcedRule]) -> Iterator[Row]:
    for rule in rules:
        yield from rule_rows(rule)
    if not rules:
        yield "No rule is enforced. To add one:"
        yield [('  moh enforce "Use pnpm, not npm" --run "npm install"', "cyan")]
        yield [("  moh enforce --suggest", "cyan")]


def offer_rows(offer: Offer) -> Iterator[Row]:
    """An offer in a few lines. Of many globs only the first are named."""
    rule = offer.rule
    globs = rule.edit[:_EXAMPLES] if rule.edit[_EXAMPLES + 1 :] else rule.edit
    yield _title_row(rule)
    if rule.run:
        yield [_label("never run"), HANG, (", ".join(rule.run), "cyan")]
    yield from _matcher_rows(rule._replace(run=(), edit=globs))
    if more := len(rule.edit) - len(globs):
        yield [_label(""), (f"and {counted(more, 'more glob')}; `moh enforce {rule.id}` shows all", "dim")]
    yield [_label("from"), HANG, f"{offer.file}:{offer.line}"]


def offers_rows(offers: Sequence[Offer]) -> Iterator[Row]:
    for offer in offers:
        yield from offer_rows(offer)
        yield ""
    if offers:
        yield f"{counted(len(offers), 'rule')} could be enforced. Nothing was written."
        yield "To see one in full and decide on it, give its ID:"
        yield Copyable([(f"  moh enforce {offers[0].rule.id}", "cyan")])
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
        have = counted(len(replay.lines), "line has", "lines have") if replay.lines else "No line has"
        yield f"{have} it today." + (" Only added lines are stopped." if replay.lines else "")
        yield from _examples([f"{file}:{line}" for file, line in replay.lines])


def written_rows(
    verb: str, rule: EnforcedRule, commit: str | None, *, is_local: bool = False
) -> Iterator[Row]:
    advice = "." if is_local else ". Commit that to share it with the team."
    ending = f" (commit {commit})" if commit else advice
    yield [(f"{verb} ", "bold"), rule.file, ending]


def _title_row(rule: EnforcedRule) -> Row:
    return [(rule.id, "yellow"), "  ", HANG, (one_line(rule.text), "bold")]


def _matcher_rows(rule: EnforcedRule) -> Iterator[Row]:
    for label, value in rule.matchers():
        yield [_label(label), HANG, (as_written(value), "cyan")]


def _label(label: str) -> Span:
    return f"  {label:<10}  ", "dim"


def _examples(texts: Sequence[str]) -> Iterator[Row]:
    distinct = list(dict.fromkeys(texts))
    for text in distinct[:_EXAMPLES]:
        yield [(f"  {shorten(one_line(text), 100)}", "dim")]
    if more := len(distinct[_EXAMPLES:]):
        yield [(f"  and {more:,} more", "dim")]
