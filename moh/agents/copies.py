"""Answering once when a client runs several copies of moh's hook for one event.

Copies get the same call, side by side or one after another. Each appends its command's arguments to a file,
which puts them in an order with no lock. But a client may also make the same call twice, and one copy must
answer each. So the arguments that came first answer, once for as many hooks as the settings give them.
"""

import os
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from moh.base.digest import conversation_key, sha256
from moh.base.errors import MohError
from moh.base.files import make_private_folder, read_text, sweep
from moh.base.hints import Any, NamedTuple
from moh.base.locate import moh_folder
from moh.base.state import parse_state, state_line
from moh.clients.dialect import PLUGIN_FLAG, Call, HookDialect

_VERSION = 1
_SAME_EVENT_SECONDS = 20
_KEPT_SECONDS = 3600
_READ_BYTES = 16_384


class _Arrival(NamedTuple):
    call: str
    """A digest, so that no prompt or command is kept."""
    arguments: str
    time: float
    token: str


def is_first_copy(
    root: str, dialect: HookDialect, call: Call, wired: HookDialect, args: Sequence[str]
) -> bool:
    """Whether this process answers the call. `wired` is the client that the hook's command names."""
    digest = sha256(ascii((root, call)).encode()).hexdigest()[:16]
    own = _Arrival(digest, " ".join(args), time.time(), os.urandom(6).hex())
    earlier = []
    with suppress(MohError, OSError):  # Where nothing can be written, to answer twice is the lesser harm.
        earlier = _arrive(Path(moh_folder(), "calls", conversation_key(dialect.name, call.conversation)), own)
    if not earlier:
        return True
    if earlier[0].arguments != own.arguments:
        return False
    commands = [] if PLUGIN_FLAG in args else list(_wired_commands(root, wired))
    copies = len(set(commands) if dialect.merges_equal_hooks else commands)
    return sum(each.arguments == own.arguments for each in earlier) % max(copies, 1) == 0


def _arrive(file: Path, own: _Arrival) -> list[_Arrival]:
    """Take a place in the file, and list those who had the same call just before."""
    if not file.exists():
        sweep(make_private_folder(file.parent), _KEPT_SECONDS)
    with open(file, "a+b", buffering=0, opener=lambda name, flags: os.open(name, flags, 0o600)) as log:
        log.write(state_line(_VERSION, own._asdict()))
        end = log.tell()
        start = log.seek(max(end - _READ_BYTES, 0))
        lines = [line for line in log.read(end - start).splitlines() if own.call.encode() in line]
    arrivals = (parse_state(line, _VERSION, lambda fields: _Arrival(**fields)) for line in lines)
    return [each for each in arrivals if each and each != own and own.time - each.time < _SAME_EVENT_SECONDS]


def _wired_commands(root: str, wired: HookDialect) -> Iterator[str]:
    """The commands that a client's settings run at the start. Each event has as many as that one."""
    from moh.syntax.jsonc import load_json

    for file in {Path(root, os.path.expanduser(name)) for name in wired.settings_files}:
        with suppress(AttributeError, LookupError, MohError, OSError, TypeError):
            groups: list[dict[str, Any]] = load_json(read_text(file), file.name)["hooks"]["SessionStart"]
            commands = [hook.get("command", "") for group in groups for hook in group["hooks"]]
            yield from (
                command for command in commands if "moh" in command and f" hook {wired.name}" in command
            )
