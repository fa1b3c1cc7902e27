"""Setting up Qwen Code."""

import os
from collections.abc import Iterator, Mapping

from moh.base.project import Project
from moh.clients import install, layers
from moh.clients.dialect import Moment
from moh.clients.hook_entries import all_tools_but, commands_in, hooks, with_version
from moh.clients.install import Client, ConfigPatch
from moh.clients.loading import json_faults
from moh.clients.qwen.hook import DIALECT
from moh.clients.qwen.log import home_folder

SETTINGS = ".qwen/settings.json"

_IDLE_TOOLS = (
    "agent", "ask_user_question", ".*_goal", ".*_plan_mode", "glob", "list_.*", "skill", "todo_write",
    "tool_search", "web_.*",
)  # fmt: skip
# Only a command or an edit can be denied, so a read needs no hook before it.
_MATCHERS: Mapping[Moment, str] = {
    "before": all_tools_but([*_IDLE_TOOLS, "grep_search", "read_file"]),
    "after": all_tools_but(_IDLE_TOOLS),
}
# With no shell named, Windows would give the command to cmd.exe.
_OPTIONS = {"name": "moh", "shell": "bash", "timeout": 30}


def _patches(project: Project) -> Iterator[ConfigPatch]:
    # Qwen Code would otherwise add the version itself, and so change a committed file.
    yield with_version(hooks(SETTINGS, DIALECT, lambda event: _OPTIONS, _MATCHERS), "$version", 4)
    yield install.skill()


def _obstacles(project: Project) -> Iterator[str]:
    files = layers.json_layers(project, (project.path(SETTINGS), home_folder() / "settings.json"))
    yield from layers.disabled_hooks(files)
    for name in ("QWEN_CODE_SAFE_MODE", "QWEN_CODE_SIMPLE"):
        if os.environ.get(name, "").lower() in ("1", "true"):
            yield f"{name} is set, so no hook runs; unset it"
    yield from layers.denied_saving(files, "permissions", "deny")
    yield from layers.denied_saving(files, "tools", "exclude")
    yield from layers.excluded_server(files)
    yield from layers.unread_agents_md(project, files, "AGENTS.md")
    if layers.setting(files, "security", "folderTrust", "enabled")[1]:
        yield from layers.distrust(project, home_folder() / "trustedFolders.json")


CLIENT = Client(
    title="Qwen Code",
    signs=(".qwen", "QWEN.md"),
    dialect=DIALECT,
    patches=_patches,
    mcp=lambda project: install.mcp_server(SETTINGS),
    hook_commands=lambda project: commands_in(project, SETTINGS, DIALECT),
    notes=lambda project: ["trust this folder if it asks, and start in its root."],
    obstacles=_obstacles,
    rejections=lambda project: json_faults(project, SETTINGS, comments=True, bom=True),
)
