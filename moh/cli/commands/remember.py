import errno
from typing import Annotated, Literal

import typer

from moh.api import Memory
from moh.base.console import read_argument
from moh.base.errors import MohError
from moh.cli.options import Json, examples, new_app
from moh.cli.terminal import is_interactive, report
from moh.memory.actions import suggest as suggesting
from moh.memory.actions.remember_globally import remember_globally
from moh.memory.suggestions import Suggestion
from moh.output.views.memory import saved_rows
from moh.output.views.suggestions import GLOBAL_NEEDS_A_PERSON, LEFT_TO_THE_HOOK, offered_rows

app = new_app()


@app.command(
    epilog=examples(
        'moh remember "Always use bun instead of npm"',
        'moh remember "Never edit these by hand" --path "db/migrations/**"',
        'moh remember "Use pnpm, not bun" --replaces 3f9a1c2 --commit',
        'moh remember "I prefer short answers" --global',
    )
)
def remember(
    text: Annotated[
        list[str],
        typer.Argument(metavar="TEXT", help="The fact, in one line. With `-`, read standard input."),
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
    is_global: Annotated[
        bool,
        typer.Option("--global", help="Keep it for all your projects. Without a terminal, only suggest it."),
    ] = False,
    commit: Annotated[bool, typer.Option("--commit", help="Commit the fact, and nothing else.")] = False,
    suggest: Annotated[
        bool, typer.Option("--suggest", help="Only suggest it. No agent gets it until you accept it.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Save a fact."""
    if is_global and commit:
        raise MohError("a global fact is never committed; leave out --commit or --global")
    # Agents may run this command unasked, and a global fact would follow the user everywhere.
    if suggest or (is_global and not is_interactive()):
        if is_global and replaces and not suggest:
            raise MohError("without a terminal --global only suggests; leave out --replaces")
        if replaces or commit or (private and not is_global):
            raise MohError("--replaces, --private and --commit are not for a suggestion; leave them out")
        fact = read_argument(" ".join(text))
        suggestion = Suggestion(fact, type=type or "", topic=topic or "", paths=tuple(paths or ()))
        _suggest(suggestion._replace(is_global=is_global), as_json, is_meant=suggest)
        return
    if is_global:
        fact = read_argument(" ".join(text))
        saved = remember_globally(
            Memory().store, fact, type=type, topic=topic, paths=paths or (), replaces=replaces or ()
        )
        report(as_json, saved.to_json(), saved_rows(saved, "Saved for all your projects"))
        return
    saved = Memory().remember(
        read_argument(" ".join(text)), type=type, topic=topic, paths=paths or (), replaces=replaces or (),
        private=private, commit=commit,
    )  # fmt: skip
    report(as_json, saved.to_json(), saved_rows(saved))


def _suggest(suggestion: Suggestion, as_json: bool, *, is_meant: bool) -> None:
    store = Memory().store
    try:
        offered = suggesting.suggest(store, suggestion)
    except (MohError, OSError) as error:
        if not _is_read_only(error):
            raise
        report(as_json, {"action": "deferred", "fact": None}, [LEFT_TO_THE_HOOK])
        return
    fact = offered.known.to_json() if offered.known else offered.suggestion.to_json(store.project)
    reason = [] if is_meant or offered.known else [GLOBAL_NEEDS_A_PERSON]
    report(as_json, {"action": offered.action, "fact": fact}, [*offered_rows(offered), *reason])


def _is_read_only(error: BaseException) -> bool:
    cause = error if isinstance(error, OSError) else error.__context__
    return isinstance(cause, OSError) and cause.errno in (errno.EACCES, errno.EPERM, errno.EROFS)
