from moh.base.project import Project
from moh.cli.options import DryRun, Json, examples, new_app
from moh.cli.terminal import report
from moh.output.views.setup import raise_failures, uninstall_rows
from moh.setup.init import plan_uninstall
from moh.setup.plan import carry_out

app = new_app()


@app.command(epilog=examples("moh uninstall --dry-run", "moh uninstall"))
def uninstall(dry_run: DryRun = False, json: Json = False) -> None:
    """Take out what init put in. Your data stays."""
    project = Project()
    outcome = carry_out(project, plan_uninstall(project), dry_run=dry_run)
    report(json, outcome.to_json(), uninstall_rows(outcome))
    raise_failures(outcome)
