"""opencode. It has a plugin in place of hooks, and runs commands without asking."""

from collections.abc import Iterator

from moh.base.files import read_text
from moh.base.project import Project
from moh.clients import install
from moh.clients.command_line import hook_command
from moh.clients.hook_entries import hook_events
from moh.clients.install import Client, ConfigPatch
from moh.clients.opencode.hook import DIALECT

PLUGIN = ".opencode/plugins/moh.js"


def _patches(project: Project) -> Iterator[ConfigPatch]:
    yield install.own_file(PLUGIN, "plugin", "opencode.js")._replace(holds_hooks=True)
    yield install.skill()
    yield from install.slash_commands("opencode", ".md")


def _mcp(project: Project) -> ConfigPatch:
    file = "opencode.jsonc" if (project.root / "opencode.jsonc").exists() else "opencode.json"
    return install.mcp_server(file, "mcp", {"type": "local", "command": ["moh", "mcp"]})


def _hook_commands(project: Project) -> dict[str, str]:
    plugin = read_text(project.path(PLUGIN))
    return {event: hook_command(DIALECT.name) for event in hook_events(DIALECT) if f'"{event}"' in plugin}


CLIENT = Client(
    title="opencode",
    signs=(".opencode", "opencode.json", "opencode.jsonc"),
    dialect=DIALECT,
    patches=_patches,
    mcp=_mcp,
    hook_commands=_hook_commands,
)
