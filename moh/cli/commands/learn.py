from pathlib import Path
from typing import Annotated

import typer

from moh.agents import learn as learning
from moh.base.errors import warn
from moh.base.progress import track
from moh.base.project import Project
from moh.cli.options import DryRun, Json, examples, new_app
from moh.cli.terminal import show
from moh.output.formats.json import print_json
from moh.output.views.learn import learned, left_out

app = new_app()


@app.command(epilog=examples("moh learn --dry-run", "moh learn", "moh learn session.jsonl"))
def learn(
    logs: Annotated[
        list[Path] | None,
        typer.Argument(metavar="LOG", help="Logs, or folders of them. Without any, this project's."),
    ] = None,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Archive past conversations, capture facts and note findings."""
    project = Project()
    result = learning.learn(project, logs or [], dry_run=dry_run, track=track)
    for notice in (*result.notices, *left_out(result.skipped)):
        warn(notice)
    if as_json:
        print_json(result.to_json(project))
    else:
        facts = [each.fact for each in result.facts]
        show(
            learned(
                result.conversations,
                len(result.new),
                facts,
                result.suggested,
                result.findings,
                dry_run=dry_run,
            )
        )
