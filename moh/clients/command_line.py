"""The commands by which clients call `moh hook`. Never change them: an approval can be a hash of one.

Each tries the moh on PATH, then the one in ~/.local/bin, which a desktop app's PATH may lack. Without either
it prints nothing and exits 0, since any other exit code can block a prompt. None names an environment
variable, as some clients fill those in before the shell runs, and none has a double quote, which does not
survive every way of starting a Windows shell.
"""

import os
import shutil

_FALLBACK = "~/.local/bin/moh"


def installed_moh() -> str | None:
    """The program that these commands and the git hook would run."""
    return shutil.which("moh") or shutil.which("moh", path=os.path.expanduser(os.path.dirname(_FALLBACK)))


def sh_command(client: str) -> str:
    """The command for a POSIX shell. Without moh it still takes the payload, lest the client's write fail."""
    return f"{{ moh hook {client} || {_FALLBACK} hook {client} || cat >/dev/null; exit 0; }} 2>/dev/null"


def powershell_command(client: str) -> str:
    """The same for PowerShell, in the syntax of version 5.1."""
    fallback = f"try {{ {_FALLBACK} hook {client} }} catch {{ [void][Console]::In.ReadToEnd() }}"
    return f"try {{ moh hook {client} }} catch {{ {fallback} }}; exit 0"


def hook_command(client: str) -> str:
    r"""The command for a client that has one field for all platforms.

    `set` is silent in both shells. `\'` opens a string in PowerShell and not in sh, so from there on each
    shell takes the other's half for a string.

    Cursor, which also runs Claude Code's hooks, puts the payload in the command line. In PowerShell it is
    piped to the first command, where `set` keeps it. In sh it is a here-document after the last command, so
    that is a function, and no comment may follow.
    """
    call = f"& $moh_at hook {client}"
    attempt = f"try {{ if ($moh_in) {{ $moh_in | {call} }} else {{ {call} }}; break }} catch {{}}"
    powershell = f"foreach ($moh_at in echo moh {_FALLBACK}) {{ {attempt} }}; exit 0"
    return rf"set moh_in -Description \''; {powershell}; '; moh_hook() {sh_command(client)}; moh_hook \'"


def first_commands(client: str) -> dict[str, str]:
    """The commands that moh 0.1 installed, by the field that holds each."""
    return {"command": f"moh hook {client} 2>/dev/null || true", "commandWindows": f"moh hook {client}"}


def is_own_command(command: object, client: str) -> bool:
    """Whether some version of moh wrote this command, and nobody has edited it."""
    return command in (hook_command(client), sh_command(client), first_commands(client)["command"])
