"""Proving the MCP server by starting it and asking for its tools, as a client would."""

import json
import shutil
import subprocess
import tempfile
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import IO, cast

from moh import __version__
from moh.base.errors import MohError
from moh.base.project import Project
from moh.base.text import one_line, shorten
from moh.syntax.jsonc import value_at

_PATIENCE_SECONDS = 60
_HELLO = {
    "protocolVersion": "2025-06-18",
    "capabilities": {},
    "clientInfo": {"name": "moh", "version": __version__},
}
_OPENING = ({"id": 1, "method": "initialize", "params": _HELLO},)
_ASKING = ({"method": "notifications/initialized"}, {"id": 2, "method": "tools/list"})


def offered_tools(project: Project) -> list[str]:
    """The tools that `moh mcp` offers. The command is moh's own, whatever the repository's settings say."""
    moh = shutil.which("moh")
    if moh is None:
        raise MohError("moh is not on PATH, so no agent can start the server; add it to PATH")
    pipe = subprocess.PIPE
    with tempfile.TemporaryFile() as log:
        with subprocess.Popen(
            [moh, "mcp"], cwd=project.root, stdin=pipe, stdout=pipe, stderr=log, bufsize=0
        ) as server:
            watchdog = threading.Timer(_PATIENCE_SECONDS, server.kill)
            watchdog.start()
            try:
                tools = _ask(server, _OPENING) and value_at(_ask(server, _ASKING), ("result", "tools"))
            finally:
                watchdog.cancel()
                server.kill()
        if not tools:
            log.seek(0)
            said = shorten(one_line(log.read().decode(errors="replace")), 200)
            raise MohError(f"`moh mcp` offered no tools: {said or 'it said nothing'}")
    return [tool["name"] for tool in tools]


def _ask(server: "subprocess.Popen[bytes]", messages: Sequence[Mapping[str, object]]) -> object:
    """Send messages, and give the answer to the last. None where the server ends or talks nonsense."""
    feed, answers = cast(IO[bytes], server.stdin), cast(IO[bytes], server.stdout)
    with suppress(OSError, ValueError):
        for message in messages:
            feed.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
        for line in answers:
            if value_at(answer := json.loads(line), ("id",)) == messages[-1]["id"]:
                return answer
    return None
