"""Setting up Copilot. Its CLI, its cloud agent and VS Code read one file, in Claude Code's event names."""

from collections.abc import Iterator

from moh.base.project import Project
from moh.clients import install
from moh.clients.command_line import powershell_command, sh_command
from moh.clients.copilot.hook import DIALECT
from moh.clients.flat_hooks import FlatHooks
from moh.clients.install import Client, ConfigPatch

_ENTRY = {
    "type": "command",
    "bash": sh_command(DIALECT.name),
    "powershell": powershell_command(DIALECT.name),
    "timeoutSec": 30,
}
_HOOKS = FlatHooks(".github/hooks/moh.json", DIALECT, "bash", lambda event: _ENTRY)


def _patches(project: Project) -> Iterator[ConfigPatch]:
    yield _HOOKS.patch()
    yield install.skill()


def _obstacles(project: Project) -> Iterator[str]:
    for file in (_HOOKS.file, ".github/copilot/settings.json", ".github/copilot/settings.local.json"):
        if install.read_settings(project.path(file)).get("disableAllHooks"):
            yield f"disableAllHooks is set in {file}; take it out"


CLIENT = Client(
    title="Copilot",
    signs=(".github/copilot-instructions.md", ".github/instructions", ".github/copilot", ".github/hooks"),
    dialect=DIALECT,
    patches=_patches,
    mcp=lambda project: install.mcp_server(".mcp.json"),
    hook_commands=_HOOKS.commands,
    notes=lambda project: [
        "trust this folder when it asks. For the cloud agent, install moh in copilot-setup-steps.yml."
    ],
    obstacles=_obstacles,
)
