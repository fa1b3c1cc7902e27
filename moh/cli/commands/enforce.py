from contextlib import suppress
from typing import Annotated

import typer

from moh.api import Memory
from moh.base.errors import MohError, Refused, warn
from moh.cli import enforce_review
from moh.cli.options import Json, Yes, examples, new_app
from moh.cli.terminal import confirm, is_interactive, report, show
from moh.enforce.actions import add_rule, find_rule, is_an_id, new_rule, redacted, remove_rule, sentence_for
from moh.enforce.folder import rules_in
from moh.enforce.replay import replay
from moh.enforce.rule import EnforcedRule
from moh.enforce.suggest.offers import offers_for
from moh.git.view import DiskView
from moh.memory.store import Store
from moh.output.views.enforce import offers_rows, replay_rows, rule_rows, rulebook_rows, written_rows
from moh.setup.rule_reach import gaps_in_reach

app = new_app()


@app.command(
    epilog=examples(
        'moh enforce "Use pnpm, not npm" --run "npm install" --run "npm ci"',
        'moh enforce 3f9a1c2 --edit "db/migrations/**"',
        'moh enforce "Log through pino" --text "console.log(" --path "src/**"',
        "moh enforce --suggest",
        "moh enforce --remove 8c41d07",
    )
)
def enforce(
    sentence: Annotated[
        str | None,
        typer.Argument(
            metavar="RULE", help="A sentence, or the ID of a fact, an instruction or an offer. Default: list."
        ),
    ] = None,
    run: Annotated[
        list[str] | None, typer.Option("--run", metavar="COMMAND", help="A command that agents may not run.")
    ] = None,
    edit: Annotated[
        list[str] | None, typer.Option("--edit", metavar="GLOB", help="Files that agents may not edit.")
    ] = None,
    text: Annotated[
        list[str] | None, typer.Option("--text", metavar="TEXT", help="Text that no added line may have.")
    ] = None,
    path: Annotated[
        list[str] | None, typer.Option("--path", metavar="GLOB", help="Forbid --text only in these files.")
    ] = None,
    remove: Annotated[
        str | None, typer.Option("--remove", metavar="ID", help="Stop enforcing a rule.")
    ] = None,
    suggest: Annotated[
        bool, typer.Option("--suggest", help="Offer rules from the team's bans, lock and generated files.")
    ] = False,
    commit: Annotated[bool, typer.Option("--commit", help="Commit the rule, and nothing else.")] = False,
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    """Make a rule stop the agent, the commit and the pull request."""
    store = Memory().store
    has_matchers = bool(run or edit or text or path)
    if suggest:
        if sentence is not None or has_matchers or remove is not None or yes:
            raise MohError("--suggest takes no rule, matcher or --yes; each offer is agreed to by itself")
        _suggest(store, commit=commit, as_json=as_json)
    elif remove is not None:
        if sentence is not None or has_matchers:
            raise MohError("--remove takes an ID, and no sentence or matcher")
        _remove(store, redacted(find_rule(store.project, remove)), commit=commit, yes=yes, as_json=as_json)
    elif sentence is not None and not has_matchers and is_an_id(sentence):
        _add(store, _offered(store, sentence.strip()), commit=commit, yes=yes, as_json=as_json)
    elif sentence is not None:
        rule = new_rule(sentence_for(store, sentence), run or (), edit or (), text or (), path or ())
        _add(store, rule, commit=commit, yes=yes, as_json=as_json)
    elif has_matchers:
        raise MohError('give the rule a sentence, as in `moh enforce "Use pnpm" --run "npm install"`')
    else:
        _list(store, as_json=as_json)


def _offered(store: Store, id: str) -> EnforcedRule:
    """The rule that `--suggest` offers under an ID, or for the fact or instruction that has it."""
    offers = offers_for(store)
    rules = [offer.rule for offer in offers if offer.rule.id.startswith(id)]
    if len(rules) == 1:
        return rules[0]
    enforced = rules_in(DiskView(store.project.root)).rules
    if any(rule.id == id for rule in enforced):
        raise Refused(f"rule {id} is enforced already")
    try:
        fact = store.get(id, instructions=True)
    except Refused:
        raise Refused(f"no offer or fact has the ID {id}; `moh enforce --suggest` lists the offers") from None
    for offer in offers:
        if (offer.file, offer.line) == (fact.file, fact.line):
            return offer.rule
    if same := next((rule for rule in enforced if rule.text == fact.text), None):
        raise Refused(f"{fact.id} is enforced already, by rule {same.id}")
    return new_rule(fact.text)  # That asks for a matcher.


def _add(store: Store, rule: EnforcedRule, *, commit: bool, yes: bool, as_json: bool) -> None:
    replayed = replay(store.project, rule)
    show(() if as_json else [*rule_rows(rule), *replay_rows(rule, replayed)])
    if not confirm("Enforce this rule?", yes=yes):
        raise Refused("the rule was not added")
    made = add_rule(store, rule, commit=commit)
    document = {"rule": rule.to_json(), "replay": replayed.to_json(), "commit": made}
    report(as_json, document, written_rows("Enforced in", rule, made, is_local=store.project.is_local))
    _warn_of_gaps(store, [rule])


def _suggest(store: Store, *, commit: bool, as_json: bool) -> None:
    offers = offers_for(store)
    if offers and is_interactive() and not as_json:
        _warn_of_gaps(store, enforce_review.review(store, offers, commit=commit))
    else:
        report(as_json, {"suggestions": [offer.to_json() for offer in offers]}, offers_rows(offers))


def _warn_of_gaps(store: Store, rules: list[EnforcedRule]) -> None:
    with suppress(MohError):  # Settings that cannot be read are for `moh doctor` to report.
        for gap in dict.fromkeys(gap for rule in rules for gap in gaps_in_reach(store.project, rule)):
            warn(gap)


def _remove(store: Store, rule: EnforcedRule, *, commit: bool, yes: bool, as_json: bool) -> None:
    show(() if as_json else rule_rows(rule))
    if not confirm("Stop enforcing this rule?", yes=yes):
        raise Refused("nothing was removed")
    made = remove_rule(store, rule, commit=commit)
    rows = written_rows("Removed", rule, made, is_local=store.project.is_local)
    report(as_json, {"rule": rule.to_json(), "commit": made}, rows)


def _list(store: Store, *, as_json: bool) -> None:
    book = rules_in(DiskView(store.project.root))
    for file, fault in book.bad.items():
        warn(f"{file} enforces nothing: {fault}")
    rules = [redacted(rule) for rule in book.rules]
    report(as_json, {"rules": [rule.to_json() for rule in rules]}, rulebook_rows(rules))
