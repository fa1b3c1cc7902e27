"""Setting up Claude Code."""

import os
from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase

from moh.base.errors import MohError
from moh.base.project import Project
from moh.clients import install, layers
from moh.clients.claude.hook import DIALECT
from moh.clients.claude.log import home_folder
from moh.clients.dialect import Moment
from moh.clients.hook_entries import all_tools_but, commands_in, hooks
from moh.clients.install import Client, ConfigPatch
from moh.clients.loading import is_for_people, is_imported, json_faults
from moh.syntax.jsonc import value_at

SHARED = ".claude/settings.json"
PERSONAL = ".claude/settings.local.json"
"""Started in a subfolder, Claude Code loads only this one. A hook that is in both runs once."""

_OWN_INSTRUCTIONS = "CLAUDE.local.md"
_IMPORTS = {"CLAUDE.md": "@AGENTS.md", ".claude/CLAUDE.md": "@../AGENTS.md", _OWN_INSTRUCTIONS: "@AGENTS.md"}
_MODES = ("acceptEdits", "auto", "bypassPermissions", "default", "dontAsk", "manual", "plan")
_KINDS = (
    (str, "a string", "model outputStyle"),
    (int, "a number", "cleanupPeriodDays"),
    (list, "a list", "permissions.allow permissions.ask permissions.deny permissions.additionalDirectories"),
    (dict, "an object", "attribution enabledPlugins env sandbox statusLine"),
    (bool, "true or false", "alwaysThinkingEnabled autoMemoryEnabled disableAllHooks respectGitignore"),
    (bool, "true or false", "enableAllProjectMcpServers includeCoAuthoredBy"),
)
"""The common settings, by the kind of value that each must have."""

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
    files = layers.json_layers(project, map(project.path, (PERSONAL, SHARED)))
    try:
        files = {**files, **layers.json_layers(project, [home_folder() / "settings.json"])}
    except MohError as error:  # The project's hooks run all the same.
        yield str(error)
    yield from layers.disabled_hooks(files)
    yield from layers.denied_saving(files, "permissions", "deny")
    for file, server in layers.listed_in(files, "disabledMcpjsonServers"):
        if server == "moh":
            yield f"disabledMcpjsonServers in {file} turns moh's MCP server off; take moh out of it"
    for file, glob in layers.listed_in(files, "claudeMdExcludes"):
        if fnmatchcase((project.root / "AGENTS.md").as_posix(), glob):
            yield f"claudeMdExcludes in {file} hides AGENTS.md; take `{glob}` out of it"
    yield from _hiding(project)


def _hiding(project: Project) -> Iterator[str]:
    """Name a file of its own, here or in a folder above, that it reads in place of AGENTS.md."""
    here = _instruction_files(project)
    if is_imported(project, here):
        return
    above = (folder / name for folder in project.root.parents for name in _IMPORTS)
    if here == ["CLAUDE.md"] and is_for_people(project.root / "CLAUDE.md"):
        yield "it reads CLAUDE.md in place of AGENTS.md; put the line `@../AGENTS.md` in .claude/CLAUDE.md"
    elif here:
        yield f"it reads {here[0]} in place of AGENTS.md; add the line `{_IMPORTS[here[0]]}` to that file"
    elif path := next((p for p in above if p.parent != home_folder() and os.path.isfile(p)), None):
        yield f"it reads {path} in place of AGENTS.md; put the line `@AGENTS.md` in a CLAUDE.md here"


def _rejections(project: Project) -> Iterator[str]:
    """One bad value makes Claude Code drop the whole file, and headless it does not say so."""
    for file in (SHARED, PERSONAL):
        yield from json_faults(project, file, bom=True)
        settings = install.read_settings(project.path(file))
        for kind, described, keys in _KINDS:
            for key in keys.split():
                *above, last = key.split(".")
                holder = value_at(settings, tuple(above))
                if isinstance(holder, dict) and last in holder and not isinstance(holder[last], kind):
                    yield f"it rejects {file}, as `{key}` is not {described}; mend that value"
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
