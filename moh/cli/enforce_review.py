"""Going through suggested rules in a terminal, one key at a time."""

from collections.abc import Sequence

from moh.base.errors import Refused
from moh.base.text import counted
from moh.cli.terminal import edit_line, pick, say, show
from moh.enforce.actions import add_rule, checked
from moh.enforce.replay import replay
from moh.enforce.rule import EnforcedRule
from moh.enforce.suggest.offer import Offer
from moh.memory.store import Store
from moh.output.views.enforce import offer_rows, replay_rows, written_rows

_ACTIONS = ("enforce", "reword and enforce", "skip", "quit")


def review(store: Store, offers: Sequence[Offer], *, commit: bool) -> list[EnforcedRule]:
    """Ask about each offer, and give the rules that were added."""
    added: list[EnforcedRule] = []
    for number, offer in enumerate(offers, 1):
        show([*offer_rows(offer), *replay_rows(offer.rule, replay(store.project, offer.rule)), ""])
        while (key := pick(f"{number}/{len(offers)}", _ACTIONS)) in "er":
            if rule := _enforce(store, offer.rule, reword=key == "r", commit=commit):
                added.append(rule)
                break
        say()
        if key == "q":
            break
    say(f"{counted(len(added), 'rule')} enforced, {len(offers) - len(added)} left.")
    return added


def _enforce(store: Store, rule: EnforcedRule, *, reword: bool, commit: bool) -> EnforcedRule | None:
    try:
        if reword:
            rule = checked(rule._replace(text=edit_line("> ", rule.text)))
        made = add_rule(store, rule, commit=commit)
        show(written_rows("Enforced in", rule, made, is_local=store.project.is_local))
    except Refused as refusal:
        say([("Not done: ", "bold red"), str(refusal)])
        return None
    return rule
