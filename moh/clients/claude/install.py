"""Setting up Claude Code."""

from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase

from moh.base.project import Project
from moh.clients import install
from moh.clients.claude.hook import DIALECT
from moh.clients.claude.log import home_folder
from moh.clients.dialect import Moment
from moh.clients.hook_entries import all_tools_but, commands_in, hooks
from moh.clients.install import Client, ConfigPatch
from moh.clients.loading import is_imported, json_faults
from moh.syntax.jsonc import value_at

SHARED = ".claude/settings.json"
PERSONAL = ".claude/settings.local.json"
"""Started in a subfolder, Claude Code loads only this one. A hook that is in both runs once."""

_OWN_INSTRUCTIONS = "CLAUDE.local.md"
_IMPORTS = {"CLAUDE.md": "@AGENTS.md", ".claude/CLAUDE.md": "@../AGENTS.md", _OWN_INSTRUCTIONS: "@AGENTS.md"}
_MODES = ("acceptEdits", "auto", "bypassPermissions", "default", "dontAsk", "manual", "plan")

_ALLOWED = [f"Bash(moh {command} *)" for command in ("remember", "recall", "search", "show", "list")]
"""Nothing that changes what binds the team, such as `enforce`, `share` or `check --accept`."""

_IDLE_TOOLS = (
    "Agent", "AskUserQuestion", ".*PlanMode", "Glob", "Skill", "Task.*", "TodoWrite", "ToolSearch", "Web.*",
)  # fmt: skip
# Only a command or an edit can be denied, so a read needs no hook before it.
_MATCHERS: Mapping[Moment, str] = {
    "before": all_tools_but([*_IDLE_TOOLS, "Grep", "Read"]),
    "after": all_tools_but(_IDLE_TOOLS),
}


def _patches(project: Project) -> Iterator[ConfigPatch]:
    for file in (SHARED, PERSONAL):
        entries = hooks(file, DIALECT, lambda event: {"timeout": 30}, _MATCHERS)
        permissions = install.listed(file, "permissions", ("permissions", "allow"), _ALLOWED)
        yield from (patch._replace(is_for_team=file == SHARED) for patch in (entries, permissions))
    yield install.skill(".claude")
    yield from install.slash_commands("claude", ".md")
    # AGENTS.md is read only where there is no CLAUDE.md, so none is created.
    present = _instruction_files(project)
    for file in present:
        imports = install.agents_md_import(file, _IMPORTS[file])
        is_needed = file != _OWN_INSTRUCTIONS or len(present) == 1
        yield imports if is_needed else imports._replace(add=lambda text: text)


def _instruction_files(project: Project) -> list[str]:
    """Those of its own that are here. Any one of them hides AGENTS.md."""
    return [file for file in _IMPORTS if (project.root / file).is_file()]


def _obstacles(project: Project) -> Iterator[str]:
    paths = (project.path(PERSONAL), project.path(SHARED), home_folder() / "settings.json")
    layers = {project.relative(path): install.read_settings(path) for path in paths}
    deciding = next((name for name, layer in layers.items() if "disableAllHooks" in layer), None)
    if deciding and layers[deciding]["disableAllHooks"]:
        yield f"disableAllHooks is set in {deciding}; take it out"
    for name, layer in layers.items():
        for _, rule in install.items_in(value_at(layer, ("permissions", "deny"))):
            if _denies_saving(str(rule)):
                yield f"`{rule}` under permissions.deny in {name} keeps the agent from saving memory"
        if "moh" in str(layer.get("disabledMcpjsonServers")).split("'"):
            yield f"disabledMcpjsonServers in {name} turns moh's MCP server off; take moh out of it"
    if (hiding := _instruction_files(project)) and not is_imported(project, hiding):
        yield f"it reads {hiding[0]} in place of AGENTS.md; add the line `{_IMPORTS[hiding[0]]}` to that file"


def _denies_saving(rule: str) -> bool:
    pattern = rule.removeprefix("Bash(").removesuffix(")").replace(":*", " *")
    return rule == "Bash" or (rule.startswith("Bash(") and fnmatchcase("moh remember x", pattern))


def _rejections(project: Project) -> Iterator[str]:
    """One bad value makes Claude Code drop the whole file, and headless it does not say so."""
    for file in (SHARED, PERSONAL):
        yield from json_faults(project, file, bom=True)
        settings = install.read_settings(project.path(file))
        if not isinstance(settings.get("model", ""), str):
            yield f"it rejects {file}, as `model` is not a string"
        if (mode := value_at(settings, ("permissions", "defaultMode"))) not in (None, *_MODES):
            yield f"it rejects {file}, as permissions.defaultMode is {mode}; use one of {', '.join(_MODES)}"


CLIENT = Client(
    title="Claude Code",
    signs=(".claude", "CLAUDE.md"),
    dialect=DIALECT,
    patches=_patches,
    personal_files=(PERSONAL,),
    mcp=lambda project: install.mcp_server(".mcp.json"),
    hook_commands=lambda project: (
        commands_in(project, PERSONAL, DIALECT) | commands_in(project, SHARED, DIALECT)
    ),
    notes=lambda project: ["trust this folder when it asks."],
    obstacles=_obstacles,
    rejections=_rejections,
)
