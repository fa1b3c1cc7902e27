import time

import typer

from moh.base.progress import working
from moh.base.project import Project
from moh.cli.options import Json, examples, new_app
from moh.cli.terminal import report
from moh.output.views.doctor import diagnosis_rows
from moh.setup.doctor import diagnose

app = new_app()


@app.command(epilog=examples("moh doctor", "moh doctor --json"))
def doctor(as_json: Json = False) -> None:
    """Test the set-up by running each hook, and show recent faults."""
    now = time.time()
    with working("Running the hooks"):
        diagnosis = diagnose(Project(), now)
    report(as_json, diagnosis.to_json(), diagnosis_rows(diagnosis, now))
    if not diagnosis.ok:
        raise typer.Exit(1)
