"""Gemini CLI. Nothing is pre-approved: a project's `tools.allowed` would replace the user's own list."""

from collections.abc import Iterator, Mapping

from moh.base.project import Project
from moh.clients import install
from moh.clients.dialect import Moment
from moh.clients.gemini.hook import DIALECT
from moh.clients.gemini.log import home_folder
from moh.clients.hook_entries import all_tools_but, commands_in, hooks
from moh.clients.install import Client, ConfigPatch
from moh.clients.loading import is_imported, json_faults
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
    for path in (project.path(SETTINGS), home_folder() / "settings.json"):
        settings = install.read_settings(path)
        disabled = value_at(settings, ("hooksConfig", "disabled"))
        if value_at(settings, ("hooksConfig", "enabled")) is False or "moh" in (disabled or ()):
            yield f"hooksConfig in {project.relative(path)} turns moh's hooks off; take that out"
        if "moh" in (value_at(settings, ("mcp", "excluded")) or ()):
            yield f"mcp.excluded in {project.relative(path)} turns moh's MCP server off; take moh out of it"
    names = _context_files(project)
    if not is_imported(project, names):
        yield f"it reads {' and '.join(names)} and not AGENTS.md; add the line `@./AGENTS.md` to {names[0]}"
    if install.read_settings(home_folder() / "trustedFolders.json").get(str(project.root)) == "DO_NOT_TRUST":
        yield "this folder is marked untrusted, so its hooks do not run; change that with /permissions"


def _context_files(project: Project) -> list[str]:
    for path in (project.path(SETTINGS), home_folder() / "settings.json"):
        if names := value_at(install.read_settings(path), ("context", "fileName")):
            return [str(name) for name in (names if isinstance(names, list) else [names])]
    return ["GEMINI.md"]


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
