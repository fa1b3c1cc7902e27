"""Setting up Copilot. Its CLI, its cloud agent and VS Code read one file, in Claude Code's event names."""

from collections.abc import Iterator

from moh.base.project import Project
from moh.clients import install, layers
from moh.clients.command_line import powershell_command, sh_command
from moh.clients.copilot.hook import DIALECT
from moh.clients.flat_hooks import FlatHooks
from moh.clients.install import Client, ConfigPatch
from moh.clients.loading import json_faults

_ENTRY = {
    "type": "command",
    "bash": sh_command(DIALECT.name),
    "powershell": powershell_command(DIALECT.name),
    "timeoutSec": 30,
}
_HOOKS = FlatHooks(".github/hooks/moh.json", DIALECT, "bash", lambda event: _ENTRY)
# It obeys Claude Code's settings too, unless its own say otherwise.
_SETTINGS = [
    f"{folder}/{name}"
    for folder in (".github/copilot", ".claude")
    for name in ("settings.local.json", "settings.json")
]


def _patches(project: Project) -> Iterator[ConfigPatch]:
    yield _HOOKS.patch()
    yield install.skill()


def _obstacles(project: Project) -> Iterator[str]:
    for names in ([_HOOKS.file], _SETTINGS):
        yield from layers.disabled_hooks(layers.json_layers(project, map(project.path, names)))


def _rejections(project: Project) -> Iterator[str]:
    yield from json_faults(project, _HOOKS.file)
    if install.read_settings(project.path(_HOOKS.file)).get("version", 1) != 1:
        yield f"it rejects {_HOOKS.file}, as `version` is not 1; set it to 1"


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
    rejections=_rejections,
)
