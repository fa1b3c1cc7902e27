"""opencode. It has a plugin in place of hooks, and runs commands without asking."""

import os
from collections.abc import Iterator
from fnmatch import fnmatchcase

from moh.base.files import read_text
from moh.base.project import Project
from moh.clients import install
from moh.clients.command_line import hook_command
from moh.clients.hook_entries import hook_events
from moh.clients.install import Client, ConfigPatch
from moh.clients.opencode.hook import DIALECT
from moh.syntax.jsonc import value_at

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


def _obstacles(project: Project) -> Iterator[str]:
    for name in ("OPENCODE_PURE", "OPENCODE_DISABLE_PROJECT_CONFIG"):
        if os.environ.get(name, "").lower() in ("1", "true"):
            yield f"{name} is set, so moh's plugin is not loaded; unset it"
    file = _mcp(project).file
    rules = value_at(install.read_settings(project.path(file)), ("permission", "bash"))
    listed = rules.items() if isinstance(rules, dict) else [("*", rules)]
    answers = [answer for pattern, answer in listed if fnmatchcase("moh remember x", pattern)]
    if answers[-1:] == ["deny"]:  # The last rule that matches decides.
        yield f'permission.bash in {file} keeps the agent from saving memory; add `"moh *": "allow"` last'


CLIENT = Client(
    title="opencode",
    signs=(".opencode", "opencode.json", "opencode.jsonc"),
    dialect=DIALECT,
    patches=_patches,
    mcp=_mcp,
    hook_commands=_hook_commands,
    obstacles=_obstacles,
)
