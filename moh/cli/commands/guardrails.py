from pathlib import Path
from typing import Annotated

import typer

from moh.base.config import repository_config
from moh.base.project import Project
from moh.cli.options import Json, examples, new_app
from moh.cli.terminal import show
from moh.git.repo import Git
from moh.git.tree import Tree
from moh.guardrails.engine.tracer import trace
from moh.output.formats.json import print_json
from moh.output.views.guardrails import report_rows

app = new_app()


@app.command(epilog=examples("moh guardrails", "moh guardrails --rev origin/main --json"))
def guardrails(
    rev: Annotated[
        str | None, typer.Option("--rev", metavar="REV", help="Read this commit, with no checkout.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Show which checks exist, and whether a hook or CI runs them."""
    git = Git(Path.cwd())
    if rev is None and git.has_work_tree:
        tree, config = Tree.working(git, untracked=True), Project().config
    else:
        tree = Tree.at(git, rev or "HEAD")
        config = repository_config(tree.read("moh.json") or "")
    report = trace(tree, tools=config.tools, installed_hooks=rev is None and git.has_work_tree)
    if as_json:
        print_json(report.to_json())
    else:
        show(report_rows(report))
