"""The top-level command: its options, and the table from which each subcommand is loaded on demand."""

import os
import sys
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperGroup
from typer.main import get_command

from moh import __version__
from moh.base.errors import MohError
from moh.cli.options import examples

BY_TASK = {
    "Remember and find": ("remember", "recall", "search", "list", "show", "note"),
    "Look after memory": ("edit", "forget", "restore", "share", "import", "tidy", "prune"),
    "Look back": ("retro", "guardrails"),
    "Hold to the rules": ("enforce", "check", "review"),
    "Conversations": ("why", "learn", "log", "compact", "resume"),
    "Set up": ("init", "status", "doctor", "uninstall"),
    "For machines": ("hook", "mcp"),
}
_COMMANDS = [name for names in BY_TASK.values() for name in names]
_ALIASES = {"add": "remember", "rm": "forget"}


def _module_of(name: str) -> str:
    return "moh.cli.commands." + ("import_" if name == "import" else name)


class _LazyGroup(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in _COMMANDS:
            # Typer suggests a near name from the keys of `commands`.
            self.commands = dict.fromkeys(_COMMANDS, self)
            return None
        command: Any = get_command(import_module(_module_of(cmd_name)).app)
        command.name = cmd_name
        return command

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args[0] == "help":
            args = [*(word for word in args if word != "help" and not word.startswith("-")), "--help"]
        if args == ["--help"]:
            typer.echo(ctx.get_help())
            raise typer.Exit
        return super().resolve_command(ctx, [_ALIASES.get(args[0], args[0]), *args[1:]])

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        for task, names in BY_TASK.items():
            commands = (self.get_command(ctx, name) for name in names)
            with formatter.section(task):
                formatter.write_dl([(f"{each.name:<10}", each.get_short_help_str(200)) for each in commands])


app = typer.Typer(
    cls=_LazyGroup, rich_markup_mode=None, context_settings={"help_option_names": ["-h", "--help"]}
)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"moh {__version__}")
        raise typer.Exit


@app.callback(
    invoke_without_command=True,
    epilog=examples('moh remember "Always use bun instead of npm"', "moh search bun", "moh retro"),
)
def moh(
    ctx: typer.Context,
    folders: Annotated[
        list[Path] | None, typer.Option("-C", metavar="DIR", help="Run as if started in DIR.")
    ] = None,
    _version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Keep what a team and its coding agents learn in the repository."""
    for folder in folders or ():
        os.chdir(folder)
    if ctx.invoked_subcommand is None and not _welcomed():
        typer.echo(ctx.get_help())


def _welcomed() -> bool:
    """Show a person the status of their project. A pipe gets the help, as scripts expect."""
    if not sys.stdout.isatty():
        return False
    from moh.cli.welcome import show_welcome

    return show_welcome()


def run_cli(args: list[str]) -> int:
    try:
        return get_command(app).main(args, "moh", standalone_mode=False) or 0
    except typer.Abort:
        return 130
    except typer.TyperException as error:
        context = getattr(error, "ctx", None)
        named = [word for word in args[:1] if word in _COMMANDS]
        command = context.command_path if context else " ".join(["moh", *named])
        cause = error.format_message().replace("Value error, ", "")
        stop = "" if cause.endswith((".", "?", "?)")) else "."
        raise MohError(f"{cause}{stop} See `{command} --help`.") from None
