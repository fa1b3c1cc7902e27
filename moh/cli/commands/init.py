from typing import Annotated

import typer

from moh.base.files import make_private_folder
from moh.base.project import Project, moh_home
from moh.cli.options import DryRun, Json, examples, new_app
from moh.cli.terminal import confirm, is_interactive, report, show
from moh.clients.registry import NAMES
from moh.output.views.found import found_rows
from moh.output.views.setup import init_rows, raise_failures
from moh.setup.ci import Forge
from moh.setup.found import found_in
from moh.setup.init import Choices, plan_init
from moh.setup.model import ModelClient
from moh.setup.plan import carry_out

app = new_app()


@app.command(epilog=examples("moh init", "moh init --agent claude --team --ci github", "moh init --local"))
def init(
    agent: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help=f"One of {', '.join(NAMES)}, or a list with commas. Default: those in use."
        ),
    ] = None,
    mcp: Annotated[bool, typer.Option("--mcp", help="Also register the MCP server.")] = False,
    team: Annotated[bool, typer.Option("--team", help="Save one file per fact on every branch.")] = False,
    pre_commit: Annotated[
        bool, typer.Option("--pre-commit", help="Where there is no hook yet, set it up through pre-commit.")
    ] = False,
    no_git_hook: Annotated[bool, typer.Option("--no-git-hook", help="Leave git's hooks alone.")] = False,
    ci: Annotated[
        Forge | None, typer.Option(metavar="NAME", help="Add a CI job for github or gitlab.")
    ] = None,
    source: Annotated[
        str | None,
        typer.Option(
            metavar="URL", help="What CI gives to pip to get moh. Default: where this one came from."
        ),
    ] = None,
    local: Annotated[
        bool,
        typer.Option("--local", help="For a repository that is not yours: change nothing that git sees."),
    ] = False,
    model: Annotated[
        ModelClient | None,
        typer.Option(metavar="NAME", help="Let claude, codex or gemini pick facts, in all your projects."),
    ] = None,
    yes: Annotated[
        bool, typer.Option("--yes", "-y", help="Turn on the repository's other pre-commit hooks unasked.")
    ] = False,
    dry_run: DryRun = False,
    json: Json = False,
) -> None:
    """Wire moh into git, your agents and CI. Safe to run again."""
    project = Project()
    choices = Choices(agent or (), mcp, team, not no_git_hook, pre_commit, ci, source, local, model)
    if yes or pre_commit:
        choices = choices._replace(agrees=lambda question: True)
    elif is_interactive() and not dry_run and not json:
        choices = choices._replace(agrees=confirm)
    plan = plan_init(project, choices)
    if model and not dry_run:
        make_private_folder(moh_home())
    outcome = carry_out(project, plan, dry_run=dry_run)
    show(() if json else init_rows(outcome))
    found = found_in(project)
    # After a failure, the next step is to mend it.
    report(
        json, outcome.to_json() | {"found": found.to_json()}, () if outcome.failures else found_rows(found)
    )
    raise_failures(outcome)
