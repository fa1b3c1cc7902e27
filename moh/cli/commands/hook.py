from typing import Annotated

import typer

from moh.agents.hook import run_hook
from moh.cli.options import examples, new_app
from moh.clients.registry import dialects

app = new_app()


@app.command(
    epilog=examples("moh hook claude < payload.json"),
    # A usage error would exit 2, which a client takes as an order to block the prompt.
    context_settings={"ignore_unknown_options": True},
)
def hook(
    agent: Annotated[
        list[str] | None, typer.Argument(metavar="AGENT", help=f"One of {', '.join(dialects())}.")
    ] = None,
) -> None:
    """Answer an agent's hook, whose payload is on stdin. Always exits 0."""
    run_hook(agent or [])
