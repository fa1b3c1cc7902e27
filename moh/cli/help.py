"""A command's help, without the Python types and ranges that Typer would add to it."""

import re
from typing import Any

import typer
from typer.core import TyperArgument, TyperCommand


class PlainCommand(TyperCommand):
    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return [re.sub("[{}]", "", piece) for piece in super().collect_usage_pieces(ctx)]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        sections: dict[str, list[tuple[str, str]]] = {}
        for parameter in self.get_params(ctx):
            if isinstance(parameter, TyperArgument):
                sections.setdefault("Arguments", []).append((parameter.metavar or "", parameter.help or ""))
            elif record := parameter.get_help_record(ctx):
                names, text = record
                sections.setdefault("Options", []).append((names, re.sub(r"; x>=\d+| +\[x>=\d+]", "", text)))
        for title, rows in sorted(sections.items()):
            with formatter.section(title):
                formatter.write_dl(rows)


class PlainApp(typer.Typer):
    def command(self, *args: Any, **options: Any) -> Any:
        return super().command(*args, cls=PlainCommand, **options)
