from typing import Annotated, Literal

import typer

from moh.api import Memory
from moh.base.console import read_argument
from moh.cli.options import Json, examples, new_app
from moh.cli.terminal import report
from moh.output.views.memory import saved_rows

app = new_app()


@app.command(
    epilog=examples(
        'moh remember "Always use bun instead of npm"',
        'moh remember "Never edit these by hand" --path "db/migrations/**"',
        'moh remember "Use pnpm, not bun" --replaces 3f9a1c2 --commit',
    )
)
def remember(
    text: Annotated[
        list[str], typer.Argument(metavar="TEXT", help="The fact, in one line. - reads standard input.")
    ],
    type: Annotated[
        Literal["user", "feedback", "project", "reference"] | None,
        typer.Option(metavar="TYPE", help="user, feedback, project or reference. Inferred if not given."),
    ] = None,
    topic: Annotated[str | None, typer.Option(metavar="NAME", help="The topic file to put it in.")] = None,
    paths: Annotated[
        list[str] | None, typer.Option("--path", metavar="GLOB", help="Files that it applies to. Repeatable.")
    ] = None,
    replaces: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="A fact that it supersedes. Repeatable.")
    ] = None,
    private: Annotated[bool, typer.Option("--private", help="Keep it out of the repository.")] = False,
    commit: Annotated[bool, typer.Option("--commit", help="Commit the fact, and nothing else.")] = False,
    as_json: Json = False,
) -> None:
    """Save a fact."""
    saved = Memory().remember(
        read_argument(" ".join(text)), type=type, topic=topic, paths=paths or (), replaces=replaces or (),
        private=private, commit=commit,
    )  # fmt: skip
    report(as_json, saved.to_json(), saved_rows(saved))
