from typing import Annotated, Literal

import typer

from moh.agents.why import unused_among
from moh.api import Memory
from moh.base.errors import MohError
from moh.base.project import Project
from moh.cli.options import All, Json, examples, new_app
from moh.cli.terminal import report
from moh.memory.fact import Fact
from moh.memory.suggestions import waiting_suggestions
from moh.output.views.memory import instruction_rows, list_rows
from moh.output.views.stale import stale_rows
from moh.output.views.suggestions import suggestion_rows
from moh.output.views.why import unused_rows

app = new_app()


@app.command(epilog=examples("moh list", "moh list --stale", "moh list --type reference --all"))
def list_facts(
    type: Annotated[
        Literal["user", "feedback", "project", "reference"] | None,
        typer.Option(metavar="TYPE", help="Only user, feedback, project or reference facts."),
    ] = None,
    all: All = False,
    unused: Annotated[
        bool, typer.Option("--unused", help="Only facts that no hook gave in your last 50 conversations.")
    ] = False,
    instructions: Annotated[
        bool, typer.Option("--instructions", help="What AGENTS.md and the other instruction files say.")
    ] = False,
    stale: Annotated[
        bool, typer.Option("--stale", help="Only those that name something which is gone, with the reason.")
    ] = False,
    suggested: Annotated[
        bool, typer.Option("--suggested", help="The suggestions that wait for `moh share`.")
    ] = False,
    as_json: Json = False,
) -> None:
    """List facts by topic."""
    if suggested:
        if all or unused or instructions or stale:
            raise MohError("--suggested goes only with --type; leave out the other options")
        project = Project()
        waiting = [each for each in waiting_suggestions(project) if type in (None, each.type)]
        report(as_json, {"facts": [each.to_json(project) for each in waiting]}, suggestion_rows(waiting))
        return
    if instructions:
        if type or unused:
            raise MohError("--type and --unused are for memory; leave them out with --instructions")
        found = Memory().instructions()
        if stale:
            _report_stale(found, as_json)
        else:
            report(as_json, {"facts": [line.to_json() for line in found]}, instruction_rows(found))
        return
    facts = [fact for fact in Memory().facts(all=all) if type in (None, fact.type)]
    if stale:
        _report_stale(unused_among(Project(), facts)[0] if unused else facts, as_json)
        return
    if unused:
        facts, conversations = unused_among(Project(), facts)
        document = {"facts": [fact.to_json() for fact in facts], "conversations": conversations}
        report(as_json, document, unused_rows(facts, conversations))
        return
    rows = [f"There are no {type} facts."] if type and not facts else list_rows(facts)
    report(as_json, {"facts": [fact.to_json() for fact in facts]}, rows)


def _report_stale(facts: list[Fact], as_json: bool) -> None:
    from moh.lint.false_alarms import false_alarms
    from moh.staleness.lookup import gone_from  # A plain list need not load the engine.

    project = Project()
    found = gone_from(project, facts, false_alarms(project))
    listed = [{**fact.to_json(), "stale": [one.to_json() for one in gone]} for fact, gone in found.items()]
    report(as_json, {"facts": listed}, stale_rows(found))
