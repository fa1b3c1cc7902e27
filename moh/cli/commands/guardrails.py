from pathlib import Path
from typing import Annotated

import typer

from moh.base.config import repository_config
from moh.base.progress import working
from moh.base.project import Project
from moh.cli.options import Json, examples, new_app
from moh.cli.terminal import show
from moh.git.repo import Git
from moh.git.tree import Tree
from moh.guardrails.cache import cached_trace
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
        project = Project()
        report = cached_trace(project, Tree.working(git, untracked=True), project.config.tools, in_clone=True)
    else:
        tree = Tree.at(git, rev or "HEAD")
        with working("Tracing hooks and CI"):
            report = trace(tree, tools=repository_config(tree.read("moh.json") or "").tools)
    if as_json:
        print_json(report.to_json())
    else:
        show(report_rows(report))
