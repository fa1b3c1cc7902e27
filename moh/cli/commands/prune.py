from moh.api import Memory
from moh.base.progress import working
from moh.base.text import counted
from moh.cli.options import DryRun, Json, Yes, examples, new_app
from moh.cli.terminal import confirm, is_interactive, report, show
from moh.lint.false_alarms import unaccepted_staleness
from moh.memory.actions.prune import carry_out, propose
from moh.output.views.maintenance import proposal_rows

app = new_app()


@app.command(epilog=examples("moh prune", "moh prune --dry-run --json"))
def prune(yes: Yes = False, dry_run: DryRun = False, as_json: Json = False) -> None:
    """Propose ways to shrink memory. Asks first, and deletes nothing."""
    store = Memory().store
    with working("Reading memory"):
        proposals = propose(store, unaccepted_staleness(store.project))
    if is_interactive() and not (yes or dry_run or as_json):
        agreed = []
        for proposal in proposals:
            show(proposal_rows(proposal))
            agreed += [proposal] if confirm("Go ahead?") else []
    else:
        show(row for proposal in proposals for row in proposal_rows(proposal) if not as_json)
        agreed = [] if dry_run or not proposals or not confirm("Carry these out?", yes=yes) else proposals
    with working("Pruning"):
        carry_out(store, agreed)
    done = f"Carried out {len(agreed)} of {counted(len(proposals), 'proposal')}. Nothing was deleted."
    # A document is printed only where all are agreed to, or none.
    document = {"proposals": [each.to_json() | {"applied": bool(agreed)} for each in proposals]}
    report(as_json, document, [done if proposals else "There is nothing to prune."])
