"""Every rule that is worth offering to a project."""

from contextlib import suppress

from moh.base.errors import MohError
from moh.base.progress import working
from moh.enforce.actions import checked
from moh.enforce.ban_rules import unenforced
from moh.enforce.folder import rules_on_disk
from moh.enforce.suggest.generated import generated_offers
from moh.enforce.suggest.habits import Habits
from moh.enforce.suggest.lock_files import lock_offers
from moh.enforce.suggest.offer import Offer
from moh.enforce.suggest.said import said_offers
from moh.git.view import DiskView
from moh.memory.fact import PERSONAL_TYPES
from moh.memory.store import Store


def offers_for(store: Store) -> list[Offer]:
    """The team's own bans come first. Nothing is offered that a rule or an earlier offer covers."""
    with working("Looking for rules to enforce"):
        return _offers(store)


def _offers(store: Store) -> list[Offer]:
    project = store.project
    view = DiskView(project.root)
    shared = [fact for fact in store.facts() if not fact.private and fact.type not in PERSONAL_TYPES]
    facts = [*shared, *store.instructions()]
    habits = Habits(view, facts)
    rules = rules_on_disk(str(project.root)).rules
    found = [*said_offers(project, view, facts, habits), *lock_offers(view, habits)]
    protected = [glob for rule in (*rules, *(offer.rule for offer in found)) for glob in rule.edit]
    found += generated_offers(project.root, view, protected)
    offers = []
    for offer in found:
        rule = unenforced(offer.rule, rules)
        if rule.run[:1] != offer.rule.run[:1] and offer.source == "lock-file":
            continue  # The usual slip is stopped, and the rest is not worth a second rule.
        with suppress(MohError):  # No matcher is left, or `moh enforce` would refuse it.
            rule = checked(rule if rule.contains else rule._replace(paths=()))
            rules.append(rule)
            offers.append(offer._replace(rule=rule))
    return offers
