"""opencode. It has a plugin in place of hooks, and runs commands without asking."""

import os
from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase
from pathlib import Path

from moh.base.files import read_text
from moh.base.project import Project
from moh.clients import install
from moh.clients.command_line import hook_command
from moh.clients.hook_entries import hook_events
from moh.clients.install import Client, ConfigPatch
from moh.clients.layers import SAMPLE_SAVE, json_layers, setting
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


def _obstacles(project: Project) -> Iterator[str]:
    for name in ("OPENCODE_PURE", "OPENCODE_DISABLE_PROJECT_CONFIG"):
        if os.environ.get(name, "").lower() in ("1", "true"):
            yield f"{name} is set, so moh's plugin is not loaded; unset it"
    own = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config", "opencode")
    names = ("opencode.jsonc", "opencode.json")
    files = json_layers(project, [*map(project.path, names), *(own / name for name in names)])
    answers = [(file, answer) for file in reversed(list(files)) for answer in _answers(files[file])]
    if answers and answers[-1][1] == "deny":  # The last rule that matches decides.
        yield (
            f"`permission` in {answers[-1][0]} keeps the agent from saving memory; "
            'add `"moh *": "allow"` last under permission.bash'
        )
    file, is_on = setting(files, "mcp", "moh", "enabled")
    if is_on is False:
        yield f"mcp.moh.enabled in {file} turns moh's MCP server off; take it out"


def _answers(settings: Mapping[str, object]) -> Iterator[object]:
    """What each permission that covers `moh remember` says of it, in the order written."""
    for rules in _matching(settings.get("permission"), "bash"):
        yield from _matching(rules, SAMPLE_SAVE)


def _matching(rules: object, name: str) -> list[object]:
    """The values of the patterns that match a name. A value that stands alone holds for every name."""
    if isinstance(rules, dict):
        return [value for pattern, value in rules.items() if fnmatchcase(name, pattern)]
    return [rules] if rules else []


CLIENT = Client(
    title="opencode",
    signs=(".opencode", "opencode.json", "opencode.jsonc"),
    dialect=DIALECT,
    patches=_patches,
    mcp=_mcp,
    hook_commands=_hook_commands,
    obstacles=_obstacles,
)
