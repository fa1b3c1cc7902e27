"""Gemini CLI. Nothing is pre-approved: a project's `tools.allowed` would replace the user's own list."""

from collections.abc import Iterator, Mapping

from moh.base.project import Project
from moh.clients import install, layers
from moh.clients.dialect import Moment
from moh.clients.gemini.hook import DIALECT
from moh.clients.gemini.log import home_folder
from moh.clients.hook_entries import all_tools_but, commands_in, hooks
from moh.clients.install import Client, ConfigPatch
from moh.clients.loading import json_faults
from moh.syntax.jsonc import value_at

SETTINGS = ".gemini/settings.json"

_IDLE_TOOLS = (
    "activate_skill", "ask_user", "complete_task", ".*_plan_mode", "glob", "google_web_search",
    "invoke_agent", "list_directory", "update_topic", "web_fetch", "write_todos",
)  # fmt: skip
# Only a command or an edit can be denied, so a read needs no hook before it.
_MATCHERS: Mapping[Moment, str] = {
    "before": all_tools_but([*_IDLE_TOOLS, "grep_search", "read_file", "read_many_files"]),
    "after": all_tools_but(_IDLE_TOOLS),
}


def _patches(project: Project) -> Iterator[ConfigPatch]:
    yield hooks(SETTINGS, DIALECT, lambda event: {"name": "moh", "timeout": 30_000}, _MATCHERS)
    yield install.skill()
    yield from install.slash_commands("gemini", ".toml")
    imports = install.agents_md_import("GEMINI.md", "@./AGENTS.md")
    yield imports._replace(add=lambda text: text if _reads_agents_md(project) else imports.add(text))


def _reads_agents_md(project: Project) -> bool:
    names = value_at(install.read_settings(project.path(SETTINGS)), ("context", "fileName"))
    return "AGENTS.md" in (names if isinstance(names, list) else [names])


def _obstacles(project: Project) -> Iterator[str]:
    files = layers.json_layers(project, (project.path(SETTINGS), home_folder() / "settings.json"))
    deciding, is_on = layers.setting(files, "hooksConfig", "enabled")
    off = [file for file, name in layers.listed_in(files, "hooksConfig", "disabled") if name == "moh"]
    for file in [deciding] if is_on is False else off:
        yield f"hooksConfig in {file} turns moh's hooks off; take that out"
    yield from layers.denied_saving(files, "tools", "exclude")
    yield from layers.excluded_server(files)
    yield from layers.unread_agents_md(project, files, "GEMINI.md")
    if layers.setting(files, "security", "folderTrust", "enabled")[1] is not False:
        yield from layers.distrust(project, home_folder() / "trustedFolders.json")


CLIENT = Client(
    title="Gemini CLI",
    signs=(".gemini", "GEMINI.md"),
    dialect=DIALECT,
    patches=_patches,
    mcp=lambda project: install.mcp_server(SETTINGS),
    hook_commands=lambda project: commands_in(project, SETTINGS, DIALECT),
    notes=lambda project: [
        "trust this folder, and start in its root: a subfolder gets no hooks. "
        "It asks before each moh command that the agent runs."
    ],
    obstacles=_obstacles,
    rejections=lambda project: json_faults(project, SETTINGS, comments=True),
)
