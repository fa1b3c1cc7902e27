from typing import Annotated

import typer

from moh.api import Memory
from moh.base.errors import Refused
from moh.cli.options import Json, examples, new_app
from moh.cli.terminal import report
from moh.lint.false_alarms import false_alarms
from moh.memory.actions.history import find_topic, history
from moh.output.views.maintenance import history_rows, topic_rows
from moh.staleness.lookup import gone_from

app = new_app()


@app.command(epilog=examples("moh show 3f9a1c2", "moh show tech-decisions"))
def show(
    name: Annotated[str, typer.Argument(metavar="ID|TOPIC", help="A fact's ID or its start, or a topic.")],
    as_json: Json = False,
) -> None:
    """Show a fact with its history, or a whole topic."""
    store = Memory().store
    if topic := find_topic(store, name):
        report(as_json, topic.to_json(), topic_rows(topic))
        return
    try:
        story = history(store, name)
    except Refused:
        raise Refused(f"no fact or topic is named {name}; `moh list --all` shows them") from None
    stale = gone_from(store.project, [story.fact], false_alarms(store.project)).get(story.fact, [])
    document = {**story.to_json(), "stale": [gone.to_json() for gone in stale]}
    report(as_json, document, history_rows(story, [gone.reason for gone in stale]))
