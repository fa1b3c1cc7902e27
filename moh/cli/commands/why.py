from typing import Annotated

import typer

from moh.agents.why import conversation_entries, why_json
from moh.base.project import Project
from moh.cli.options import Json, examples, new_app
from moh.cli.terminal import is_interactive, report
from moh.enforce.calls import OWN_RULE
from moh.enforce.folder import rules_on_disk
from moh.output.views.why import why_rows
from moh.secrets.detect import redact

app = new_app()


@app.command(epilog=examples("moh why", "moh why 04efc414 --json"))
def why(
    conversation: Annotated[
        str | None,
        typer.Argument(metavar="CONVERSATION", help="Its ID, or the start of it. The latest by default."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Show what an agent was told or denied, and why."""
    project = Project()
    entries = conversation_entries(project, conversation)
    denied = {entry.denied[0] for entry in entries if entry.denied}
    rules = [OWN_RULE, *rules_on_disk(str(project.root)).rules] if denied and is_interactive() else []
    sentences = {rule.id: redact(rule.text) for rule in rules if rule.id in denied}
    report(as_json, why_json(entries), why_rows(entries, sentences))
